"""From a function's annotations and docstring to a description and a JSON Schema."""

import inspect
import json
import re
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

Schema = dict[str, Any]

_SIMPLE: dict[object, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
}
_SECTION = re.compile(r"^(Args|Arguments|Returns|Raises|Examples?):[ \t]*$", re.MULTILINE)
_ARGUMENT = re.compile(r"^(\w+)(?: \(.*?\))?:", re.MULTILINE)


def read_docstring(function: Callable[..., object]) -> tuple[str, dict[str, str]]:
    """The text before the first section, and what `Args:` says of each argument."""
    description, *rest = _SECTION.split(inspect.getdoc(function) or "")
    sections = dict(zip(rest[::2], rest[1::2], strict=True))
    listed = inspect.cleandoc(sections.get("Args") or sections.get("Arguments", ""))
    _, *parts = _ARGUMENT.split(listed)
    arguments = {name: _one_line(text) for name, text in zip(parts[::2], parts[1::2], strict=True)}
    return _one_line(description), arguments


def schema_of(function: Callable[..., object], descriptions: dict[str, str]) -> Schema:
    """An argument with no default is required."""
    hints = get_type_hints(function)
    parameters = inspect.signature(function).parameters
    if strays := descriptions.keys() - parameters.keys():
        raise TypeError(
            f"its docstring describes {', '.join(sorted(strays))}, which it does not take"
        )
    properties = {}
    for name, parameter in parameters.items():
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise TypeError(f"{name} must be an ordinary argument, which a caller can name")
        if name not in hints:
            raise TypeError(f"{name} needs a type annotation")
        description = descriptions.get(name, "")
        if parameter.default not in (parameter.empty, None):
            description = f"{description} Default: {json.dumps(parameter.default)}.".strip()
        properties[name] = _of_type(hints[name]) | (
            {"description": description} if description else {}
        )
    return _object(
        properties, [name for name, given in parameters.items() if given.default is given.empty]
    )


def _of_type(annotation: Any) -> Schema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if annotation in (Any, object):
        return {}
    if simple := _SIMPLE.get(origin or annotation):
        return {"type": simple}
    if list in (origin, annotation):
        return {"type": "array", "items": _of_type(arguments[0]) if arguments else {}}
    if origin is Literal and all(isinstance(word, str) for word in arguments):
        return {"type": "string", "enum": list(arguments)}
    if origin in (Union, UnionType) and len(others := set(arguments) - {NoneType}) == 1:
        return _of_type(others.pop())
    if is_typeddict(annotation):
        fields = {name: _of_type(hint) for name, hint in get_type_hints(annotation).items()}
        return _object(fields, [name for name in fields if name in annotation.__required_keys__])
    raise TypeError(
        f"{annotation} has no schema. Use str, int, float, bool, a Literal of strings, "
        "list, dict, a TypedDict, or one of these | None"
    )


def _object(properties: dict[str, Schema], required: list[str]) -> Schema:
    return {"type": "object", "properties": properties} | (
        {"required": required} if required else {}
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())
