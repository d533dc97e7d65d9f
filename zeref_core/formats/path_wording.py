"""What the words around a path say about it: that it is gone, lies elsewhere, or may be no particular file."""

from enum import Enum, auto

from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span, per_document
from zeref_core.formats import sentences
from zeref_core.formats.sentences import REACH

GONE = r"(?:removed|deleted|dropped|retired|renamed|moved|replaced|superseded|archived|merged|split|folded|gone)"
_MARKS = r"[`*_\"'\s\[(]*"
_OTHERS = r"(?:§[`*_\"'\])]*(?:,| and| or|, and|, or) " + _MARKS + r")*"
_NOUN = r"(?:(?:files?|folders?|director(?:y|ies)|modules?|scripts?|packages?|paths?|trees?) )?"
_NEVER_MAKE = r"(?:not|never|don['’]t)[*_]* (?:(?:re-?)?create|restore|bring back|re-?add|reintroduce|look for)"
_LINKING_WORD = (
    r"(?:in|into|to|from|by|with|on|as|at|after|because|for|when|since|during|and|but|so|out|up|here|now|the|\w+ly)\b"
)
_SAID_BEFORE = Regex(
    rf"(?i)(?:(?:(?:^|[-*|:;(,]|\b(?:we|i|and|have|has|had|then|also|which|that|it|the|now|#?\d+))[\s*_]*{GONE}"
    rf"|\b(?:{GONE}|migrated|extracted|ported)\b[^.;]{{0,40}}? (?:from|out of)"
    r"|\b(?:formerly|previously|originally|used to \w+|once|was|were)(?: (?:lived|located|kept|defined))?"
    r"(?: (?:in|at|under|called|named))?"
    r"|\b(?:old|former|obsolete|defunct|replac(?:es|ing)|supersedes|no longer \w+"
    r"|there is no|there's no|no more|git (?:rm|mv))"
    rf"|\b{_NEVER_MAKE}"
    rf")[\s:*]*(?:the |a |an |our )?(?:old |legacy |unused |dead )?{_NOUN}|~~){_MARKS}{_OTHERS}$"
)
_SAID_AFTER = Regex(
    rf"(?i)(?::[\d-]+)?[`*_\"'\])]*(?:(?:,| and| or|, and) {_MARKS}§[`*_\"'\])]*)*"
    rf"(?: \([^()]{{0,40}}\)(?=,? which| was))?[\s|:#—–(*,-]*{_NOUN}(?:which |that )?"
    r"(?:(?:(?:was|were|(?:has|have|had)(?: \w+)? been|has|have|got)(?: \w+ly| since| now| later| all| both)? |since )"
    rf"{GONE}\b|{GONE}\b(?! (?!{_LINKING_WORD})[a-z])"  # "deleted users" are a subject of its own
    r"|(?:is|are) (?:now |long |all |both )?(?:gone|obsolete|no more|removed|deleted|retired)"
    r"|no longer(?! (?!exists|lives|ships|applies)\w+s\b)|used to (?:be|hold|live|have|contain)|became"
    r"|(?:does|do|did)(?: not|n['’]t) exist|never existed"
    r"|(?:is |are )?now (?:at |in |under |called )?`?§)"
)
_SAID_ABOVE = Regex(
    rf"(?im)^[#*\s]*(?:{GONE}(?: \w+)?|(?:files|paths|folders) {GONE})[:*\s]*$|\b(?:were|been|are) {GONE}:\W*$"
    rf"|\b{_NEVER_MAKE}\b(?:(?!\b(?:use|see|without|unless|before|when|instead)\b)[^.;—\n])*:\W*$"
)
_OLD_COLUMN = Regex(rf"\W*(?:(?:old|former|previous)\b|(?:before|was|formerly|previously|{GONE})\b(?! \w))")
_ELSEWHERE = Regex(
    r"(?i)\b(?:in|of|from|see|by) (?:the |their |our |a |an )?"
    r"(?!(?:this|the|our|a|an|each|any|same|current|main|git|your|whole|entire) )\S*[^\s,;:]"
    r" (?:repo|repository)\b(?! root|-)"
    r"|\b(?:another|other|separate|sibling|upstream|external) (?:repo|project)"
    r"|\b(?:in|from) the (?:source|upstream|original) (?:pack|project|checkout|template)\b"
)
_EVERY_MODULE = Regex(
    r"(?i)\b(?:each|every|per|any|all)[ -](?:[\w-]+ ){0,2}?"
    r"(?:sub-?)?(?:module|package|crate|project|service|app|plugin|workspace|skill|librar(?:y|ie)|extension)s?\b"
)
_CONVENTION = Regex(
    r"(?i)\b(?:each|every|per)[ -](?:[\w-]+ )?[\w-]+(?:['’]s?| has| gets| needs| keeps)(?: an?| its)?(?: own)?\W*§"
    r"|^\W*name\b|\b(?:naming (?:convention|pattern|scheme)|are named|be named|mirror(?:s|ing)? the)\b"
)
_DOUBT = Regex(
    rf"(?i)\b(?:{GONE}|remov(?:e|al|ing)|delet(?:e|ion|ing)|renam\w+|migrat\w+|legacy|deprecated|old|stale|obsolete"
    r"|former\w*|previous\w*|original\w*|histor\w+|no longer|used to|was|were|had|until"
    r"|instead(?! of)|(?<!, )not|never|no|don't"
    r"|absent|since|missing|broken|dead|wrong|bad|examples?|e\.g|such as|like|suppose|imagine|sample|your"
    r"|creat\w+|generates?|writ(?:es|ten)|sav(?:e|es|ed)|outputs?|produc(?:e|es|ed)|emits?|would"
    r"|planned|proposed|future|exist(?:s|ed)?|present|optional\w*|upstream|downstream|consumers?|branch)\b"
    r"|→|->|❌|https?://"
)
# "Use X instead of Y", "X, not Y" and "it is in X now" vouch for X.
_DOUBT_BEFORE = Regex(r"(?i)(?:\binstead of|, not)\b")
_DOUBT_AFTER = Regex(r"(?i)\bnow\b.*[\w§]")
_OPEN_SAMPLE = Regex(r"(?i)\b(?:e\.g\.?|example|such as|like)[,:]? [`\"“][^`\"”]* (?:in|to|of|for|from|the) $")
_EXAMPLES = Regex(
    r"(?i)\b(?:examples?|e\.g|such as|like|samples?|naming|named|conventions?|templates?|format|recommended)\b|❌"
)
_MAKING = Regex(
    r"(?i)\b(?:creat\w+|generat\w+|writ\w+|sav\w+|outputs?|produc(?:e|es|ed)|emits?|add|new|mkdir|touch|optional\w*"
    r"|exists?|(?:if|when) (?:\w+ )?(?:present|applicable|available|any)|\w*ignored)\b"
)
_RULES_OUT = Regex(r"(?i)(?:\b(?:not|never|avoid|instead of|rather than)|n['’]t)(?: (?:use|run|call|the|an?))*\W*$")
_POINTS_AT = Regex(r"(?i)\b(?:see|read|follow|refer|run|use[sd]?|via|in|at|from|python3?|node|bash)\W*$")
_TO_BE_MADE = Regex(
    r"(?i)\b(?:(?:create|write|save|generate|output|produce|emit)s?(?:(?: [\w*-]+){0,5} (?:at|to|as|into|\())?"
    rf"|(?:written|saved) (?:at|to|as|into)|existence of):? ?{_MARKS}$"
)
_WRITING_COMMAND = Regex(r"(?:\S \d?>>?|\b(?:touch|tee|Out-File|(?:Set|Add)-Content|New-Item)(?: -\w+)*) ?[\"']?$")
_NOT_ENGLISH = Regex(r"[^\W\d\x00-\x7f]|[\u0300-\u036f]")  # an accent may be a character of its own
_LETTERS_OF_A_LANGUAGE = 3  # around a sentence that has none itself
_IF_THERE = Regex(r"(?i)[`*_\"'\])]*,? \(?(?:exists|(?:if|when) (?:it exists|present))\b")
_INSTALLS = Regex(r"\b(?:(?:npm|pnpm|yarn|bun|brew)(?: global)? (?:i|install|add|dlx)|npx|bunx)(?: -[\w-]+)* $")
_BLOCK_START = Regex(r"\n[ \t]*(?:\n|[-*+#]|\d+[.)] )")
_GONE_NEXT = Regex(rf"(?i)\b(?:no longer|(?:was|were|been|is|are) {GONE})\b")
_OPENS_WITH_A_FOLDER = Regex(r"(?:[ \t]*(?:[-*+]|\d+[.)]) )?[ `*]*((?:[\w.@-]++/)++)(?![\w.{<\[]|\*[^*])")
_AS_AN_EXAMPLE = Regex(rf"(?i)(?:\bfor (?:example|instance)|\be\.g\.?|^\W*example)[,:>]*{_MARKS}>?{_MARKS}{_OTHERS}$")
_SENDS_THERE = Regex(r"(?i)\b(?:see|read|follow|refer|consult|look|check|copy|run|existing)\b")
_A_PATH = Regex(r"(?:[\w.@~-]*+/)++[\w.*-]*+|[\w-]*+(?:\.[A-Za-z][\w-]++)++(?<!e\.g)")


