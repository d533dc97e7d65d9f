"""A route: the skills that the router stacks for one task."""

from collections.abc import Mapping
from typing import Any

MAX_STACK = 5


def members(payload: Mapping[str, Any]) -> list[str]:
    """The lead, the supporting skills and the QA of a `skill-route` event. Malformed values name nobody."""
    support = payload.get("support")
    named = [payload.get("lead"), *(support if isinstance(support, list) else ()), payload.get("qa")]
    return [name for name in named if isinstance(name, str) and name not in ("", "none")]
