"""The built-in detectors. Where two find the same text, the earlier one names it."""

from zeref_core.privacy.detectors import logins, money, named, passwords, personal, places, tokens
from zeref_core.privacy.detectors.base import Detector

# The cues of a family run as one automaton. All in one would have too many states for RE2 to keep, and be
# fifty times slower: keep cues that count characters apart from those that wait for a later word.
FAMILIES: tuple[tuple[Detector, ...], ...] = (
    (*tokens.DETECTORS, *passwords.DETECTORS, *named.DETECTORS),
    personal.DETECTORS,
    (*logins.DETECTORS, *places.DETECTORS, *money.DETECTORS),
)
