"""Prints the capabilities that the plugin's tools declare, from which its world is made.

The build runs this with an ordinary Python, in the project's folder.
"""

import contextlib
import importlib
import sys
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


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Building a plugin takes Python 3.11 or later, and {sys.executable} is older.")
    sys.path[:0] = ["src", ".tabwarden/bindings"]
    from tabwarden._tools import DeclarationError, Tools

    try:
        with contextlib.redirect_stdout(sys.stderr):
            importlib.import_module("plugin")
    except DeclarationError as error:
        sys.exit(str(error))
    tools = Tools().describe()
    if not tools:
        sys.exit("src/plugin.py has no tool. Put @tool() above a function.")

    declared = {capability for tool in tools for capability in (*tool.needs, *tool.may_use)}
    imported = {interface_of(name) for name in sys.modules if name.startswith(IMPORTS)}
    allowed = {"host", "types"}.union(*map(with_dependencies, declared & imported))
    for name in sorted(imported - allowed):
        sys.exit(
            f'The plugin imports {name}, and no tool declares it. Add needs=["{name}"] to a @tool.'
        )
    print(*sorted(declared))


if __name__ == "__main__":
    main()
