"""What a claim says: its subject, its values, the one thing that it chooses, and its stance."""

from functools import lru_cache
from typing import Literal, NamedTuple

from zeref_core.contradictions import values, vocabulary, words
from zeref_core.contradictions.values import Bound, Value
from zeref_core.contradictions.words import Word

Stance = Literal["states", "permits", "requires", "waives", "denies"]

CACHED_CLAIMS = 2**14
NEGATIVE = "¬"  # among the stems of a claim that may deny or waive something
_PREPOSITIONS = ("means", "place", "purpose")
_NOUNS = ("content", "predicate")
_NUMBERED = frozenset(vocabulary.NUMBERED.split())
_TITLE_FILLER = frozenset(vocabulary.TITLE_FILLER.split())
_BOUNDS: dict[str, Bound] = {
    "most": "upper", "under": "upper", "below": "upper", "within": "upper", "less": "upper", "fewer": "upper",
    "by": "upper", "before": "upper", "until": "upper", "exceed": "upper",
    "least": "lower", "over": "lower", "above": "lower", "more": "lower", "from": "lower",
}  # fmt: skip
_BEFORE_A_VALUE = {*_BOUNDS, "after"}
_USING = (
    "use",
    "uses",
    "using",
    "adopt",
    "adopted",
    "pick",
    "picked",
    "choose",
    "chose",
    "selected",
    "follow",
    "follows",
)
_ADDING = (
    " too.",
    " too,",
    " as well.",
    " except ",
    " unless ",
    " so far",
    " as of ",
    " to date",
    " in addition",
    " no longer ",
)
_DETERMINERS = ("the", "a", "an", "all", "every", "each", "our")
_BEFORE_A_VERB = ("we", "will", "must", "should", "shall", "can", "may")
# After the answer, these open a remark on it. Any other preposition may narrow the subject.
_REMARKS = ("and", "to", "once", "after", "before", "from", "with", "as", "by", "using", "via")
_NARROWING = ("for", "in", "on", "at", "during", "if", "when", "per", "over", "under", "outside", "between")


class Claim(NamedTuple):
    title: str
    text: str


class Choice(NamedTuple):
    """A name, or a word with known rivals, where the sentence puts its answer."""

    stems: tuple[str, ...]
    text: str
    group: int
    frame: str  # "is", "use", or the preposition before it


class Outline(NamedTuple):
    """The quick first look, which is all that most stored claims need."""

    clause: tuple[Word, ...]
    title: tuple[Word, ...]
    stems: frozenset[str]
    adds: bool


class Reading(NamedTuple):
    subject: frozenset[str]
    head: frozenset[str]  # the subject without the phrases that trail it
    order: tuple[str, ...]  # of the subject's words in an active sentence
    has_copula: bool
    predicates: frozenset[str]  # the common ones
    verbs: frozenset[str]  # any others
    remarks: frozenset[str]  # words that add to the subject or the answer, and narrow neither
    values: dict[str, Value]
    choice: Choice | None
    stance: Stance
    marker: str  # the word that gave the stance
    indefinite: bool  # “an office in Berlin”: there can be another
    has_purpose: bool  # “for billing”
    unclear: bool  # it hedges, adds, reports progress or is past reading


@lru_cache(maxsize=CACHED_CLAIMS)
def outline(claim: Claim) -> Outline:
    text = words.main_clause(claim.text)
    clause, title = words.split(text), words.split(claim.title)
    stems = {word.stem for word in clause + title}
    for word in clause:
        if word.role in ("negation", "option") or word.lower == "non":
            stems.add(NEGATIVE)
        elif word.lower[:2] == "un" and _is_negated(word):
            stems.update((NEGATIVE, words.word(word.lower[2:]).stem))
    whole = f"{claim.text[:400].lower()}."
    return Outline(clause, title, frozenset(stems), any(phrase in whole for phrase in _ADDING))


def _is_negated(word: Word) -> bool:
    text = word.lower
    return text[:2] == "un" and text.endswith(("ed", "able", "paid")) and text[2:5] not in ("der", "ite", "ifi")


def title_words(claim: Claim) -> list[Word]:
    """The words of a title that could name a subject."""
    return [
        word
        for word in outline(claim).title
        if word.role in ("content", "predicate", "number") and word.lower not in _TITLE_FILLER
    ]


def title_stems(claim: Claim) -> set[str]:
    return {word.stem for word in title_words(claim)}


@lru_cache(maxsize=CACHED_CLAIMS)
def read(claim: Claim) -> Reading:
    reader = _Reader(outline(claim).clause)
    subject = reader.subject or [*reader.verbs, *reader.generic]
    if not subject:
        # “Use Redis” leaves its subject to the title, and in “Ship Friday” the verb is all there is.
        chosen = reader.choice.stems if reader.choice else ()
        named = [word.stem for word in title_words(claim) if word.stem not in chosen and word.role != "number"]
        subject = list(chosen) if reader.negations else list(reader.predicates) or named
        if reader.choice and not reader.negations:
            subject = named or subject
    stance, marker = reader.stance()
    return Reading(
        frozenset(subject),
        frozenset(subject[: reader.head_length]),
        () if reader.has_copula else tuple(reader.order),
        reader.has_copula,
        frozenset(reader.predicates),
        frozenset(reader.verbs),
        frozenset(reader.remarks + reader.generic),
        reader.values,
        reader.choice,
        stance,
        marker,
        reader.indefinite,
        reader.has_purpose,
        reader.unclear or outline(claim).adds or len(reader.negations) > 1,
    )


