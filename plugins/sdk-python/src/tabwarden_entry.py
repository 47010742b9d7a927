"""The module that componentize-py wraps."""

import importlib

from tabwarden._tools import Tools

# Importing the plugin registers its tools.
importlib.import_module("plugin")

__all__ = ["Tools"]
