"""Prints the capabilities that the plugin's tools declare, from which its world is made.

The build runs this with an ordinary Python, in the project's folder.
"""

import contextlib
import importlib
import sys

IMPORTS = "wit_world.imports."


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
    imported = {
        name.removeprefix(IMPORTS).replace("_", "-")
        for name in sys.modules
        if name.startswith(IMPORTS)
    }
    for name in sorted(imported - declared - {"host", "types"}):
        sys.exit(
            f'The plugin imports {name}, and no tool declares it. Add needs=["{name}"] to a @tool.'
        )
    print(*sorted(declared))


if __name__ == "__main__":
    main()
