import io
import random

import pytest

from zeref_core.storage import log_parts


@pytest.mark.parametrize("holding", [b"", b"ab"])
def test_lines_come_backward_wherever_the_parts_end(monkeypatch, holding):
    monkeypatch.setattr(log_parts, "_PART_BYTES", 5)
    chance = random.Random(1)
    for size in range(60):
        data = bytes(chance.choices(b"ab\n", k=size))
        expected = [line for line in reversed(data.split(b"\n")) if holding in line]
        assert list(log_parts.lines_backward("log.jsonl", io.BytesIO(data), holding)) == expected
