"""Whether a page asserts what it names, or only forbids it, remembers it, or gives it as an example."""

from zeref_core.base import kinds
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span
from zeref_core.formats import markdown, path_wording, sentences
from zeref_core.formats.path_wording import GONE
from zeref_core.lint.rules.stale import page_sorts, records

# The pages that say how this project is today.
CURRENT_KINDS = tuple(kind for kind in kinds.MARKDOWN_KINDS if kind not in (*kinds.DATED_KINDS, *kinds.ON_DEMAND_KINDS))
_CLAUSE_END = Regex(r"(?<!e\.g)(?<!i\.e)[.!?;][*_]*\s")
_COMMENT = Regex(r"(?m)^[ \t]*+#.*")
_BEFORE = Regex(
    r"(?i)\b(?:never|not|no|nor|avoid\w*|without|instead of|rather than|over|unlike|than|forbid\w*|bann?\w?e?d?"
    r"|was|were|had|used to|previous\w*|former\w*|old|older|legacy|originally|dropp?\w*|remov\w+|replac\w+|deprecat\w+"
    r"|(?:migrat|mov|switch|upgrad|bump|renam|port|chang)\w* (?:\S+ ){0,3}(?:from|off|away)"
    r"|e\.g|eg|example|such as|like|if|unless|whether|would|could|might|will|plan\w*|propos\w+|consider\w*|todo"
    r"|(?:add|creat|defin)e? an?|upstream|downstream|consumers?|their|(?:an)?other (?:repo|project)\w*)\b"
    r"|n['’]t\b|[❌✗🚫⛔]|~~|\[ \]|\b20\d\d-\d\d-\d\d"
)
_FORBIDS = Regex(r"(?i)\b(?:never|not|avoid|instead of|forbid\w*|prohibited|wrong|bad)\b|n['’]t\b|[❌✗🚫⛔]|~~")
_CONDITION = Regex(r"(?i)\b(?:if|when)\b[^,]*,")  # "If it does not start, run X" forbids nothing
_EXAMPLE = Regex(r"(?i)\b(?:e\.g|eg|examples?|such as|like)\b")
_AFTER = Regex(
    r"(?i)\b(?:no longer|(?:does|do|did|will|is|are)(?: not|n['’]t) "
    r"(?:exist|work|used|supported|allowed|defined|available)"
    rf"|(?:is|are|was|were|been) (?:now )?(?:{GONE}|deprecated|banned|forbidden)"
    r"|no such|(?:if|when|where) (?:\w+ ){0,2}(?:available|present|defined|exists?|configured|applicable)"
    r"|or (?:the |your )?(?:equivalent|similar)|to be (?:added|created)|not yet|planned|etc)\b|\bwon['’]t\b|[❌✗🚫⛔]"
)
_LEAD_IN = Regex(
    r"(?i)\b(?:never|don['’]t|do not|avoid|wrong|bad|incorrect|forbidden|prohibited|anti-?patterns?|deprecated|removed"
    r"|legacy|history|changelog|previous\w*|planned|proposed|future|roadmap|alternatives?|templates?|hypothetical)\b"
    r"|\bexample [a-z]|[❌✗🚫⛔]|\b20\d\d-\d\d-\d\d"
)


def clause(document: Document, span: Span) -> tuple[str, str]:
    """The words before and after `span`, as far as the sentence or a semicolon."""
    before, after = sentences.around(document, span)
    return _CLAUSE_END.split(before)[-1], _CLAUSE_END.split(after)[0]


def is_asserted(document: Document, span: Span) -> bool:
    before, after = clause(document, span)
    if _BEFORE.search(markdown.CODE_SPAN.sub("", before)) or _AFTER.search(after):
        return False
    if records.is_in_a_record(document, span) or path_wording.is_introduced_as_elsewhere(document, span):
        return False
    if page_sorts.of(document) is page_sorts.Sort.WORK:
        return False
    if "example" in sentences.column_title(document, span.start) or path_wording.is_tabled_as_old(document, span):
        return False
    above = sentences.headings_above(document, span.start)[-1:]
    return not _LEAD_IN.search(" ".join([label(document, span.start), *(heading.title for heading in above)]))


def is_forbidden(document: Document, span: Span) -> bool:
    before = _CONDITION.sub("", clause(document, span)[0])
    return bool(_FORBIDS.search(f"{label(document, span.start)} {before}"))


def is_an_example(document: Document, span: Span) -> bool:
    said = f"{label(document, span.start)} {clause(document, span)[0]}"
    return bool(_EXAMPLE.search(said)) or "example" in sentences.column_title(document, span.start)


def label(document: Document, offset: int) -> str:
    """The comment above a line of code, or else the last clause of what introduces its list or block."""
    start = document.line_span(offset).start
    for block in markdown.hidden_at(document, offset):
        if comments := _COMMENT.findall(document.text, block.start, start):
            return str(comments[-1])
    return _CLAUSE_END.split(sentences.lead_in(document, offset))[-1]
