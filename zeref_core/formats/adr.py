"""Architecture decision records, in the Nygard and MADR styles as teams really write them."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Literal, NamedTuple

from zeref_core.formats import dates, frontmatter, markdown
from zeref_core.formats.dates import DASH_SET
from zeref_core.text import Document, shorten

Standing = Literal["accepted", "inactive", "undecided", "unknown"]

_WIDTH = 700
_STANDINGS: dict[Standing, str] = {
    "inactive": r"super[sc]ee?ded|replaced|deprecated|rejected|obsoleted?|withdrawn|abandoned|declined|retired|reverted"
    r"|revoked|reversed|cancell?ed|dead|outdated|archived|not (?:accepted|approved|adopted)|no longer",
    "undecided": r"proposed|proposal|draft|pending|open|on hold|deferred|postponed|wip|in progress|rfc|review"
    r"|discussion|undecided|tbd|todo|not yet",
    "accepted": r"accepted|approved|adopted|agreed|decided|active|implemented|done|completed?|final|amended"
    r"|extended|current|in effect",
}
_STATUS_WORD = "(?i)" + "|".join(rf"\b(?P<{name}>{words})\b" for name, words in _STANDINGS.items())
_REPLACED = r"(?i)\b(?:super[sc]ee?ded|replaced|deprecated|obsoleted|reverted) (?:by|in|on)\b"
_NOTICE = (
    r"(?im)^[^\w\n]{0,9}(?:this \w+ (?:is|was|has been) )?(?:super[sc]ee?ded|deprecated)"
    r"(?: (?:by|in|on|\d+)\b|[*_]*(?:[.!]|$)).*"
)
_NO_SUCCESSOR = r"(?im)super[sc]ee?ded by[^\w\n]*+(?:(?:_?none|n/?a|nothing|null|tbd)(?![^\W_]).*)?$"
_PARTLY = r"(?i)\b(?:part(?:ial)?ly|in part|parts? of|points?|sections?|except)\b|§"
_DECISION = (
    r"(?:the |our |final |proposed )?(?:decisions?(?: outcomes?| made| taken| and \w+| & \w+)?|outcome|resolution)"
)
_FALLBACK = r"(?:chosen |proposed )?(?:solution|proposal|option)|conclusion|recommendation"
_WHY = r"rationale|justification|reasons?|reasoning|why"
_CONTEXT = r"context.*|problem.*|background|motivation|issue"
_LABELS = rf"status|date|{_DECISION}|{_WHY}|context|consequences"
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
    supersedes: tuple[str, ...]  # the names of the files that it wholly replaces


class _Section(NamedTuple):
    level: int
    title: str
    body: str


def parse(document: Document) -> Record | str:
    """The record, or why the file is not one."""
    stem = document.path.rpartition("/")[2].rpartition(".")[0]
    if re.fullmatch(
        r"(?i)(?:\d+|[nx]+)?[\W_]*(?:(?:m?adr|decision|record)[\W_]*)*template(?:[\W_](?:bare|minimal))*", stem
    ):
        return "a template"
    if re.fullmatch(r"(?i)_?(?:readme|index|toc|summary|contributing|changelog)", stem):
        folder = document.path.rpartition("/")[0].rpartition("/")[2]
        if not re.match(r"(?i)(?:adr\W?)?\d", folder):
            return "an index"
        stem = folder
    settings = {str(key).lower(): value for key, value in frontmatter.settings(document).items()}
    sections = _sections(document)
    head = _head(sections)
    first = next((s.title for s in sections if s.level <= 2 and s.title and not _is_label(s.title)), "")
    named = sections[1:2] and sections[1].title == first
    written = (first if named else "") or _plain(str(settings.get("title", ""))) or re.sub(r"^[\d_-]+|[_-]", " ", stem)
    title = re.sub(_NUMBERING, "", written.strip()) or written
    status = _status(settings, sections)
    decision = _find(sections, _DECISION) or _find(sections, _FALLBACK) or _label(head, "decision")
    if re.fullmatch(_PLACEHOLDER, title) or _is_menu(status):
        return "a template"
    if not (status.strip() or decision):
        return "not a decision record: it has no status and no decision"
    decided, because = _decision(decision, title)
    why = because or _opening(_find(sections, _WHY) or _find(sections, _CONTEXT))
    dated = [str(settings.get("date", "")), _label(head, "date"), _find(sections, "date"), status, _stem_date(stem)]
    dated += re.findall(rf"(?m)^[*_ ]*{dates.PATTERN}[*_ ]*$", head)
    day = next(filter(None, map(dates.find, dated)), None)
    replaces = re.findall(
        r"(?im)^[^\w\n]*+super[sc]ee?des[\s:*]*\[[^\[\]]*\]\(([^()\s#]+)\)[ .]*$", f"{head}\n{status}"
    )
    names = tuple(link.rpartition("/")[2] for link in replaces)
    return Record(title, day, shorten(_plain(status), 200), _standing(status), decided, why, names)


def _status(settings: Mapping[str, object], sections: list[_Section]) -> str:
    """The status, then any notice of a successor that stands apart from it."""
    head = _head(sections)
    lines = [str(settings.get("status", "")) or _label(head, "status") or _find(sections, "status|state")]
    lines += re.findall(_NOTICE, head)[:1]
    lines += (f"Superseded by {v}" for key, v in settings.items() if re.fullmatch(r"superseded[ _-]?by", key) and v)
    return re.sub(_NO_SUCCESSOR, "", "\n".join(lines))


def _is_label(title: str) -> bool:
    return bool(re.fullmatch(rf"(?i)(?:{_LABELS}|context and problem statement)(?::.*)?", title))


def _sections(document: Document) -> list[_Section]:
    """The text before the first heading, then each heading with its own text. A bold line counts as a heading."""
    text = re.sub(
        r"(?m)(?:\A|(?<=\n\n)|(?<=  \n))([^\s#|*>-][^\n]*+)\n(?:(=)=+|---+)[ \t]*$",
        lambda found: f"{'#' if found[2] else '##'} {found[1]}",
        markdown.visible(document),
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


def _head(sections: list[_Section]) -> str:
    """Where metadata stands: above the first section that follows the title."""
    extra = _find(sections, r"meta ?data|(?:document |record )?(?:information|details)")
    return "\n".join([*(s.body for s in sections[:2] if not _is_label(s.title)), extra])


def _find(sections: list[_Section], titles: str) -> str:
    """The text of the first such section. If it has none of its own, that of its first subsection."""
    for index, (level, title, body) in enumerate(sections):
        if re.fullmatch(titles, re.sub(r"^[\W\d_]+", "", title).rstrip(":").lower()):
            below = [s for s in sections[index + 1 : index + 2] if s.level > level]
            return body.strip() or "".join(f"{s.title}:\n\n{s.body}" for s in below)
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
            is_pair = column == 0 and len(cells) == 2 and (not is_header or re.search(_STATUS_WORD + r"|\d", cells[1]))
            row, column = (line, 1) if is_pair else ("".join(lines[index + 2 : index + 3]), column)
            return "".join(row.strip().strip("|").split("|")[column : column + 1]).strip()
    return ""


def _is_menu(status: str) -> bool:
    """A template lists every status."""
    line = _plain(status.strip().partition("\n")[0])
    kinds = {found.lastgroup for found in re.finditer(_STATUS_WORD, line)}
    return len(kinds) == len(_STANDINGS) and bool(re.search(r"[|/]| or |such as", line))


def _standing(status: str) -> Standing:
    """Each line is read by its first telling word. A later line is newer, and a full replacement is final."""
    is_silent = not re.sub(r"(?im)^[^\w\n]*+(?:super[sc]ee?des|amends)\b.*", "", status).strip()
    standing: Standing = "accepted" if is_silent else "unknown"
    for line in re.split(r"\n|→|->", re.sub(r"~~[^~\n]*~~|\[[^\[\]]*\]\([^()]*\)", "", status)):
        found = re.search(_STATUS_WORD, line)
        if found is None or re.match(r"(?i)[\W_]*(?:super[sc]ee?des|amends)\b", line):
            continue
        replaced = re.search(_REPLACED, line)
        if (replaced or found["inactive"]) and re.search(_PARTLY, line[: (replaced or found).end() + 12]):
            standing = "accepted" if standing == "unknown" else standing
        elif replaced and (
            replaced.start() == found.start() or len(re.findall(r"[^\W\d]+", line[: replaced.start()])) < 4
        ):
            return "inactive"
        elif standing == "unknown" or not re.search(r"[^\W\d]", line[: found.start()]):
            word: Standing = next(name for name in _STANDINGS if found[name])
            standing = standing if standing == "inactive" or (word, standing) == ("undecided", "accepted") else word
    return standing


def _decision(text: str, title: str) -> tuple[str, str]:
    """What was decided and, where MADR gives it in the same sentence, why."""
    opening = _opening(text)
    chosen = re.match(r"(?i)chosen options?:? *(.+?)(?:,? because\b:? *(.*)|$)", opening)
    if chosen is None:
        return opening or title, ""
    option = chosen[1].strip(" .,")
    option = option[1:-1] if option[:1] in '"“' and option[-1:] in '"”' else option
    because = "" if re.match(r"[\[{]|(?:it )?comes out best", chosen[2] or "") else (chosen[2] or "").strip()
    return (title if option.lower() in title.lower() else f"{title}: {option}"), because


def _opening(text: str) -> str:
    """The first paragraph, with the list that it introduces, cut at a sentence's end."""
    blocks = [block for block in re.split(r"\n[ \t]*(?=\n)", text) if _plain(block) and block.lstrip()[0] != "|"]
    taken = blocks[:1]
    for block in blocks[1:12]:
        in_list = len(taken) > 1 and re.match(r"\s*(?:[-*+]|\d+[.)]) ", block)
        if not (in_list or re.search(r"(?::|because)$", _plain(taken[-1]))):
            break
        taken.append(block)
    items = [_plain(item) for item in re.split(r"(?m)^[ \t>]*+(?:[-*+]|\d+[.)])[ \t]+", "\n".join(taken))]
    line = " ".join(i if i.endswith((".", ":", ";", ",", "?", "because")) else f"{i};" for i in items if i).rstrip(";")
    if len(line) > _WIDTH and (end := line.rfind(". ", 0, _WIDTH)) > 0:
        return line[: end + 1]
    return shorten(line, _WIDTH)


def _plain(text: str) -> str:
    """One line, without pictures, emphasis or link targets, which would be broken anywhere else."""
    text = re.sub(r"!\[[^\[\]]*\]\([^()]*\)|(?m:^[ \t]*+>+|^-{3,}$)|\*\*", "", text)
    text = re.sub(r"\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])", r"\1", text)
    return " ".join(text.split())


def _stem_date(stem: str) -> str:
    found = re.match(r"((?:19|20)\d\d)-?(\d\d)-?(\d\d)(?!\d)", stem)
    return "-".join(found.groups()) if found else ""
