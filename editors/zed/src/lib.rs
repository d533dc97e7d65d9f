//! Starts zeref-lsp from the worktree's PATH. Zed itself applies `lsp.zeref-lsp.binary` from the settings.

use zed_extension_api as zed;

const MISSING: &str = "zeref-lsp was not found. Run `pipx install .` in a clone of zeref-lsp, \
                       or set lsp.zeref-lsp.binary.path.";

struct Zeref;

impl zed::Extension for Zeref {
    fn new() -> Self {
        Zeref
    }

    fn language_server_command(
        &mut self,
        _id: &zed::LanguageServerId,
        worktree: &zed::Worktree,
    ) -> zed::Result<zed::Command> {
        Ok(zed::Command {
            command: worktree.which("zeref-lsp").ok_or(MISSING)?,
            args: vec!["--stdio".into()],
            env: worktree.shell_env(),
        })
    }
}

zed::register_extension!(Zeref);
