"""What every plugin may use, whatever its rights."""

import json
from collections.abc import Mapping
from typing import Literal

from componentize_py_types import Err
from wit_world.imports import host

from ._reply import Reply, ToolError


def call_tool(name: str, arguments: Mapping[str, object] | None = None) -> Reply:
    """Runs another plugin's tool. It gets only the rights that both tools have."""
    given = {key: value for key, value in (arguments or {}).items() if value is not None}
    try:
        return Reply(host.call_tool(name, json.dumps(given)))
    except Err as error:
        failure = ToolError.of(error.value)
    raise failure


def log(message: str, level: Literal["debug", "info", "warning", "error"] = "info") -> None:
    """Writes a line to the server's log."""
    host.log(host.Level[level.upper()], message)


def progress(message: str) -> None:
    """Tells a client that asked for progress how far the call is."""
    host.progress(message)


def settings() -> dict[str, str]:
    """The plugin's `settings` table in the policy, with each value as text."""
    return dict(host.settings())
