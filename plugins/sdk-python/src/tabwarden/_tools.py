"""From decorated functions to the `tools` export."""

import json
from collections.abc import Callable, Sequence
from typing import Never, TypeVar

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports.tools import Tool
from wit_world.imports import types

from ._capabilities import Capability
from ._declare import check_options, declaring
from ._reply import Reply
from ._run import run
from ._schema import read_docstring, schema_of

Function = TypeVar("Function", bound=Callable[..., object])

_registered: dict[str, tuple[Tool, Callable[..., object]]] = {}


def tool(
    *bare: Never, needs: Sequence[Capability] = (), may_use: Sequence[Capability] = ()
) -> Callable[[Function], Function]:
    """Makes a function a tool, with the function's name, annotations and docstring.

    Args:
        needs: Without these capabilities a call is refused before it starts.
        may_use: Some calls use these. The tool gets no others.
    """
    check_options("tool", bare, needs, may_use)

    def register(function: Function) -> Function:
        name = function.__name__
        description, arguments = read_docstring(function)
        with declaring(function, "tool", _registered):
            if not description:
                raise TypeError(
                    "it needs a docstring, which is the description that the model reads"
                )
            schema = json.dumps(schema_of(function, arguments))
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
        if name not in _registered:
            raise Err(f"This plugin has no tool named {name}.")
        _, function = _registered[name]
        return run("tool", lambda: Reply.of(function(**json.loads(arguments))).blocks)
