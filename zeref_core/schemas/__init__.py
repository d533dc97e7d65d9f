"""JSON Schemas: the one definition of valid frontmatter, registries and events.

jsonschema-rs answers "is it valid?" quickly. jsonschema, which is slow to import, explains why not.
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import jsonschema_rs

from zeref_core.formats.tree import KeyPath
from zeref_core.layout import Kind
from zeref_core.text import shorten

if TYPE_CHECKING:
    from jsonschema import ValidationError

FRONTMATTER = {
    Kind.SKILL: "skill",
    Kind.DRAFT: "skill",
    Kind.PACK: "pack",
    Kind.PRIVACY: "privacy",
}
_TYPE_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "object": "a mapping",
    "string": "text",
}


class Violation(NamedTuple):
    path: KeyPath  # of the wrong value, or of the mapping that lacks a key
    message: str
    missing: str = ""  # the key that is lacking


@cache
def load(name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
    return schema


@cache
def _validator(name: str) -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(load(name))


def violations(name: str, data: Any) -> list[Violation]:
    """What is wrong with `data`: at most one violation for each value."""
    try:
        if _validator(name).is_valid(data):
            return []
    except ValueError:  # values that Rust cannot hold, such as a lone surrogate
        pass
    from jsonschema import Draft202012Validator

    errors = Draft202012Validator(load(name)).iter_errors(data)
    found = [violation for error in errors for violation in _explain(error)]
    return list({(v.path, v.missing): v for v in reversed(found)}.values())[::-1]


def _explain(error: "ValidationError") -> Iterator[Violation]:
    path: KeyPath = tuple(error.absolute_path)
    expected: Any = error.validator_value
    schema: Any = error.schema
    name = next((f"`{step}`" for step in reversed(path) if isinstance(step, str)), "It")
    if path and isinstance(path[-1], int):
        name = f"Each item of {name}"
    if error.validator == "required":
        given: Any = error.instance
        yield from (Violation(path, f"Add the missing key `{key}`.", key) for key in expected if key not in given)
        return
    if "expected" in schema:  # our own keyword: the rule in a person's words
        want = schema["expected"]
    elif error.validator == "enum":
        want = "one of " + ", ".join(str(option) for option in expected if option not in (None, ""))
    elif error.validator == "type":
        types = [expected] if isinstance(expected, str) else expected
        want = " or ".join(_TYPE_NAMES[type_] for type_ in types if type_ != "null")
    else:
        yield Violation(path, f"{name} is not valid: {shorten(error.message, 120)}.")
        return
    yield Violation(path, f"{name} must be {want}, not {_describe(error.instance)}.")


def _describe(value: Any) -> str:
    if value is None or value == "":
        return "empty"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    text = value if isinstance(value, str) else json.dumps(value)
    return f"`{' '.join(text.split())}`" if len(text) <= 60 else f"{len(text):,} characters"
