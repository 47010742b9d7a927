"""Running a script that plugin.toml lists."""

import json
import posixpath
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._interface import Interface, milliseconds
from ._reply import ToolError, to_json
from ._scripts import SCRIPTS
from ._tree import Element

if TYPE_CHECKING:
    from wit_world.imports import pinned_script
else:
    pinned_script = Interface("pinned-script")


def run(
    script: str,
    args: object = None,
    *,
    libraries: Sequence[str] = (),
    elements: Sequence[Element | str] = (),
    frame: Element | str | None = None,
    is_action: bool = False,
    timeout: int = 10_000,
) -> Any:
    """Runs a script in the page and returns its value. It needs `pinned-script`.

    Args:
        script: A file in the `scripts` of plugin.toml. Its last statement is a function of `args`
            and an array of the `elements`. An element in its value comes back as a ref.
        libraries: More of those files, which run first for the globals that they define.
        frame: The iframe to run in.
        is_action: Whether it changes the page, so that the host waits for what it causes.
        timeout: The milliseconds after which it is stopped.
    """
    if isinstance(libraries, str) or isinstance(elements, str):
        raise ToolError("`libraries` and `elements` take lists.")
    invocation = pinned_script.Invocation(
        _source(script),
        [_source(library) for library in libraries],
        to_json(args),
        [_ref(element) for element in elements],
        None if frame is None else _ref(frame),
        is_action,
        milliseconds(timeout),
    )
    completion = pinned_script.run(invocation).value
    if isinstance(completion, str):
        raise ToolError(f"The script {script} threw {to_json(completion)}.")
    return json.loads(completion.json)


def _source(name: str) -> str:
    for listed, source in SCRIPTS.items():
        if posixpath.normpath(listed) == posixpath.normpath(name):
            return source
    known = f" It lists {', '.join(SCRIPTS)}." if SCRIPTS else ""
    raise ToolError(f"Add {name} to `scripts` in plugin.toml, and build again.{known}")


def _ref(element: Element | str) -> str:
    return element if isinstance(element, str) else element.ref