class _Reader:
    """One pass over a clause."""

    def __init__(self, clause: tuple[Word, ...]) -> None:
        self.clause = clause
        self.subject: list[str] = []
        self.verbs: list[str] = []
        self.generic: list[str] = []
        self.remarks: list[str] = []
        self.order: list[str] = []
        self.in_remark = False
        self.head_length: int | None = None
        self.predicates: set[str] = set()
        self.values: dict[str, Value] = {}
        self.choice: Choice | None = None
        self.negations: list[str] = []
        self.marks: dict[str, str] = {}
        self.unclear = False
        index = 0
        while index < len(clause):
            index = self._take(index)
        self.has_copula = "copula" in self.marks
        self.indefinite = "article" in self.marks
        self.has_purpose = "purpose" in self.marks
        self.unclear = self.unclear or "hedge" in self.marks
        self._finish_values()

    def stance(self) -> tuple[Stance, str]:
        marks = self.marks
        if "option" in marks:
            return ("requires", f"not {marks['option']}") if self.negations else ("waives", marks["option"])
        if self.negations:
            negation = self.negations[0]
            if "requirement" in marks or (negation == "without" and "permission" in marks):
                return "waives", f"{negation} … {marks['requirement']}" if "requirement" in marks else negation
            return "denies", negation
        if marker := marks.get("requirement") or marks.get("obligation"):
            return "requires", marker
        return ("permits", marks["permission"]) if "permission" in marks else ("states", "")

    def _at(self, index: int) -> Word:
        return self.clause[index] if 0 <= index < len(self.clause) else _NOTHING

    def _take(self, index: int) -> int:
        """Read the word at `index`, and say where to go on."""
        word = self.clause[index]
        role = word.role
        if word.lower in _REMARKS:
            self.in_remark = bool(self.subject and (self.values or self.choice))
        elif word.lower in _NARROWING and not self.remarks:
            self.in_remark = False
        if (role == "number" or word.lower in values.OPENERS) and (end := self._take_value(index)):
            return end
        if (word.is_name or word.group) and not (self.choice or self.remarks) and (end := self._take_choice(index)):
            return end
        if role in ("content", "number"):
            self._take_content(index)
        elif role == "predicate":
            self.remarks.append(word.stem) if self.in_remark else self.predicates.add(word.stem)
        elif role == "negation":
            self._take_negation(index)
        elif role != "filler":
            self.marks[role] = word.lower
            if role in _PREPOSITIONS:
                self._end_head()
        elif word.lower in ("has", "have") and self._at(index + 1).lower.endswith("ed"):
            self.unclear |= self._at(index + 1).role != "filler"
        return index + 1

    def _end_head(self) -> None:
        if self.head_length is None and self.subject and len(self.order) > 1:
            self.head_length = len(self.subject)

    def _take_content(self, index: int) -> None:
        word = self.clause[index]
        if word.lower == "non":
            is_predicate = self._at(index - 1).role == "copula"
            (self.negations if is_predicate else self.subject).append("non")
        elif self._at(index - 1).role == "copula" and _is_negated(word):
            self.negations.append(word.lower)
            root = words.word(word.lower[2:])
            self.predicates.add(root.stem) if root.role == "predicate" else self.subject.append(root.stem)
        elif word.lower != "than" and not (word.lower in _BEFORE_A_VALUE and self._leads_to_value(index)):
            if word.lower in ("if", "when"):
                self._end_head()
            self.order.append(word.stem)
            self._place_for(index).append(word.stem)

    def _place_for(self, index: int) -> list[str]:
        word, before = self.clause[index], self._at(index - 1)
        if word.stem in words.stems(vocabulary.SCOPES) or (word.is_name and index):
            return self.subject
        if self.in_remark:
            return self.remarks
        is_command = index == 0 and (self._at(1).lower in _DETERMINERS or self._at(1).role == "number")
        is_passive = before.role == "copula" and word.lower.endswith("ed")
        is_verb = is_passive or before.lower in _BEFORE_A_VERB or (is_command and word.lower not in _NUMBERED)
        if is_verb:
            return self.verbs
        is_generic = word.stem in words.stems(vocabulary.GENERIC) and self._at(index + 1).role != "content"
        return self.generic if is_generic else self.subject

    def _take_negation(self, index: int) -> None:
        word, following = self.clause[index], self._at(index + 1).lower
        if following in ("more", "less", "fewer", "later", "exceed") or self._at(index - 1).lower in _PHRASAL:
            return
        self.unclear |= following in ("all", "every", "always", "only", "just", "longer")
        self.negations.append(word.lower)

    def _leads_to_value(self, index: int) -> bool:
        following = self._at(index + 1 + (self._at(index + 1).lower in ("than", "the")))
        return following.role == "number" or following.lower in values.OPENERS

    def _take_value(self, index: int) -> int:
        word, before = self.clause[index], self._at(index - 1)
        is_label = word.text[0].isdigit() and (before.lower in _NUMBERED or (before.is_name and index > 1))
        found = values.read(self.clause, index)
        if found is None:
            return 0
        value, end = found
        after = self._at(end)
        if value.dimension == "count" and (is_label or (before.role == "content" and after.role != "content")):
            return 0  # “ward 4”
        if value.dimension == "every" and end == index + 1 and (after.role in _NOUNS or after.lower == "plan"):
            return 0  # “the monthly report”
        goes_on = after.role in ("content", "copula") or (index == 0 and end < len(self.clause))
        ends_phrase = after.is_name or after.lower in values.OPENERS or after.lower in _AFTER_A_DATE
        if value.dimension == "date" and goes_on and not ends_phrase:
            self.subject += (part.stem for part in self.clause[index:end])  # “the Q3 budget”, “the plan for 2026 is”
            return end
        is_part = after.lower == "of" and self._at(end + 1).lower in ("the", "this", "our", "those")
        if self.in_remark and self.remarks:
            return end
        self.unclear |= value.dimension in self.values or is_part or after.lower in ("more", "less", "fewer")
        self.in_remark = False
        self.values[value.dimension] = value._replace(bound=self._bound(index, value))
        return end

    def _bound(self, index: int, value: Value) -> Bound:
        before = [word.lower for word in self.clause[max(index - 3, 0) : index] if word.lower not in ("than", "the")]
        if before[-2:] == ["up", "to"]:
            return "upper"
        bound = _BOUNDS.get(before[-1], "") if before else ""
        if before[-2:] in (["no", "more"], ["not", "more"]):
            return "upper"
        if before[-2:] in (["no", "less"], ["no", "fewer"]):
            return "lower"
        return "lower" if value.is_moment and before[-1:] == ["after"] else bound

    def _finish_values(self) -> None:
        stated: Bound = "upper" if "upper" in self.marks else "lower" if "lower" in self.marks else ""
        if stated:
            self.values = {name: v._replace(bound=v.bound or stated) for name, v in self.values.items()}
        if len(self.values) == 2 and "every" in self.values and self.values["every"].amount:
            # “100 requests per minute” and “$9 per seat per month” are rates.
            [amount] = (value for name, value in self.values.items() if name != "every")
            if not amount.is_moment:
                every, name = self.values["every"], f"{amount.dimension}/time"
                text = f"{amount.text} {every.text}"
                self.values = {name: Value(name, amount.amount / every.amount, (), text, amount.bound)}

    def _take_choice(self, index: int) -> int:
        end = index + 1
        while self._at(end).is_name or (self._at(end).role == "number" and self._at(end).text[0].isdigit()):
            if self._at(end).lower in values.OPENERS or self._at(end + 1).lower in ("%", "percent"):
                break
            end += 1
        frame = self._frame(index, end)
        if not frame:
            return 0
        run = self.clause[index:end]
        self.unclear |= self._at(end).role == "join" and (self._at(end + 1).is_name or bool(self._at(end + 1).group))
        self.in_remark = False
        group = next((word.group for word in run if word.group), 0)
        stems = tuple(word.lower if word.role == "predicate" else word.stem for word in run)
        self.choice = Choice(stems, " ".join(word.text for word in run), group, frame)
        return end

    def _frame(self, index: int, end: int) -> str:
        """How the sentence presents these words as its answer. Empty if they only say which thing is meant."""
        word, after = self.clause[index], self._at(end)
        if index == 0:
            is_role = after.role == "copula" and self._at(end + 1).lower in ("the", "our")
            stands_alone = len(self.clause) == 1 or (word.group and after.role in ("filler", "purpose"))
            return "is" if is_role or stands_alone else ""
        before = self._at(index - 1 - (self._at(index - 1).lower in ("the", "a", "an", "our")))
        if word.role == "predicate" and before.role != "copula" and after.lower in _DETERMINERS:
            return ""  # “open the beta”
        if before.role == "purpose" or (after.role == "copula" and before.role != "filler"):
            return ""
        if word.group and word.lower.endswith(("ly", "cludes", "clude")):
            return "is"
        ends = after.role not in _NOUNS or after.lower in (*_REMARKS, *_NARROWING)
        if not ends and not (word.group and self._at(index - 1).role == "article"):
            return ""
        if before.role == "copula":
            return "is"
        if before.lower in _USING:
            return "use"
        is_framed = (before.role in _PREPOSITIONS and before.lower != "from") or before.lower == "to"
        return before.lower if is_framed or (word.group and not word.is_name) else ""


_NOTHING = Word("", "", "filler", "", False, 0)
_PHRASAL = ("kick", "kicks", "sign", "signs", "signed", "cut", "one", "day", "days", "time", "drop", "hand")
_AFTER_A_DATE = ("after", "before", "once", "when", "if", "until")
