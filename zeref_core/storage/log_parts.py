"""Reading a log that may be larger than memory: in parts of whole lines, or from its end."""

import os
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from zeref_core.base import limits
from zeref_core.base.errors import Unreadable

_PART_BYTES = 256 * 2**10
_TOO_LONG = f"a line is longer than the limit of {limits.FILE_BYTES // 2**20} MiB"


class Part(NamedTuple):
    start: int
    size: int
    first_line: int
    checksum: int


def split(path: str, file: BinaryIO, known: list[Part]) -> list[Part]:
    """The parts of a file. If it has only grown since `known`, just its end is read."""
    size = file.seek(0, os.SEEK_END)
    grown = bool(known) and size > known[-1].start + known[-1].size
    kept = grown and all(zlib.crc32(read(file, part)) == part.checksum for part in (known[0], known[-1]))
    parts = known[:-1] if kept else []
    start, line = (known[-1].start, known[-1].first_line) if kept else (0, 1)
    file.seek(start)
    while data := file.read(_PART_BYTES):
        rest = file.readline(limits.FILE_BYTES)
        if len(rest) == limits.FILE_BYTES:
            raise Unreadable(path, _TOO_LONG, line + data.count(b"\n"))
        data += rest
        parts.append(Part(start, len(data), line, zlib.crc32(data)))
        start, line = start + len(data), line + data.count(b"\n")
    return parts


def read(file: BinaryIO, part: Part) -> bytes:
    file.seek(part.start)
    return file.read(part.size)


def lines_backward(path: str, file: BinaryIO, holding: bytes = b"") -> Iterator[bytes]:
    end = file.seek(0, os.SEEK_END)
    head = b""
    while end:
        start = file.seek(max(end - _PART_BYTES, 0))
        head, ends_here, lines = (file.read(end - start) + head).partition(b"\n")
        if len(head) > limits.FILE_BYTES:
            raise Unreadable(path, _TOO_LONG)
        if ends_here and holding in lines:
            yield from (line for line in reversed(lines.split(b"\n")) if holding in line)
        end = start
    if holding in head:
        yield head
