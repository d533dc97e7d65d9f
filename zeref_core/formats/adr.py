"""Architecture decision records, in the Nygard and MADR styles as teams really write them."""

import re
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from zeref_core.formats import adr_status, dates, frontmatter, markdown
from zeref_core.formats.adr_status import Standing
from zeref_core.formats.dates import DASH_SET
from zeref_core.text import Document, shorten

_WIDTH = 700
_BLOCKS = 40
_DECISION = r"(?:the |our |final |proposed )?decisions?(?: outcomes?| made| taken| and \w+| & \w+)?"
_FALLBACK = r"(?:chosen |proposed )?(?:solution|proposal|option|outcome|resolution)|conclusion|recommendation"
_WHY = r"rationale|justification|reasons?|reasoning|why"
_CONTEXT = r"context.*|problem.*|background|motivation|issue"
_LABELS = rf"status|date|{_DECISION}|outcome|resolution|{_WHY}|context|consequences"
_NUMBERED = r"(?i)(?:m?adr[\W_]?)?\d"
_ITEM = r"(?m)^[ \t>]*+(?:[-*+]|\d+[.)])[ \t]+"
_TARGET = r"\((?:[^()]|\([^()]*\))*+\)"
_NUMBERING = rf"(?i)^(?:\[?(?:adr|decision record)[ #{DASH_SET}_]*\d{{1,9}}\]?[ {DASH_SET}:.)|]+|adr ?[:{DASH_SET}] "
_NUMBERING += rf"|\d{{1,4}}(?:[.:)]| [{DASH_SET}]) +|0\d+[ {DASH_SET}]+)"
_PLACEHOLDER = (
    r"(?i)\[[^\[\]]*\]|\{.*\}|<[^<>]*>|(?:n+|x+|number|adr\W*[nx]+)?\W*(?:short )?(?:title|(?:adr )?template)"
)


class Record(NamedTuple):
    title: str
    day: date | None
    status: str  # as written; empty if the record has none
    standing: Standing
    decided: str
    why: str
    supersedes: tuple[str, ...]  # the links or numbers of the records that it wholly replaces


class _Section(NamedTuple):
    level: int
    title: str
    body: str


def parse(document: Document) -> Record | str:
    """The record, or why the file is not one."""
    stem = PurePosixPath(document.path).stem
    if re.fullmatch(r"(?i)_?(?:readme|index|toc|summary|contributing|changelog)", stem):
        stem = PurePosixPath(document.path).parent.name
        if not re.match(_NUMBERED, stem):
            return "an index"
    settings = {str(key).lower(): value for key, value in frontmatter.settings(document).items()}
    sections = _sections(document)
    head = _head(sections)

    def field(name: str, titles: str) -> str:
        return str(settings.get(name) or "") or _label(head, name) or _find(sections, titles)

    heading = next((s.title for s in sections[1:2] if s.level <= 2 and not _is_label(s.title)), "")
    written = heading or _plain(str(settings.get("title", ""))) or re.sub(r"^[\d_-]+|[_-]", " ", stem).strip()
    title = re.sub(_NUMBERING, "", written) or written or stem
    status, dated = adr_status.whole(field("status", "status|state"), head, settings), field("date", "date")
    if _is_template(document.path, stem, dated) or re.fullmatch(_PLACEHOLDER, title) or adr_status.is_menu(status):
        return "a template"
    decision, solution = _find(sections, _DECISION) or _label(head, "decision"), _find(sections, _FALLBACK)
    # Many other pages have a status or a solution, so neither is enough alone.
    signs = [status.strip(), solution, re.match(_NUMBERED, stem) or title != written]
    if not decision and sum(map(bool, signs)) < 2:
        return "not a decision record"
    decided, because = _decision(decision or solution, title)
    why = because or _prose(_find(sections, _WHY) or _find(sections, _CONTEXT), 1)
    days = [dated, status, _stem_date(stem), *re.findall(rf"(?m)^[*_ ]*{dates.PATTERN}[*_ ]*$", head)]
    day = next(filter(None, map(dates.find, days)), None)
    replaced = tuple(adr_status.predecessors(status, head, settings))
    return Record(title, day, shorten(_plain(status), 200), adr_status.standing_of(status), decided, why, replaced)


def _is_template(path: str, stem: str, dated: str) -> bool:
    """A record may be about templates, but then it has a number or a real date."""
    if re.fullmatch(
        r"(?i)(?:\d+|[nx]+)?(?:[\W_]|m?adr|decision|record|bare|minimal)*+template(?:[\W_]|m?adr|bare|minimal)*+", stem
    ):
        return True
    in_folder = re.search(r"(?i)(?:^|/)_?templates?/", path) and not re.match(_NUMBERED, stem)
    return bool(in_folder or ("template" in stem.lower() and re.search(r"(?i)yyyy|[{<]", dated)))


