"""Architecture decision records, in the Nygard, MADR and What/Why styles as teams really write them."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from zeref_core.base import dates
from zeref_core.base.dates import DASH_SET
from zeref_core.base.text import Document, shorten
from zeref_core.formats import frontmatter
from zeref_core.formats.pages import adr_prose, adr_status
from zeref_core.formats.pages.adr_prose import plain
from zeref_core.formats.pages.adr_status import RecordStatus

_FIRST_YEAR = 1970  # an earlier one is a typing error
_DECISION = r"(?:the |our |final |proposed )?decisions?(?: outcomes?| made| taken| and \w+| & \w+)?"
_FALLBACK = r"(?:chosen |proposed |preferred |selected )?(?:solution|proposal|option|outcome|resolution)"
_FALLBACK += "|conclusion|recommendation"
_WHY = r"rationale|justification|reasons?|reasoning|why\??"
_OPTIONS = r"(?:considered )?(?:options|alternatives)(?: considered)?"
_CONTEXT = r"context.*|problem.*|background|motivation|issue"
_LABELS = rf"status|date|{_DECISION}|outcome|resolution|{_WHY}|context|consequences"
NUMBERED = r"(?i)(?:(?:[a-z]+[_-])?m?adr[\W_]?(?:[a-z]+[_-])?)?(\d+)"  # 0007, ADR-7 or SHOP-ADR-API-0007
_DATED = r"(?:date )?(?:decided|accepted|approved|created|started)(?: on| date| at)?|(?:decision|creation) date"
_NAMELESS = r"(?i)(?:[^:]* - )?architectur(?:e|al) decision record(?: template)?"
_NUMBERING = rf"(?i)^(?:\[?(?:adr|decision record)[ #{DASH_SET}_]*\d{{1,9}}\]?[ {DASH_SET}:.)|]+|adr ?[:{DASH_SET}] "
_NUMBERING += rf"|\d{{1,4}}(?:[.:)]| [{DASH_SET}]) +|0\d+[ {DASH_SET}]+)"
_NUMBERING += rf"|^(?:[^:]{{1,40}} - )?\w+-adr-(?:[a-z]+-)?\d{{1,9}}[ {DASH_SET}:.]+"
_BY = r"(?i)\bby\W{1,9}(?:(?:m?adr|record|decision)[\W_]{0,2})?0{0,5}(\d{1,5})\b(?![-./]\d)"
_PLACEHOLDER = (
    r"(?i)\[[^\[\]]*\]|\{.*\}|<[^<>]*>|(?:n+|x+|number|adr\W*[nx]+)?\W*(?:short )?(?:title|(?:adr )?template)"
)


class DecisionRecord(NamedTuple):
    title: str
    day: date | None
    status_text: str  # as written; empty if the record has none
    status: RecordStatus
    decided: str
    why: str
    supersedes: tuple[str, ...]  # the links or numbers of the records that it wholly replaces


class _Section(NamedTuple):
    level: int
    title: str
    body: str
    name: str = ""  # the title in lower case, without its number


def parse(document: Document) -> DecisionRecord | str:
    """The record, or why the file is not one."""
    stem = PurePosixPath(document.path).stem
    if re.fullmatch(r"(?i)_?(?:readme|index|toc|summary|contributing|changelog)", stem):
        stem = PurePosixPath(document.path).parent.name
        if not re.match(NUMBERED, stem):
            return "an index"
    settings = {str(key).lower(): value for key, value in frontmatter.settings(document).items()}
    text, code = adr_prose.without_code(document)
    sections = _sections(text)
    head = _head(sections)

    def field(name: str, titles: str) -> str:
        return str(settings.get(name) or "") or _label(head, name) or _find(sections, titles)

    heading = next((s.title for s in sections[1:2] if s.level <= 2 and not _is_label(s.title)), "")
    written = heading or plain(str(settings.get("title", "")))
    numbered = re.match(NUMBERED, stem)
    if not written or re.fullmatch(_NAMELESS, written):  # some keep the heading of their template
        written = re.sub(r"^[\d_-]+|[_-]", " ", stem[numbered.end() if numbered else 0 :]).strip()
    title = re.sub(_NUMBERING, "", written) or written or stem
    said = adr_status.current(re.sub(r"(?m)^\[//\]:.*", "", field("status", "status|state|status history")))
    notices = adr_status.without_unchosen(head)
    status = adr_status.with_successor(
        adr_status.about_this_record(said, numbered[1] if numbered else ""), notices, settings
    )
    dated = field("date", "date")
    if _is_template(document.path, stem, dated) or re.fullmatch(_PLACEHOLDER, title) or adr_status.is_menu(status):
        return "a template"
    prose = [section._replace(body=adr_prose.without_indented_code(section.body, code)) for section in sections]
    decision = _find(prose, _DECISION) or _label(head, "decision")
    reasons, what = _find(prose, _WHY), _find(prose, r"what\??")
    solution = (reasons and what) or _find(prose, _FALLBACK) or what
    # Many other pages have a status or a solution, so neither is enough alone.
    signs = [status.strip(), solution, numbered or title != written]
    if not decision and sum(map(bool, signs)) < 2:
        return "not a decision record"
    decided, because = _decision(decision or solution, title, _find(sections, _OPTIONS, whole=True), code)
    why = because or adr_prose.value(reasons or _find(prose, _CONTEXT), code, paragraphs=1)
    bare_days = re.findall(rf"(?im)^[*_ -]*(?:date )?{dates.PATTERN}[*_ ]*$", head)
    created, labelled = str(settings.get("created", "")), _label(head, f"(?:{_DATED})")
    days = [dated, status, _stem_date(stem), created, labelled, *bare_days]
    day = next((day for day in map(dates.find, days) if day and day.year >= _FIRST_YEAR), None)
    replaced = tuple(adr_status.predecessors(status, notices, settings, _find(sections, "status")))
    return DecisionRecord(title, day, shorten(plain(status), 200), adr_status.classify(status), decided, why, replaced)


def successors(records: Mapping[str, DecisionRecord]) -> dict[str, str]:
    """The record that replaced each, as either says. A name or a number counts within its own folder, if unique."""
    named: dict[tuple[str, str], list[str]] = {}
    for path in records:
        folder, name = posixpath.split(path)
        numbered = re.match(NUMBERED, name)
        for key in (name, str(int(numbered[1][:9]))) if numbered else (name,):
            named.setdefault((folder, key), []).append(path)

    def meant(path: str, references: Sequence[str]) -> list[str]:
        folder, found = posixpath.dirname(path), []
        for reference in references:
            linked = posixpath.normpath(posixpath.join(folder, reference))
            others = [linked] if linked in records else named.get((folder, posixpath.basename(reference)), [])
            found += others if len(others) == 1 and others != [path] else []
        return found

    found = {old: path for path, record in records.items() for old in meant(path, record.supersedes)}
    for path, record in records.items():
        if record.status is RecordStatus.INACTIVE and (newer := meant(path, re.findall(_BY, record.status_text))):
            found[path] = newer[0]
    return found


def _is_template(path: str, stem: str, dated: str) -> bool:
    """A record may be about templates, but then it has a number or a real date."""
    if re.fullmatch(
        r"(?i)(?:\w+-adr-0+|\d+|[nx]+)?(?:[\W_]|m?adr|decision|record|bare|minimal)*+template(?:[\W_]|m?adr|bare|minimal)*+",
        stem,
    ):
        return True
    in_folder = re.search(r"(?i)(?:^|/)_?templates?/", path) and not re.match(NUMBERED, stem)
    return bool(in_folder or ("template" in stem.lower() and re.search(r"(?i)yyyy|[{<]", dated)))


def _is_label(title: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(?:{_LABELS}|context and problem statement)(?::.*)?", title))


def _sections(text: str) -> list[_Section]:
    """The text before the first heading, then each heading with its own text. A bold line counts as a heading."""
    text = re.sub(
        r"(?m)^(?:\A|(?<=\n\n)|(?<=  \n))([^\s#|*>-][^\n]*+)\n(?:(=)=+|---+)[ \t]*$",
        lambda found: f"{'#' if found[2] else '##'} {found[1]}",
        text,
    )
    text = re.sub(rf"(?im)^(?:\*\*|__)({_LABELS}):?(?:\*\*|__):?[ \t]*$", r"## \1", text)
    pieces = re.split(r"(?m)^ {0,3}(#{1,6})[ \t\xa0]*(?=[^\s#])([^\n]*)", text)
    sections = [_Section(0, "", pieces[0])]
    for marks, line, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        title = plain(line.rstrip("# \t"))
        if len(sections) > 1 and (inline := re.fullmatch(r"(?i)(status|date|decision): *(\S.*)", title)):
            title, body = inline[1], f"{inline[2]}\n{body}"
        name = re.sub(r"^[\W\d_]+", "", title).rstrip(":").lower()
        sections.append(_Section(len(marks), title, body, name))
    return sections


def _head(sections: list[_Section]) -> str:
    """Where metadata stands: above the first section that follows the title."""
    extra = _find(sections, r"meta ?data|(?:document |record )?(?:information|details)")
    return "\n".join([*(s.body for s in sections[:2] if not _is_label(s.title)), extra])


def _find(sections: list[_Section], titles: str, whole: bool = False) -> str:
    """The text of the first such section. If it has none of its own, or with `whole`, that of its subsections."""
    wanted = re.compile(titles)
    for index, (level, _, body, name) in enumerate(sections):
        if wanted.fullmatch(name):
            end = next((i for i in range(index + 1, len(sections)) if sections[i].level <= level), None)
            below = (s for s in sections[index + 1 : end] if "consequences" not in s.title.lower())
            subsections = "".join(f"{s.title}:\n\n{s.body}\n\n" for s in below)
            return f"{body}\n\n{subsections}" if whole else body.strip() or subsections
    return ""


def _label(head: str, name: str) -> str:
    """`Status: x` as a line, a bullet or a bold line; or a table's row or column."""
    lines = head.split("\n")
    for index, line in enumerate(lines):
        if found := re.search(rf"(?i)(?:^[\W_]{{0,9}}|[|·•] *[*_]*|\*\*){name}[*_ ]{{0,4}}[:：][*_ ]*([^\n]*)", line):
            continued = rf"(?:\n[ \t]+\S.*|\n+[-*+ ]*{adr_status.BOX}[ *_]*(?:{adr_status.WORD[4:]}).*)*"
            indented = re.match(f"(?i){continued}", "\n" + "\n".join(lines[index + 1 : index + 9]))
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


