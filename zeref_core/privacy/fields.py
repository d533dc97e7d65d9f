"""Values whose name is on an earlier line: cells under a table's header, and what follows a label."""

from collections.abc import Iterable, Iterator

from zeref_core.formats import markdown
from zeref_core.privacy.detectors.base import regex
from zeref_core.text import Document, Span

# `name: DB_PASSWORD` over `value: …`, or a label that ends its line. A fence may open before the value,
# and a plain word there is more likely the next statement.
_LABELLED = (
    r"(?:[^\n]*?\b(?:name|key)\W{0,2}:[ \"']*+(?P<variable>[\w.-]++)\W{0,2}\n[ \"]*+value\"?: *+"
    r"|(?P<label>[^\n]*):[* ]*+(?:[|>]-?)?(?:\n\n?[ \t]*+(?:```|~~~)\w*+)?\n\n?[ \t]*+(?![a-z]++(?!\S)))"
    r"(?P<value>\S++(?<!:))[ \t]*+(?:\n|$)"
)
_ROWS = r"[^\n]*+(?:\n[^\n|]*+\|[^\n]*+)*+"
_LONGEST_NAME = 60

# `$\C` steps over a line break.
CUE = (
    r"(?i:birth(?:day| ?date)?|born|credential|dob|key|mobile|pass(?:phrase|port|wd|wor[dt])?|phone"
    r"""|pwd|secret|ssn|token)s?(?:[*`"']*:[* |>-]*$\C(?:$\C)?[ \t]*\S*[^\s:] *$|"?,?$\C[ "]*value"""
    r"|(?: (?:\(\w+\)|no\.?|number|value))?[ *`]*(?:\|.*)?$\C[ >:|]*-[ :-]*\|)"
)


def named(text: str, starts: Iterable[int]) -> Iterator[tuple[str, Span]]:
    """The values that the lines at `starts` name, each with its name."""
    done = 0
    for start in starts:
        if found := regex(_LABELLED).match(text, start):
            yield (found["variable"] or found["label"])[-_LONGEST_NAME:], Span(*found.span("value"))
        elif start >= done and (rows := regex(_ROWS).match(text, start)):
            done = rows.end()
            unquoted = regex("(?m)^[ >]+").sub(lambda marks: " " * len(marks[0]), rows[0])
            for table in markdown.tables(Document("", unquoted)):
                for row in table.rows:
                    for column, cell in zip(table.columns, row.cells, strict=False):
                        yield column[-_LONGEST_NAME:], cell.shifted(start)
