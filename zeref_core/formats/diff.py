"""The hunks of a unified diff."""

import difflib
from collections import Counter
from collections.abc import Iterator

_EXACT_DIFF = 2_000**2  # old lines times new lines


def hunks(old: list[str], new: list[str]) -> Iterator[str]:
    for group in _Matcher(old, new).get_grouped_opcodes():
        yield f"@@ -{_range(group[0][1], group[-1][2])} +{_range(group[0][3], group[-1][4])} @@"
        for tag, old_start, old_end, new_start, new_end in group:
            yield from (f"{' ' if tag == 'equal' else '-'}{line}" for line in old[old_start:old_end])
            yield from (f"+{line}" for line in new[new_start:new_end] if tag != "equal")


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


class _Matcher(difflib.SequenceMatcher[str]):
    """difflib is quadratic on a long file with many changes, so there each line is matched with its next copy."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[difflib.Match]:
        old, new = self._old, self._new
        if len(old) * len(new) <= _EXACT_DIFF:
            return super().get_matching_blocks()
        ahead_old, ahead_new = Counter(old), Counter(new)
        blocks: list[difflib.Match] = []
        i = j = 0
        while i < len(old) and j < len(new):
            size = 0
            while i + size < len(old) and j + size < len(new) and old[i + size] == new[j + size]:
                size += 1
            if size:
                blocks.append(difflib.Match(i, j, size))
            # Of two lines that differ, the odd one out is the one that the other side has too few of.
            dropped = ahead_old[old[i]] - ahead_new[old[i]] >= ahead_new[new[j]] - ahead_old[new[j]]
            old_step, new_step = (size, size) if size else (1, 0) if dropped else (0, 1)
            ahead_old.subtract(old[i : i + old_step])
            ahead_new.subtract(new[j : j + new_step])
            i, j = i + old_step, j + new_step
        return [*blocks, difflib.Match(len(old), len(new), 0)]
