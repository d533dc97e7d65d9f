"""hot.md: the last three work sessions, in at most 500 words."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

from zeref_core import layout
from zeref_core.change import Change
from zeref_core.formats import dates, escape, frontmatter, markdown
from zeref_core.memory import event_log
from zeref_core.text import Document, Span, Splice, gap_after, insertion, per_document, shorten

MAX_WORDS = 500
MAX_SESSIONS = 3
SNAPSHOT_REASON = "done"  # the snapshot that `done` takes marks the end of a session in the log
_SESSION_WORDS = 400
_WORK_LINES = 10
_WORK_EVENTS = 1_000
_RULE = re.compile(r"^ {0,3}(?:-{3,}|\*{3,}|_{3,})[ \t]*$", re.MULTILINE)


class Session(NamedTuple):
    title: str
    day: date
    span: Span
    body: Span


@per_document
def sessions(document: Document) -> list[Session]:
    """The sections whose heading has a date or starts with "Session", newest first."""
    found: list[Session] = []
    for heading in markdown.headings(document):
        day = dates.find(heading.title)
        named = re.match(r"(?i)session\b(?! (?:log|history|notes))", markdown.plain(heading.title))
        is_title = heading.level == 1 and not named
        if (day or named) and not is_title and not (found and heading.span.start < found[-1].span.end):
            found.append(
                Session(heading.title, day or date.min, heading.section, Span(heading.span.end, heading.section.end))
            )
    # A rule after the last session opens a footer, which belongs to no session.
    if found and (rule := _RULE.search(markdown.visible(document), *found[-1].body)):
        last = found.pop()
        found.append(last._replace(span=Span(last.span.start, rule.start()), body=Span(last.body.start, rule.start())))
    oldest_first = len(found) > 1 and date.min < found[0].day < found[-1].day
    return sorted(found[::-1] if oldest_first else found, key=lambda session: session.day, reverse=True)


def latest(document: Document | None) -> list[str]:
    """The lines of prose in the newest session; of the whole page, if it is not kept in sessions."""
    if document is None:
        return []
    found = sessions(document)
    return prose(markdown.visible(document)[slice(*found[0].body)]) if found else pinned(document)


def pinned(document: Document) -> list[str]:
    """The lines of prose that belong to no session, apart from the page's note on its own size."""
    edges = [0, *sorted(edge for session in sessions(document) for edge in session.span), len(document.text)]
    text = "".join(markdown.visible(document)[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [line for line in prose(text) if f"{MAX_WORDS} words" not in line]


def prose(text: str) -> list[str]:
    """The lines that are no heading, rule or blank."""
    lines = (line.strip() for line in text.split("\n"))
    return [line for line in lines if line and not re.match(r"#+ ", line) and not _RULE.match(line)]


def logged_work(change: Change) -> list[str]:
    """What the log says was done since the last `done`, a day back at most. The newest comes last."""
    recent = islice(event_log.since(change.snapshot, change.now - timedelta(days=1)), _WORK_EVENTS)
    events = takewhile(lambda e: (e.name, e.payload.get("reason")) != ("snapshot-created", SNAPSHOT_REASON), recent)
    summaries = (event.payload.get("summary") for event in events if event.name != "user-prompt")
    distinct = dict.fromkeys(summary for summary in summaries if isinstance(summary, str) and summary.strip())
    return [shorten(change.filtered(summary), 200) for summary in islice(distinct, _WORK_LINES)][::-1]


def as_prose(text: str) -> str:
    """`text` with its lines and lists, and with no line that opens a heading, a fence or a rule."""
    lines = "\n".join(escape.inline(line) for line in text.splitlines())
    return re.sub(r"(?m)^(?=#+(?: |$)|(?:[-*+] |\d+[.)] )?(?:```|~~~)|[-*_= ]+$|[<>|]{7})", r"\\", lines)


def refresh(change: Change, summary: str) -> str | None:
    """Add this session, and move what no longer fits to the archive. Returns the archive's path, if it grew."""
    text = as_prose(summary or "\n".join(f"- {line}" for line in logged_work(change)))
    archive = f"{layout.ARCHIVE}/hot-{change.now:%Y-%m}.md"
    heading = f"## Session {change.now.date()}"
    moved = []
    if too_long := next(islice(re.finditer(r"\S+", text), _SESSION_WORDS, None), None):
        moved.append(f"{heading}\n\n{text}")
        text = f"{text[: too_long.start()]}… (in full in `{archive}`)"
    session = f"{heading}\n\n{text}" if text else ""
    document = change.page(layout.HOT)
    if any(document[known.span].strip() == session for known in sessions(document)):
        session, moved = "", []
    spans = _surplus(document, len(session.split()))
    moved += filter(None, (document[span].strip("\n") for span in spans))
    change.splice(document, *(Splice(span, "") for span in spans))
    if session:
        document = change.page(layout.HOT)
        change.splice(document, _adding(document, session))
    if moved:
        change.append(archive, "".join(f"{piece}\n\n" for piece in moved))
    return archive if moved else None


def _surplus(document: Document, new_words: int) -> list[Span]:
    """What must go to make room: the oldest sessions first, then lines from the foot of the page."""
    excess = len(document.text.split()) + new_words - MAX_WORDS
    kept = list(sessions(document))
    room, fewest = (MAX_SESSIONS - 1, 0) if new_words else (MAX_SESSIONS, 1)
    spans = []
    while len(kept) > room or (excess > 0 and len(kept) > fewest):
        spans.append(kept.pop().span)
        excess -= len(document[spans[-1]].split())
    gone = {offset for span in spans for offset in range(*span)} if excess > 0 else set()
    for line in reversed(list(_lines(document)) if excess > 0 else []):
        if excess > 0 and line.start not in gone:
            spans.append(line)
            excess -= len(document[line].split())
    joined: list[Span] = []
    for span in sorted(spans):
        joined.append(Span(joined.pop().start, span.end) if joined and joined[-1].end == span.start else span)
    return joined


def _lines(document: Document) -> Iterator[Span]:
    """The lines below the frontmatter and the title. A fenced block or a comment counts as one."""
    block = frontmatter.fences(document)
    title = re.compile(r"\s*# [^\n]*\n").match(document.text, start := block.body_start if block else 0)
    start = title.end() if title else start
    inside = {offset for span in markdown.hidden(document) for offset in range(*span)}
    for end in re.compile(r"\n|\Z").finditer(document.text, start):
        if end.start() not in inside and end.end() > start:
            yield Span(start, end.end())
            start = end.end()


def _adding(document: Document, session: str) -> Splice:
    """A splice that puts a session above the others, at their heading level."""
    at = len(document.text)
    if first := min((known.span for known in sessions(document)), default=None):
        at, session = first.start, document[first].split()[0] + session.removeprefix("##")
    gap = gap_after(document.text[:at])
    return insertion(at, f"{gap}{session}\n" + ("\n" if at < len(document.text) else ""))
