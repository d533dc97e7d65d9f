from zeref_core.agents import harnesses
from zeref_core.base import layout
from zeref_core.changes.change import Change
from zeref_core.exchange.merge import merged_paths
from zeref_core.installation import hook_settings, instructions, skill_pointers
from zeref_core.installation.installer import Installer
from zeref_core.operations.base import Operation, Report


class Uninstall(Operation):
    """Take out what `init` added to the agents' files and to git's settings. The memory stays.

    Every other byte of a file is kept, and a file that held nothing else is removed.
    """

    works_read_only = True
    needs_workspace = False

    def plan(self, change: Change) -> Report:
        installer = Installer(change)
        instructions.remove(installer)
        for harness in harnesses.HARNESSES.values():
            hook_settings.remove(installer, harness)
        skill_pointers.remove(installer)
        for path in layout.ATTRIBUTE_FILES:
            with installer.leaving_broken_files():
                if document := installer.read(path):
                    installer.write(path, merged_paths.without_attributes(document), "git merges by line again")
        change.drops_merge_driver = True
        last = "The memory and its settings stay." if installer.done else "No file has anything of ours to take out."
        data = {"left_alone": [step.path for step in installer.left_alone]}
        return Report("\n".join([*installer.told, last]), data)
