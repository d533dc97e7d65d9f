"""A regular expression for a module's constant. A command uses few of ours, and compiling all of them is slow.

`re` finds a pattern that starts with a fixed character about ten times as fast as one that starts with a choice or
a look behind. So what runs over every page is often several patterns, and looks behind after its first character.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any


class Regex:
    """Compiled on first use. Each method is the compiled pattern's own, so later calls cost nothing extra."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern = pattern
        self._flags = flags

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self._flags)

    @cached_property
    def search(self) -> Callable[..., re.Match[str] | None]:
        return self.compiled.search

    @cached_property
    def match(self) -> Callable[..., re.Match[str] | None]:
        return self.compiled.match

    @cached_property
    def fullmatch(self) -> Callable[..., re.Match[str] | None]:
        return self.compiled.fullmatch

    @cached_property
    def finditer(self) -> Callable[..., Iterator[re.Match[str]]]:
        return self.compiled.finditer

    @cached_property
    def findall(self) -> Callable[..., list[Any]]:
        return self.compiled.findall

    @cached_property
    def split(self) -> Callable[..., list[str]]:
        return self.compiled.split

    @cached_property
    def sub(self) -> Callable[..., str]:
        return self.compiled.sub


class Words:
    """Finds any of several ASCII words. RE2 does so in one pass, five times as fast as `re` or `str.find`."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = words

    @cached_property
    def _compiled(self) -> Any:
        import re2

        return re2.compile(b"|".join(re2.escape(word.encode()) for word in self._words))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """In order. No two overlap."""
        data = text.encode("ascii", "replace")  # one byte for each character
        return (found.span() for found in self._compiled.finditer(data))
