"""Targets, and finding them through the tools that the bundled `interact` plugin has for that."""

from collections.abc import Mapping
from typing import Literal, TypedDict, Unpack

from ._host import call_tool
from ._reply import ToolError
from ._tree import Element, Page, Waited


class Locator(TypedDict, total=False):
    """One way to find an element, narrowed by `within` or `nth`."""

    ref: str
    role: str
    name: str
    label: str
    text: str
    placeholder: str
    test_id: str
    css: str
    within: str
    nth: int
    exact: bool


class Target(Locator, total=False):
    """The same, with the milliseconds to wait for it."""

    timeout: int


def find(**target: Unpack[Locator]) -> Element | None:
    """The element that an action would choose now, if any. A tie between several is an error."""
    return _one(target)


def find_all(*, limit: int | None = None, **target: Unpack[Locator]) -> list[Element]:
    """Every match now, in document order. Hidden ones are included, except by role.

    It is an error if there are more than can be returned, unless `limit` asks for fewer.
    """
    found = call_tool("_find", {"limit": limit, **arguments(target)}).json
    count, total = len(found["elements"]), found["total"]
    if count < (total if limit is None else min(total, limit)):
        raise ToolError(
            f"{total} elements match, and only {count} can be returned. "
            "Narrow the target, give a smaller `limit`, or use page.read."
        )
    return [Element(**element) for element in found["elements"]]


def wait_for(
    *,
    url: str | None = None,
    state: Literal["visible", "hidden"] | None = None,
    **target: Unpack[Target],
) -> Waited:
    """Waits for an element or a URL. It is an error if the time runs out."""
    waited = call_tool("_wait", {"url": url, "state": state, **arguments(target)}).json
    element = waited["element"]
    return Waited(Element(**element) if element else None, Page(**waited["page"]))


def ref_of(target: Target) -> str | None:
    """Waits for the one element that a target names. None if it names none."""
    locator = {key: value for key, value in target.items() if key != "timeout"}
    if locator.keys() <= {"ref"}:
        return target.get("ref")
    element = _one(locator)
    if element is None:
        waited = wait_for(**target)
        # A wait takes the first of several, which is an error here.
        element = _one(locator) or waited.element
    return element.ref if element else None


def arguments(target: Mapping[str, object]) -> dict[str, object]:
    return {"testId" if key == "test_id" else key: value for key, value in target.items()}


def _one(target: Mapping[str, object]) -> Element | None:
    found = call_tool("_find", {"one": True, **arguments(target)}).json["elements"]
    return Element(**found[0]) if found else None
