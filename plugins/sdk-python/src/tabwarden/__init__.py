"""Write Tabwarden tools in Python.

A tool is a typed function with a docstring, under `@tool`. The `page` module
drives the page as the bundled tools do, and `wit_world.imports` has one module
for each interface of the host.
"""

from . import page
from ._host import call_tool, log, progress, settings
from ._reply import Reply, ToolError
from ._tools import tool

__all__ = ["Reply", "ToolError", "call_tool", "log", "page", "progress", "settings", "tool"]
