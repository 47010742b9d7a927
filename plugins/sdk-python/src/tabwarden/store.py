"""The plugin's own JSON values, which outlast sessions and restarts. It needs `store`."""

import json
from typing import TYPE_CHECKING, Any

from wit_world.imports import types

from ._interface import Interface
from ._reply import ToolError, to_json

if TYPE_CHECKING:
    from wit_world.imports import store as _store
else:
    _store = Interface("store")

__all__ = ["LimitError", "delete", "get", "keys", "set"]


class LimitError(ToolError):
    """The store is full, or the key or the value is too long. Nothing was changed."""


def get(key: str, default: object = None) -> Any:
    """The value of a key, or `default` if it has none."""
    text = _store.get(_checked(key))
    if text is None:
        return default
    try:
        return json.loads(text)
    except ValueError:
        raise ToolError(f"The stored value of {key!r} is not JSON. Set or delete it.") from None


def set(key: str, value: object) -> None:
    """Stores anything that a tool can return as JSON. Past a limit it raises `LimitError`."""
    try:
        _store.set(_checked(key), to_json(value))
    except ToolError as error:
        if error.kind != types.ErrorKind.INVALID:
            raise
        raise LimitError(str(error), error.kind) from None


def delete(key: str) -> bool:
    """Returns whether the key was there."""
    return _store.delete(_checked(key))


def keys(prefix: str = "") -> list[str]:
    """The keys that start with `prefix`, the least recently set first."""
    return _store.keys(_checked(prefix))


def _checked(key: object) -> str:
    # The bindings trap on a value of another type.
    if not isinstance(key, str):
        raise ToolError(f"A key of the store is a str, not {type(key).__name__}.")
    return key
