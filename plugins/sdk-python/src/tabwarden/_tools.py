"""From decorated functions to the `tools` export."""

import inspect
import json
import traceback
from collections.abc import Callable, Sequence
from typing import Never, TypeVar

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports.tools import Tool
from wit_world.imports import types

from ._capabilities import Capability
from ._host import log
from ._reply import Reply, ToolError
from ._schema import read_docstring, schema_of

Function = TypeVar("Function", bound=Callable[..., object])

_registered: dict[str, tuple[Tool, Callable[..., object]]] = {}


class DeclarationError(Exception):
    """A function cannot be a tool as it is written."""


def tool(
    *bare: Never, needs: Sequence[Capability] = (), may_use: Sequence[Capability] = ()
) -> Callable[[Function], Function]:
    """Makes a function a tool, with the function's name, annotations and docstring.

    Args:
        needs: Without these capabilities a call is refused before it starts.
        may_use: Some calls use these. The tool gets no others.
    """
    if bare:
        raise DeclarationError("Write @tool() with parentheses, or @tool(needs=[...]).")

    def register(function: Function) -> Function:
        name = function.__name__
        description, arguments = read_docstring(function)
        try:
            if not description:
                raise TypeError(
                    "it needs a docstring, which is the description that the model reads"
                )
            if inspect.iscoroutinefunction(function):
                raise TypeError(
                    "it is async. Each function of the SDK returns when its work is done"
                )
            if name in _registered:
                raise TypeError("another tool has that name")
            schema = json.dumps(schema_of(function, arguments))
        except TypeError as problem:
            code = inspect.unwrap(function).__code__
            place = f"{code.co_filename}:{code.co_firstlineno}"
            raise DeclarationError(f"{place}: {name} cannot be a tool: {problem}.") from None
        _registered[name] = (
            Tool(name, description, schema, [], list(needs), list(may_use)),
            function,
        )
        return function

    return register


class Tools(exports.Tools):
    """componentize-py finds the export by this class's name."""

    def describe(self) -> list[Tool]:
        return [described for described, _ in _registered.values()]

    def call(self, name: str, arguments: str) -> list[types.Content]:
        # The bindings pass `Err(text)` to the host as the call's error, and trap on anything else.
        if name not in _registered:
            raise Err(f"This plugin has no tool named {name}.")
        _, function = _registered[name]
        try:
            return Reply.of(function(**json.loads(arguments))).blocks
        except ToolError as error:
            message = str(error)
        except Err as error:
            message = str(
                ToolError.of(error.value) if isinstance(error.value, types.Error) else error.value
            )
        except Exception as error:
            frames = traceback.walk_tb(error.__traceback__)
            places = [f"{frame.f_code.co_name}, line {line}" for frame, line in frames][1:]
            message = f"The tool raised {type(error).__name__}: {error}"
            log(f"{message} (in {' > '.join(places)})", "error")
        raise Err(message)
