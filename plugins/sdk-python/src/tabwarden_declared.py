"""Prints what the plugin's tools and hooks declare, as JSON, from which its world is made.

The build runs this with an ordinary Python, in the project's folder.
"""

import ast
import contextlib
import importlib
import json
import sys
from pathlib import Path
from types import ModuleType

IMPORTS = "wit_world.imports."


def interface_of(module: str) -> str:
    """The WIT name of a module of the bindings. A Python keyword there ends in an underscore."""
    return module.removeprefix(IMPORTS).rstrip("_").replace("_", "-")


def with_dependencies(interface: str) -> set[str]:
    """An imported interface, and those whose types it uses."""
    modules = (name for name in sys.modules if name.startswith(IMPORTS))
    module = sys.modules[next(name for name in modules if interface_of(name) == interface)]
    used = {
        interface_of(value.__name__)
        for value in vars(module).values()
        if isinstance(value, ModuleType) and value.__name__.startswith(IMPORTS)
    }
    return {interface}.union(*map(with_dependencies, used - {interface}))


def taken_from_sdk() -> set[str]:
    """The names that the project's loaded modules import from the SDK."""
    source = Path("src").resolve()
    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    paths = (Path(file).resolve() for file in files if file.endswith(".py"))
    trees = (ast.parse(path.read_bytes()) for path in paths if path.is_relative_to(source))
    return {
        alias.name
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module == "tabwarden"
        for alias in node.names
    }


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Building a plugin takes Python 3.11 or later, and {sys.executable} is older.")
    sys.path[:0] = ["src", ".tabwarden/bindings"]
    from tabwarden._declare import DeclarationError
    from tabwarden._hooks import registered
    from tabwarden._interface import undeclared
    from tabwarden._tools import Tools

    try:
        with contextlib.redirect_stdout(sys.stderr):
            importlib.import_module("plugin")
    except DeclarationError as error:
        sys.exit(str(error))
    tools, hooks = Tools().describe(), registered.values()
    if not tools and not hooks:
        sys.exit("src/plugin.py has no tool or hook. Put @tool() above a function.")

    declared = {capability for tool in tools for capability in (*tool.needs, *tool.may_use)}
    declared |= {capability for hook in hooks for capability in hook.needs}
    # These hooks have that capability without asking, and `page` cannot read without the import.
    if any(hook.event != "before_write" for hook in hooks):
        declared.add("page-read")
    imported = {interface_of(name) for name in sys.modules if name.startswith(IMPORTS)}
    allowed = {"host", "types"}.union(declared, *map(with_dependencies, declared & imported))
    for name in sorted((imported | (taken_from_sdk() & {"http", "store"})) - allowed):
        sys.exit(undeclared(name))
    print(json.dumps({"capabilities": sorted(declared), "has_hooks": bool(hooks)}))


if __name__ == "__main__":
    main()
