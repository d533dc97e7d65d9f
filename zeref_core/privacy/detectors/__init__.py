"""The built-in detectors. Where two find the same text, the earlier one names it."""

from zeref_core.privacy.detectors import logins, money, named, personal, places, tokens
from zeref_core.privacy.detectors.base import Detector

DETECTORS: tuple[Detector, ...] = (
    *tokens.DETECTORS,
    *logins.DETECTORS,
    *named.DETECTORS,
    *personal.DETECTORS,
    *places.DETECTORS,
    *money.DETECTORS,
)
