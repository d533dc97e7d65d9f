"""An operation's parameters, as front ends see them, and how their answers become an operation."""

import textwrap
from collections import ChainMap
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from zeref_core.base import spelling
from zeref_core.base.errors import Refusal
from zeref_core.base.text import encodable
from zeref_core.formats import escape
from zeref_core.operations.base import Choice, Operation, Param, Question, Unanswered
from zeref_core.operations.redactions import Redaction
from zeref_core.privacy import redactor
from zeref_core.project.snapshot import Snapshot

_LONGEST_ECHO = 40
_TITLES = ("title", "class")  # the parameters that say what the others are about


class BadUsage(Exception):
    """The arguments do not fit the operation."""


class ParameterKind(StrEnum):
    TEXT = auto()
    FLAG = auto()
    LIST = auto()


class Parameter(NamedTuple):
    name: str  # the long flag, and the key in an LSP command's argument
    attribute: str
    param: Param
    kind: ParameterKind
    choices: tuple[str, ...]
    required: bool
    default: Any


class Bound(NamedTuple):
    operation: Operation
    redactions: list[Redaction]


def summary(operation: type[Operation]) -> str:
    return description(operation).partition("\n")[0]


def description(operation: type[Operation]) -> str:
    first, _, rest = (operation.__doc__ or "").partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".strip()


@cache
def of(operation: type[Operation]) -> dict[str, Parameter]:
    """Fields may be `str`, a `Literal` of strings, `bool`, or a tuple of either; and may allow None."""
    found = {}
    annotations = ChainMap(*(getattr(each, "__annotations__", {}) for each in operation.__mro__))
    for attribute, annotation in annotations.items():
        if get_origin(annotation) is not Annotated:
            continue
        type_, param = get_args(annotation)
        if get_origin(type_) in (Union, UnionType):
            type_ = next(option for option in get_args(type_) if option is not NoneType)
        is_list = get_origin(type_) is tuple
        item = get_args(type_)[0] if is_list else type_
        name = attribute.rstrip("_").replace("_", "-")
        single = ParameterKind.FLAG if item is bool else ParameterKind.TEXT
        kind = ParameterKind.LIST if is_list else single
        required, default = not hasattr(operation, attribute), getattr(operation, attribute, None)
        found[name] = Parameter(name, attribute, param, kind, get_args(item), required, default)
    return found


def question(operation: type[Operation], snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Question:
    parameter = of(operation)[name]
    choices = tuple(operation.choices(snapshot, name, answers)) or tuple(map(Choice, parameter.choices))
    return Question(name, parameter.param.ask or parameter.param.help, choices, parameter.kind is ParameterKind.FLAG)


def bind(operation: type[Operation], snapshot: Snapshot, arguments: Mapping[str, Any]) -> Bound:
    """The operation with these answers, filtered. Raises BadUsage, Refusal or Unanswered."""
    parameters = of(operation)
    answers = {key.replace("_", "-"): value for key, value in arguments.items() if value is not None}
    if unknown := sorted(answers.keys() - parameters.keys()):
        raise BadUsage(f"Unknown argument `{unknown[0]}`. Known: {', '.join(parameters) or 'none'}.")
    values = {name: _value(snapshot, parameters[name], answer) for name, answer in answers.items()}
    if missing := [name for name, parameter in parameters.items() if parameter.required and name not in answers]:
        questions = [question(operation, snapshot, name, answers) for name in missing]
        raise Unanswered(*questions, context=operation.context(snapshot, values))
    title = next((values[name] for name in _TITLES if isinstance(values.get(name), str)), "")
    fields, redactions = {}, []
    for name, value in values.items():
        parameter = parameters[name]
        fields[parameter.attribute], removed = _filtered(snapshot, parameter, value, "" if name in _TITLES else title)
        redactions += [Redaction(name, redact_class) for redact_class in sorted(removed)]
    return Bound(operation(**fields), redactions)


def _filtered(snapshot: Snapshot, parameter: Parameter, value: Any, title: str) -> tuple[Any, set[str]]:
    """Redacting first means that no later cut or escape can hide a secret from the filter."""
    param = parameter.param
    if parameter.kind is ParameterKind.FLAG or parameter.choices or param.piped or param.verbatim or param.path:
        return value, set()
    texts, classes = [], set()
    for given in value if parameter.kind is ParameterKind.LIST else [value]:
        field = parameter.name.replace("-", " ")
        text, removed = redactor.for_workspace(snapshot).redact_field(encodable(given), field, title)
        texts.append(text.strip())
        classes |= removed
    return tuple(texts) if parameter.kind is ParameterKind.LIST else texts[0], classes


def _value(snapshot: Snapshot, parameter: Parameter, value: Any) -> Any:
    if parameter.kind is ParameterKind.FLAG:
        if not isinstance(value, bool):
            raise BadUsage(f"`{parameter.name}` must be true or false.")
        return value
    if parameter.kind is ParameterKind.LIST:
        items = value if isinstance(value, list | tuple) else [value]
        if parameter.choices and all(isinstance(item, str) for item in items):
            items = " ".join(items).replace(",", " ").split()
        return tuple(_text(snapshot, parameter, item) for item in items)
    return _text(snapshot, parameter, value)


def _text(snapshot: Snapshot, parameter: Parameter, value: Any) -> str:
    if type(value) is int and parameter.param.number:
        return str(value)
    if not isinstance(value, str):
        raise BadUsage(f"`{parameter.name}` must be text.")
    if parameter.choices:
        choice = next((each for each in parameter.choices if spelling.folded(each) == spelling.folded(value)), None)
        if choice is None:
            given = redactor.for_workspace(snapshot).redact(value)[:_LONGEST_ECHO]
            raise BadUsage(f"`{parameter.name}` must be one of {', '.join(parameter.choices)}, not `{given}`.")
        return choice
    if parameter.required and not parameter.param.piped and not escape.inline(value):
        raise Refusal(f"The {parameter.name} is empty. {parameter.param.ask or parameter.param.help}")
    return value
