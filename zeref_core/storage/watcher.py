"""Knowing when to look at the disk again: after the system reports a change, or on a timer where it reports none.

An event says only that a look is due. What has changed is for `Disk.refresh` to find, so no result rests on events.
"""

import math
import os
import sys
import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from watchfiles import Change
from watchfiles._rust_notify import RustNotify, WatchfilesRustInternalError  # `watch` cannot say when it has begun

# Linux spends one of a limited number of watches on each folder, so it is given only those that matter.
# Elsewhere a whole tree costs one, and on Windows a watch on a subfolder would keep its parent from being renamed.
_WATCHES_TREES = sys.platform != "linux"
_STEP_MS = 200  # changes are reported after this much quiet; each step wakes a thread, even in an idle server
_LONGEST_BURST_MS = 1000
_DOUBT_SECONDS = 600  # how long to poll after a change that no event announced
# The share of a core that looking may take, and the shortest and longest pause between looks, in seconds.
_AFTER_EVENTS = (0.05, 0.0, 1.0)
_AWAITING_EVENT = (1.0, 1.5, 1.5)  # a look may find a change before its event has come
_WITHOUT_EVENTS = (0.005, 0.5, 1.7)
_IN_CASE = (0.0002, 10.0, 300.0)  # a shared disk takes a watch, and then reports only this machine's writes


class Watcher:
    """`wake` is called, and `is_read` is asked about the names of edited files, on another thread."""

    def __init__(self, wake: Callable[[], None], is_read: Callable[[Collection[str]], bool]) -> None:
        self._wake, self._is_read = wake, is_read
        self._folders: frozenset[str] = frozenset()
        self._ended = threading.Event()  # of the present watch
        self._has_events = False
        self._is_announced = False
        self._awaits_event = False
        self._looked_at = self._doubted_until = -math.inf
        self._look_seconds = 0.0

    def seconds_until_look(self) -> float:
        if self._is_announced:
            share, shortest, longest = _AFTER_EVENTS
        elif self._awaits_event:
            share, shortest, longest = _AWAITING_EVENT
        elif self._has_events and time.monotonic() > self._doubted_until:
            share, shortest, longest = _IN_CASE
        else:
            share, shortest, longest = _WITHOUT_EVENTS
        pause = min(max(self._look_seconds / share, shortest), longest)
        return max(self._looked_at + pause - time.monotonic(), 0)

    def look(self, refresh: Callable[[], bool]) -> None:
        """`refresh` says whether it found a change."""
        expects_no_change = self._has_events and not self._is_announced
        if self._awaits_event and expects_no_change:
            self._doubted_until = time.monotonic() + _DOUBT_SECONDS
        self._is_announced = self._awaits_event = False
        started = time.thread_time()
        try:
            self._awaits_event = refresh() and expects_no_change
        finally:
            self._looked_at, self._look_seconds = time.monotonic(), time.thread_time() - started

    def follow(self, folders: frozenset[str]) -> None:
        """Watch the entries of these folders, in place of the earlier ones."""
        if folders == self._folders and not self._ended.is_set():
            return
        self._ended.set()
        self._folders, self._ended, self._has_events = folders, threading.Event(), False
        if os.environ.get("WATCHFILES_FORCE_POLLING", "").lower() in ("", "false", "disable", "disabled"):
            threading.Thread(target=self._run, args=(folders, self._ended), name="watcher", daemon=True).start()

    def _run(self, folders: frozenset[str], ended: threading.Event) -> None:
        """If the system refuses, as at its limit of watches, the timer takes over until the folders change."""
        with (
            suppress(OSError, UnicodeError, WatchfilesRustInternalError),
            RustNotify(_to_watch(folders), False, False, 0, _WATCHES_TREES, False) as events,
        ):
            self._has_events = True
            self.announce()  # for what was written before the watch began
            while isinstance(changes := events.watch(_LONGEST_BURST_MS, _STEP_MS, 0, ended), set):
                come_or_gone = {path for change, path in changes if change != Change.modified}
                if not folders.isdisjoint(come_or_gone):  # a watch ends with its folder, even if another takes the name
                    ended.set()
                near = {path for _, path in changes if path in folders or os.path.dirname(path) in folders}
                if near & come_or_gone or (near and self._is_read({os.path.basename(path) for path in near})):
                    self.announce()
        if ended is self._ended:
            self._has_events = False
            self._wake()

    def announce(self) -> None:
        """Have a look taken soon."""
        self._is_announced = True
        self._wake()


def _to_watch(folders: Collection[str]) -> list[str]:
    present = {folder for folder in folders if os.access(folder, os.R_OK)}
    if not _WATCHES_TREES:
        return list(present)
    return [folder for folder in present if os.path.dirname(folder) not in present]