class Wording(Enum):
    PLAIN = auto()
    DOUBTFUL = auto()  # an example, a plan, a thing to create, talk of the past, or another language
    NOT_HERE = auto()  # said to be gone, to lie in another repository, or to be a package


@per_document
def of(document: Document, span: Span) -> Wording:
    before, after = _sentence(document, span)
    lead = _A_PATH.sub("§", _lead_in(document, span))
    if _SAID_BEFORE.search(before[-150:]) or _SAID_AFTER.match(after) or _ELSEWHERE.search(f"{before}§{after}"):
        return Wording.NOT_HERE
    if before.endswith(("npm run ", "yarn run ")):  # a script's name may have slashes
        return Wording.NOT_HERE
    if _SAID_ABOVE.search(lead) or (_INSTALLS.search(before) and "/" not in document[span]):
        return Wording.NOT_HERE
    if is_tabled_as_old(document, span) or _is_struck_through(document, span):
        return Wording.NOT_HERE
    if _GONE_NEXT.search(document.text, span.end, min(document.line_span(span.end).end, span.end + REACH)):
        return Wording.DOUBTFUL
    near = document.text[max(span.start - REACH, 0) : span.end + REACH]
    if _NOT_ENGLISH.search(before + after) or len(_NOT_ENGLISH.findall(near)) >= _LETTERS_OF_A_LANGUAGE:
        return Wording.DOUBTFUL
    if _DOUBT.search(f"{lead} {before} {after}") or _DOUBT_BEFORE.search(f"{lead} {before}"):
        return Wording.DOUBTFUL
    return Wording.DOUBTFUL if _DOUBT_AFTER.search(after) else Wording.PLAIN


