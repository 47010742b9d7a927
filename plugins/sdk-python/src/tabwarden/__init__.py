"""Write Tabwarden tools and hooks in Python.

A tool is a typed function with a docstring, under `@tool`. The `page` module
drives the page as the bundled tools do, and `wit_world.imports` has one module
for each interface of the host.
"""

from . import http, page, store
from ._hooks import Action, Load, Write, after_load, before_action, before_write
from ._host import call_tool, log, progress, settings
from ._reply import Reply, ToolError
from ._run import refuse
from ._tools import tool
from ._tree import Element, Node, Page, Tree, Waited

__all__ = [
    "Action",
    "Element",
    "Load",
    "Node",
    "Page",
    "Reply",
    "ToolError",
    "Tree",
    "Waited",
    "Write",
    "after_load",
    "before_action",
    "before_write",
    "call_tool",
    "http",
    "log",
    "page",
    "progress",
    "refuse",
    "settings",
    "store",
    "tool",
]
