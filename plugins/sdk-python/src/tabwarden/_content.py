"""What the page holds: its tree, its HTML and its pixels."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, Unpack

from wit_world.imports import host, types

from ._interface import Interface
from ._reply import ToolError
from ._target import Target, ref_of
from ._tree import Node, Page, Tree

if TYPE_CHECKING:
    from wit_world.imports import capture, page_read, page_source
else:
    capture, page_read = Interface("capture"), Interface("page-read")
    page_source = Interface("page-source")

Value = TypeVar("Value")

READ_TIMEOUT_MS = 3_000
MAX_HTML_CHARS = 4_000_000


def current() -> Page:
    """The title and the URL."""
    page = _when_ready(page_read.current)
    return Page(page.title, page.url)


def read(*, detailed: bool = False, **target: Unpack[Target]) -> Tree:
    """The page, or a target with what is inside it, as a tree.

    A detailed tree has more attributes, such as `tag` and `field`, and absolute URLs.
    """
    scope = ref_of(target)
    flat = _when_ready(lambda: page_read.read(scope, detailed))
    tree = Tree(flat.page.title, flat.page.url, [])
    # At each depth, the list that a node of that depth joins.
    siblings = [tree.children]
    for each in flat.nodes:
        node = Node(each.role, each.name, each.ref, each.value, dict(each.attributes), each.in_view)
        del siblings[each.depth + 1 :]
        siblings[-1].append(node)
        siblings.append(node.children)
    return tree


def html(**target: Unpack[Target]) -> str:
    """The live HTML of the page or of a target. It needs `page-source`."""
    markup = page_source.html(ref_of(target), MAX_HTML_CHARS)
    if markup.truncated:
        raise ToolError(f"The HTML is over {MAX_HTML_CHARS:,} characters. Ask for a part of it.")
    return markup.html


def screenshot(*, full_page: bool = False, **target: Unpack[Target]) -> bytes:
    """A PNG of the viewport, the full page or a target. It needs `capture`."""
    ref = ref_of(target)
    if ref is None:
        layout = capture.measure()
        region = layout.page if full_page else layout.viewport
    elif full_page:
        raise ToolError("Give a target or `full_page`, not both.")
    else:
        # This scrolls to it.
        capture.bounds(ref)
        region = capture.visible_bounds(ref)
        if min(region.width, region.height) < 1:
            raise ToolError(f"None of the element {ref} shows, so there is no picture of it.")
    return capture.shoot(region, 1.0, capture.Format_Png()).data


def _when_ready(attempt: Callable[[], Value]) -> Value:
    """Waits out a document that is being replaced."""
    deadline = host.elapsed_ms() + READ_TIMEOUT_MS
    must_pause = False
    while True:
        try:
            if must_pause:
                page_read.wait_for_change(200)
            return attempt()
        except ToolError as error:
            if error.kind != types.ErrorKind.NOT_READY or host.elapsed_ms() >= deadline:
                raise
            must_pause = True
