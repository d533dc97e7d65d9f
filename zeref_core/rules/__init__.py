"""The catalog of rules. One rule, or one close family, a file."""

import pkgutil
from importlib import import_module

from zeref_core.rules.base import Rule

_FOUND = {
    value.name: value
    for module in pkgutil.iter_modules(__path__)
    for value in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(value, Rule)
}
RULES: tuple[Rule, ...] = tuple(_FOUND[name] for name in sorted(_FOUND))
