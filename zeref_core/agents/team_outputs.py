"""Whether a file that a team owes has anything in it."""

import re

from zeref_core.base.regex import Regex
from zeref_core.base.text import Document

_FRAME = Regex(
    r"""(?mx)
    \A\s*---\n(?s:.*?)\n---$                      # frontmatter
    | <!--(?s:.*?)(?:-->|\Z)
    | ^[ ]{0,3}\#{1,6}(?:[ \t].*)?$               # a heading
    | ^.+\n(?:={2,}|-{2,})[ \t]*$                 # an underlined one
    | ^.*\|.*\n(?=.*\|)[ \t|:]*+-[ \t|:-]*+$      # the head of a table
    | ^[ \t]*+(?:```|~~~).*                       # a fence, but not what it holds
    """
)
_SLOT = r"<[\w ,./'-]{0,80}>|\{+[\w ,./'-]{0,80}\}+|\[[\w ,./'-]{0,80}\](?![(\[])"
_BULLET = r"^[\W_]*+(?:\d+[.)])?"
_LABEL = r"^[\w *'-]{1,40}:"
_PUT_OFF = (
    r"(?i)[\W_]*+(?:(?:todo|fixme|tbd|lorem ipsum)\b.*"
    r"|(?:to[ -]do|tba|tbc|wip|x{3,}|placeholder|stub|draft|pending|coming soon|(?:work )?in progress"
    r"|to be (?:done|written|determined|completed|added|filled(?: in)?)|fill (?:\w+ )?in(?: \w+)?"
    r"|(?:\w+ ){1,3}go(?:es)? here)[\W_]*+)?"
)


def is_unwritten(document: Document) -> bool:
    """True if it holds only headings, labels, slots such as `<name>`, and notes such as "TODO"."""
    body = _FRAME.sub("", document.text)
    return all(_is_placeholder(cell) for line in body.splitlines() for cell in line.split("|"))


def _is_placeholder(text: str) -> bool:
    text = re.sub(_BULLET, "", re.sub(_SLOT, "", text))
    return any(re.fullmatch(_PUT_OFF, rest) for rest in (text, re.sub(_LABEL, "", text)))