def _decision(text: str, title: str, options: str, code: Sequence[str]) -> tuple[str, str]:
    """What was decided and, where MADR gives it in the same sentence, why."""
    opening = adr_prose.value(text, (), paragraphs=1)
    chosen = re.match(r"(?i)choo?sen options?:? *(.+?)(?:,? because\b:? *(.*)|$)", opening)
    if chosen is None:
        return adr_prose.value(text, code) or title, ""
    option = chosen[1].strip(" .,")
    option = quoted[1] if (quoted := re.fullmatch(r'[_*]?["“](.*)["”][_*]?', option)) else option
    if number := re.fullmatch(r"(?i)\W*(?:option )?\W*(\d+|[a-f])\W*", option):
        option = _option(options, number[1]) or option
    because = "" if re.match(r"[\[{]|(?:it )?comes out best", chosen[2] or "") else (chosen[2] or "").strip()
    decided = title if option.lower() in title.lower() else f"{title}: {option}"
    return adr_prose.with_code_of(text, decided, code), because


def _option(options: str, number: str) -> str:
    """The words of the considered option that a decision names only by its number."""
    start = r"(?im)^(?:[-*+] )?[*_]*(?:option {0}\b|\(?{0}[.)] )[*_]*[ :.-]*"
    pieces = re.split(start.format(number), options, maxsplit=1)
    text = re.split(start.format(r"(?:\d+|[a-f])"), pieces[1])[0] if pieces[1:] else ""
    return adr_prose.value(text.strip().partition("\n\n")[0], ()).rstrip(":")


def _stem_date(stem: str) -> str:
    found = re.match(r"((?:19|20)\d\d)-?(\d\d)-?(\d\d)(?!\d)", stem)
    return "-".join(found.groups()) if found else ""
