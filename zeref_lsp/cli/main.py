"""The `zeref-lsp` command: choose between the server, `--check`, `explain` and an operation."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from zeref_core import __version__, operations
from zeref_core.operations import parameters
from zeref_lsp.cli import terminal

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _dispatch(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # such as `| head`; keep Python from complaining again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _dispatch(arguments: list[str]) -> int:
    """Each branch imports only what it needs."""
    if arguments and arguments[0] in operations.NAMES:
        from zeref_lsp.cli import operation

        return operation.main(arguments[0], arguments[1:])
    if arguments[:1] == ["explain"]:
        from zeref_lsp.cli import explain

        return explain.main(arguments[1:])
    if "--check" in arguments:
        from zeref_lsp.cli import check

        return check.main(arguments)
    if arguments and not arguments[0].startswith("-"):
        return terminal.usage_error(f"There is no operation `{arguments[0]}`. See `zeref-lsp --help`.")
    if arguments not in ([], ["--stdio"]):
        _parser().parse_args(arguments)
    if not arguments and sys.stdin.isatty():
        _parser().print_help()
        return 0
    from zeref_lsp.server.app import serve

    return serve()


def _parser() -> argparse.ArgumentParser:
    listing = [f"  {name:<19}{parameters.summary(operations.load(name))}" for name in operations.NAMES]
    parser = argparse.ArgumentParser(
        prog="zeref-lsp",
        usage="%(prog)s --check [PATH ...] | explain [RULE] | OPERATION ... | --stdio",
        description="Keeps the Markdown memory of AI coding agents consistent and free of secrets.",
        epilog="\n".join(["operations (each has --help):", *listing]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--check", action="store_true", help="check a workspace; see `--check --help`")
    parser.add_argument("--stdio", action="store_true", help="run the language server")
    parser.add_argument("--version", action="version", version=f"zeref-lsp {__version__}")
    return parser