def _is_label(title: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(?:{_LABELS}|context and problem statement)(?::.*)?", title))


def _sections(document: Document) -> list[_Section]:
    """The text before the first heading, then each heading with its own text. A bold line counts as a heading."""
    text = re.sub(
        r"(?m)(?:\A|(?<=\n\n)|(?<=  \n))([^\s#|*>-][^\n]*+)\n(?:(=)=+|---+)[ \t]*$",
        lambda found: f"{'#' if found[2] else '##'} {found[1]}",
        _visible(document),
    )
    text = re.sub(rf"(?im)^(?:\*\*|__)({_LABELS}):?(?:\*\*|__):?[ \t]*$", r"## \1", text)
    pieces = re.split(r"(?m)^ {0,3}(#{1,6})[ \t\xa0]*(?=[^\s#])([^\n]*)", text)
    sections = [_Section(0, "", pieces[0])]
    for marks, line, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        title = _plain(line.rstrip("# \t"))
        if len(sections) > 1 and (inline := re.fullmatch(r"(?i)(status|date|decision): *(\S.*)", title)):
            title, body = inline[1], f"{inline[2]}\n{body}"
        sections.append(_Section(len(marks), title, body))
    return sections


def _visible(document: Document) -> str:
    """A fenced block leaves a bar behind, as a table does: one line of prose can hold neither."""
    text = list(markdown.visible(document))
    for span in markdown.hidden(document):
        if not document[span].startswith(("<!--", "---")):
            text[span.start] = "|"
    return "".join(text)


def _head(sections: list[_Section]) -> str:
    """Where metadata stands: above the first section that follows the title."""
    extra = _find(sections, r"meta ?data|(?:document |record )?(?:information|details)")
    return "\n".join([*(s.body for s in sections[:2] if not _is_label(s.title)), extra])


def _find(sections: list[_Section], titles: str) -> str:
    """The text of the first such section. If it has none of its own, that of its subsections."""
    for index, (level, title, body) in enumerate(sections):
        if re.fullmatch(titles, re.sub(r"^[\W\d_]+", "", title).rstrip(":").lower()):
            end = next((i for i in range(index + 1, len(sections)) if sections[i].level <= level), None)
            below = (s for s in sections[index + 1 : end] if "consequences" not in s.title.lower())
            return body.strip() or "".join(f"{s.title}:\n\n{s.body}\n\n" for s in below)
    return ""


def _label(head: str, name: str) -> str:
    """`Status: x` as a line, a bullet or a bold line; or a table's row or column."""
    lines = head.split("\n")
    for index, line in enumerate(lines):
        if found := re.search(rf"(?i)(?:^[\W_]{{0,9}}|[|·•] *[*_]*|\*\*){name}[*_ ]{{0,4}}[:：][*_ ]*([^\n]*)", line):
            indented = re.match(r"(?:\n[ \t]+\S[^\n]*)*", "\n" + "\n".join(lines[index + 1 : index + 9]))
            return re.split(r"[|·•] *[*_]*\w+[*_]*:", found[1])[0].strip(" |") + (indented[0] if indented else "")
        cells = [cell.strip(" *_").lower() for cell in line.strip().strip("|").split("|")]
        if "|" in line and name in cells:
            column = cells.index(name)
            is_header = any(re.fullmatch(r"[ |:-]+", below) for below in lines[index + 1 : index + 2])
            is_pair = (
                column == 0 and len(cells) == 2 and (not is_header or re.search(adr_status.WORD + r"|\d", cells[1]))
            )
            row, column = (line, 1) if is_pair else ("".join(lines[index + 2 : index + 3]), column)
            return "".join(row.strip().strip("|").split("|")[column : column + 1]).strip()
    return ""


def _decision(text: str, title: str) -> tuple[str, str]:
    """What was decided and, where MADR gives it in the same sentence, why."""
    chosen = re.match(r"(?i)chosen options?:? *(.+?)(?:,? because\b:? *(.*)|$)", _prose(text, 1))
    if chosen is None:
        return _prose(text, _BLOCKS) or title, ""
    option = chosen[1].strip(" .,")
    option = option[1:-1] if option[:1] in '"“' and option[-1:] in '"”' else option
    because = "" if re.match(r"[\[{]|(?:it )?comes out best", chosen[2] or "") else (chosen[2] or "").strip()
    return (title if option.lower() in title.lower() else f"{title}: {option}"), because


def _prose(text: str, paragraphs: int) -> str:
    """The first paragraphs as one line, each with what it introduces, cut at a sentence's end."""
    line = ""
    for block in re.split(r"\n\s*\n|\n(?=\|)", text.strip())[:_BLOCKS]:
        is_introduced = line.endswith((":", "because"))
        if block.lstrip().startswith("|"):
            block = "see the record." if is_introduced else ""
        items = [item for item in map(_plain, re.split(_ITEM, block)) if item]
        paragraphs -= bool(items) and not is_introduced and not (line and re.match(_ITEM, block))
        if paragraphs < 0:
            break
        for item in items:
            line += f" {item}" if not line or line.endswith((*".:;,?!", "because", " and", " or")) else f"; {item}"
    line = line.strip()
    if len(line) > _WIDTH and (end := line.rfind(". ", 0, _WIDTH)) > 0:
        return line[: end + 1]
    return shorten(line, _WIDTH)


def _plain(text: str) -> str:
    """One line, without pictures, emphasis or link targets, which would be broken anywhere else."""
    text = re.sub(rf"!\[[^\[\]]*\]{_TARGET}|(?m:^[ \t]*+>+|^---+$)|\*\*", "", text)
    text = re.sub(rf"\[([^\[\]]*)\](?:{_TARGET}|\[[^\[\]]*\])", r"\1", text)
    return " ".join(text.split())


def _stem_date(stem: str) -> str:
    found = re.match(r"((?:19|20)\d\d)-?(\d\d)-?(\d\d)(?!\d)", stem)
    return "-".join(found.groups()) if found else ""
