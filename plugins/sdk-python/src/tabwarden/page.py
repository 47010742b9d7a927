"""The page, through the bundled tools: the same targeting, waiting and page state.

Reading needs `page-read`. Acting needs `input` as well, and `navigate` needs
the `navigate` capability. An action returns a line that says what was done.
"""

from typing import Literal, Unpack

from ._content import current, html, read, screenshot
from ._host import call_tool
from ._pinned import run
from ._target import Locator, Target, arguments, find, find_all, wait_for

__all__ = [
    "Locator",
    "Target",
    "act",
    "click",
    "current",
    "fill",
    "find",
    "find_all",
    "html",
    "navigate",
    "press",
    "read",
    "run",
    "screenshot",
    "select",
    "snapshot",
    "wait",
    "wait_for",
]


def navigate(url: str) -> str:
    """Opens a URL and waits until the document is usable."""
    return call_tool("browser_navigate", {"url": url, "snapshot": "none"}).text


def snapshot(
    *,
    css: str | None = None,
    ref: str | None = None,
    find: str | None = None,
    page: int | None = None,
) -> str:
    """The page state, as the agent reads it."""
    return call_tool("browser_snapshot", {"css": css, "ref": ref, "find": find, "page": page}).text


def wait(
    *,
    url: str | None = None,
    state: Literal["visible", "hidden"] | None = None,
    **target: Unpack[Target],
) -> str:
    """Waits for an element or a URL, and returns the page state."""
    return call_tool("browser_wait", {"url": url, "state": state, **arguments(target)}).text


def act(
    action: str,
    *,
    value: str | None = None,
    values: list[str] | None = None,
    to: str | None = None,
    snapshot: Literal["auto", "full", "none"] = "none",
    **target: Unpack[Target],
) -> str:
    """Any action of `browser_interact`. It waits until the element can take it.

    The host takes a page state as seen by the agent, so none is made unless it is asked for.
    """
    options = {"action": action, "value": value, "values": values, "to": to, "snapshot": snapshot}
    return call_tool("browser_interact", {**options, **arguments(target)}).text


def click(**target: Unpack[Target]) -> str:
    return act("click", **target)


def fill(value: str, **target: Unpack[Target]) -> str:
    """Replaces a field's content. The value may hold `{{secret:NAME}}`."""
    return act("fill", value=value, **target)


def select(option: str, **target: Unpack[Target]) -> str:
    """Selects an option by its label or its value."""
    return act("select", value=option, **target)


def press(key: str, **target: Unpack[Target]) -> str:
    """Presses a key or a chord on the target, or else on what has the focus."""
    return act("press", value=key, **target)