def _is_struck_through(document: Document, span: Span) -> bool:
    line = document.line_span(span.start)
    return document.text.count("~~", line.start, span.start) % 2 == 1 and "~~" in document.text[span.end : line.end]


def is_in_another_language(document: Document, span: Span) -> bool:
    return bool(_NOT_ENGLISH.search("".join(_sentence(document, span))))


def is_tabled_as_old(document: Document, span: Span) -> bool:
    """Whether it stands in the column of a table that shows how things were."""
    return bool(_OLD_COLUMN.match(sentences.column_title(document, span.start)))


def is_only_an_example(document: Document, span: Span) -> bool:
    """Whether it is in a sentence that is quoted as an example, or follows "for example" and nobody is sent there."""
    before, after = _sentence(document, span)
    if _OPEN_SAMPLE.search(before):
        return True
    return bool(_AS_AN_EXAMPLE.search(before[-150:])) and not _SENDS_THERE.search(f"{before} {after}")


def is_under_examples(document: Document, span: Span) -> bool:
    return bool(_EXAMPLES.search(_lead_in(document, span)))


def speaks_of_making(document: Document, span: Span) -> bool:
    return bool(_MAKING.search("§".join(_sentence(document, span))))


def is_ruled_out(document: Document, span: Span) -> bool:
    return bool(_RULES_OUT.search(_sentence(document, span)[0][-150:]))


