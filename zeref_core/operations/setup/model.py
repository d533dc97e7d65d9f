from zeref_core.base.errors import Refusal
from zeref_core.changes.change import Change
from zeref_core.meaning import embeddings, model_files, model_setup
from zeref_core.operations.base import Operation, Report

_WAIT_SECONDS = 30
_WAIT_SECONDS_IN_PASSING = 4
_ABOUT = f"the model {model_files.NAME} (Apache-2.0, 24 MB)"


class FetchModel(Operation):
    """Fetch the local model that finds text by its meaning, as `init` does. It needs no workspace.

    The model is 24 MB, comes from Hugging Face once, and is kept in your cache folder. To use a copy instead,
    set ZEREF_LSP_MODEL_FOLDER to its absolute path.
    """

    works_read_only = True
    needs_workspace = False

    def plan(self, change: Change) -> Report:
        return Report("", {"name": model_files.NAME, "folder": str(model_files.folder())})

    @classmethod
    def prepare(cls, dry_run: bool) -> Report:
        try:
            if dry_run and model_setup.wanted():
                return Report(f"Would fetch {_ABOUT} into {model_files.folder()}.", {"fetched": False})
            fetched = model_setup.fetch(_WAIT_SECONDS)
        except Refusal as cause:
            way_out = f" Try again, or put a copy in a folder and name that in {model_files.VARIABLE}."
            can_help = model_files.has_runtime() and not model_files.named_folder()
            raise Refusal(f"There is no model: {cause}.{way_out if can_help else ''}") from cause
        if embeddings.vectors(["Does it run?"], keep=False) is None:
            raise Refusal(model_setup.what_is_missing())
        done = f"Fetched {_ABOUT} into" if fetched else "The model is ready, in"
        return Report(f"{done} {model_files.folder()}.", {"fetched": fetched})


def fetch_in_passing(dry_run: bool) -> Report:
    """For an operation that succeeds without the model, and should not wait long for it."""
    try:
        if dry_run:
            lacking = model_setup.wanted()
            return Report(f"Would fetch {_ABOUT}." if lacking else "", {"has_model": not lacking})
        fetched = model_setup.fetch(_WAIT_SECONDS_IN_PASSING)
    except Refusal as cause:
        return Report(model_setup.what_is_missing(cause), {"has_model": False})
    return Report(f"Fetched {_ABOUT}." if fetched else "", {"has_model": True})
