"""What code knows better than an inference model, which takes any two figures or names for a contradiction."""

from itertools import pairwise

from zeref_core.contradictions import compare, reading, values
from zeref_core.contradictions.reading import Claim


def rule_out(new: Claim, old: Claim) -> bool:
    """Whether the pair is no conflict, whatever a model says."""
    return (
        _figures_agree(new, old) or _contrasted(new, old) or _two_subjects(new, old) or compare.titled_apart(new, old)
    )


def _figures_agree(new: Claim, old: Claim) -> bool:
    a, b = reading.read(new), reading.read(old)
    common = (a.values.keys() & b.values.keys()) - {"every"} or a.values.keys() & b.values.keys()
    if not common or (a.stance == "denies") != (b.stance == "denies") or (a.choice and b.choice):
        return False
    return not any(values.differ(a.values[name], b.values[name]) for name in common)


def _contrasted(one: Claim, other: Claim) -> bool:
    """“The north field” and “the south field”: one noun, told apart by the word before it."""
    return not _modified(one, other).isdisjoint(_modified(other, one))


def _modified(claim: Claim, other: Claim) -> set[str]:
    subject, said = reading.read(claim).subject, reading.outline(other).stems
    return {
        noun.stem
        for word, noun in pairwise(reading.outline(claim).clause)
        if word.stem in subject and word.stem not in said and noun.role == "content"
    }


def _two_subjects(one: Claim, other: Claim) -> bool:
    """Both give a figure, a date or a name, each for something that the other never mentions."""
    a, b = reading.read(one), reading.read(other)
    more_a, more_b = (
        (a.subject | a.verbs) - reading.outline(other).stems,
        (b.subject | b.verbs) - reading.outline(one).stems,
    )
    if not (a.values.keys() & b.values.keys() or (a.choice and b.choice)):
        return False
    return bool(more_a and more_b) or a.subject <= more_a or b.subject <= more_b
