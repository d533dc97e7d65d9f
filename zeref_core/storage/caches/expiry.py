"""Forgetting what we keep outside a project, once it has not changed for 30 days."""

import os
import time
from contextlib import suppress

_KEPT_SECONDS = 30 * 24 * 60 * 60


def remove_old_entries(folder: str | os.PathLike[str], in_use: str = "") -> None:
    """Files and folders alike. What cannot be removed stays."""
    import shutil  # slow to import for a hook

    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            if entry.path != in_use and entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                remove = shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink
                with suppress(OSError):
                    remove(entry.path)
