import os
from typing import Annotated

from zeref_core.base.errors import Refusal
from zeref_core.base.text import plural
from zeref_core.changes.change import Change
from zeref_core.exchange import bundle_export
from zeref_core.memory import dated_copies
from zeref_core.operations.base import Operation, Param, Report


class Export(Operation):
    """Write memory to one JSON file, filtered, with a manifest.

    It leaves out raw/, snapshots/, archive/, sync/, prompts and private pages, and is refused in local-only mode.
    `import` reads it.
    """

    file: Annotated[str, Param("The new file.", ask="Export to which file?", positional=True, path=True)]

    def plan(self, change: Change) -> Report:
        change.require_sharing("exported")
        folder, name = os.path.split(os.path.normpath(self.file))
        there = change.snapshot.elsewhere(folder)
        if name in ("", ".", "..") or there.exists(name):
            raise Refusal(f"{self.file} already exists. Name a new file.")
        manifest, text = bundle_export.pack(change)
        target = os.path.join(there.root, name)
        change.export(target, text)
        change.log("memory-exported", {"file": name, "files": len(manifest.files)})
        lines = [f"Exported {plural(len(manifest.files), 'file')} to {target}."]
        lines += dated_copies.left_out(manifest.not_copied)
        data = {"file": target, "files": list(manifest.files), "not_copied": manifest.not_copied}
        return Report("\n".join(lines), data)