def is_pointed_at(document: Document, span: Span) -> bool:
    return bool(_POINTS_AT.search(_sentence(document, span)[0][-150:]))


def folders_above(document: Document, span: Span) -> list[str]:
    """Those that open the nearest heading and the list items that a place is nested in, the outermost first."""
    line = document.line_span(span.start)
    depth = len(document[line]) - len(document[line].lstrip())
    parents: list[str] = []
    for above in reversed(document.text[max(line.start - 20 * REACH, 0) : line.start].split("\n")):
        if above.strip() and (indent := len(above) - len(above.lstrip())) < depth:
            parents.insert(0, above)
            depth = indent
    titles = [heading.title for heading in sentences.headings_above(document, span.start)]
    return [found[1] for text in (*titles[-1:], *parents) if (found := _OPENS_WITH_A_FOLDER.match(text))]


def is_introduced_as_elsewhere(document: Document, span: Span) -> bool:
    """Whether the paragraph that leads into a list or block speaks of another repository."""
    lead = sentences.lead_in(document, span.start)
    if not lead:
        return False
    end = document.text.rfind(lead, 0, span.start) + len(lead)
    paragraph = _BLOCK_START.split(document.text[max(end - 2 * REACH, 0) : end])[-1]
    return bool(_ELSEWHERE.search(" ".join(paragraph.split())))


def is_said_to_be_elsewhere(document: Document, span: Span) -> bool:
    return bool(_ELSEWHERE.search("§".join(_sentence(document, span))))


def is_to_be_made(document: Document, span: Span) -> bool:
    """Whether the sentence has the file written, or asks whether it is there."""
    before, after = _sentence(document, span)
    return bool(_TO_BE_MADE.search(before[-150:]) or _WRITING_COMMAND.search(before) or _IF_THERE.match(after))


def is_of_every_module(document: Document, span: Span) -> bool:
    return bool(_EVERY_MODULE.search(" ".join((_lead_in(document, span), *_sentence(document, span)))))


def is_a_convention(document: Document, span: Span) -> bool:
    """Whether the sentence says how files are named, and so points at none of them."""
    return bool(_CONVENTION.search("§".join(_sentence(document, span))))


def surroundings(document: Document, span: Span) -> str:
    """The headings above a place, and its paragraph: where a writer says which folder is meant."""
    titles = [heading.title for heading in sentences.headings_above(document, span.start)]
    start = max(document.text.rfind("\n\n", 0, span.start), span.start - 5 * REACH, 0)
    paragraph = document.text[start : span.start] + " " + document.text[span.end : document.line_span(span.end).end]
    return "\n".join([*titles, _lead_in(document, span), paragraph])


@per_document
def _sentence(document: Document, span: Span) -> tuple[str, str]:
    """The words before and after, with `§` for each other path, whose own words mean nothing."""
    before, after = sentences.around(document, span)
    return _A_PATH.sub("§", before.replace("\n", " ")), _A_PATH.sub("§", after.replace("\n", " "))


def _lead_in(document: Document, span: Span) -> str:
    """With the nearest heading."""
    titles = [heading.title for heading in sentences.headings_above(document, span.start)]
    return "\n".join([*titles[-1:], sentences.lead_in(document, span.start)])
