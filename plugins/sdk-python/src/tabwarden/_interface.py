"""Interfaces of the host that a plugin has only if it declares them."""

import importlib
import inspect
from typing import Any

from componentize_py_types import Err

from ._reply import ToolError


class Interface:
    """Stands for a module of the bindings, whose functions then raise `ToolError`.

    A component's imports are its request for rights, so the SDK must not import one by itself.
    """

    def __init__(self, capability: str) -> None:
        self._capability = capability

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            module = importlib.import_module(module_of(self._capability))
        except ImportError:
            raise ToolError(undeclared(self._capability)) from None
        member = getattr(module, name)
        if not inspect.isfunction(member):
            return member

        def call(*arguments: object) -> object:
            try:
                return member(*arguments)
            except Err as error:
                failure = ToolError.of(error.value)
            raise failure

        return call


def module_of(capability: str) -> str:
    return f"wit_world.imports.{capability.replace('-', '_')}"


def undeclared(capability: str) -> str:
    return (
        f"The plugin uses {capability}, and no tool or hook declares it. "
        f'Add needs=["{capability}"] to its decorator.'
    )


def milliseconds(timeout: object) -> int:
    """The bindings trap on a number that does not fit."""
    if not isinstance(timeout, int) or not 0 <= timeout < 1 << 32:
        raise ToolError(f"`timeout` is a whole number of milliseconds, not {timeout!r}.")
    return timeout
