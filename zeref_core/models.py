"""Model names, and the three tiers that they resolve to."""

import re
from typing import Literal

Tier = Literal["HAIKU", "SONNET", "OPUS"]

# Matched as words, in this order, so that `gpt-5-mini` is small and a newer id of a family still resolves.
_FAMILIES: tuple[tuple[Tier, str], ...] = (
    ("HAIKU", "haiku|free|fast|mini|nano|flash|lite"),
    ("OPUS", "opus|god[-_ ]?mode|deep"),
    ("SONNET", "sonnet|standard|balanced"),
)
# The weights of task that may not run on a tier without an override.
BLOCKED = {("CRITICAL", "HAIKU"), ("LOW", "OPUS")}


def tier_of(model: object) -> Tier | None:
    """The tier of an id, an alias or a logged tier such as `OPUS-equivalent`. None if unknown."""
    name = model.lower() if isinstance(model, str) else ""
    return next((tier for tier, words in _FAMILIES if re.search(rf"(?<![a-z])({words})(?![a-z])", name)), None)
