"""The module that componentize-py wraps."""

import contextlib
import importlib

from tabwarden import _hooks, _snapshot
from tabwarden._interface import module_of
from tabwarden._tools import Tools

# Nothing can be loaded after the build. Only the interfaces that are declared exist.
for capability in ("capture", "http", "page-read", "page-source", "pinned-script", "store"):
    with contextlib.suppress(ImportError):
        importlib.import_module(module_of(capability))

_snapshot.fix_process_time()

# Importing the plugin registers its tools and hooks.
with _snapshot.tracking_generators():
    importlib.import_module("plugin")

if _hooks.registered:
    from tabwarden._hooks_export import Hooks

__all__ = ["Hooks", "Tools"]
