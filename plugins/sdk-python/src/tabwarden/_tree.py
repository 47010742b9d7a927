"""What finding, reading and waiting return."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

_INLINE_TAGS = {"a", "abbr", "b", "code", "del", "em", "i", "ins", "label", "mark", "s", "small"}
_INLINE_TAGS |= {"span", "strong", "sub", "sup", "time"}


@dataclass(frozen=True)
class Page:
    title: str
    url: str


@dataclass(frozen=True)
class Element:
    """One element, as it was when it was found."""

    ref: str
    """Names it in a target, as in `page.click(ref=element.ref)`."""
    role: str
    """The ARIA role, or `generic`."""
    name: str
    """The accessible name."""
    text: str
    """The start of its visible text. `page.read(ref=element.ref).text` has all of it."""
    tag: str
    visible: bool
    value: str | None
    """What a field holds. Never a password."""
    attributes: dict[str, str]
    """Facts such as `url`, `level` or `checked`. One that is merely true has an empty value."""


@dataclass(frozen=True)
class Waited:
    element: Element | None
    """None after a wait for a URL, or for something to be hidden."""
    page: Page


@dataclass(frozen=True)
class Node:
    """An element, or a run of text, in a tree."""

    role: str
    """The ARIA role, `generic`, `iframe`, or `text` for a run of text."""
    name: str
    """The accessible name, or the text of a run."""
    ref: str | None
    """Every control has one."""
    value: str | None
    attributes: dict[str, str]
    in_view: bool
    children: list["Node"] = field(default_factory=list)

    @property
    def nodes(self) -> list["Node"]:
        """Every node inside it, in document order."""
        return list(_walk(self.children))

    @property
    def text(self) -> str:
        """What it shows, as one line, less what no person can see."""
        return _text([self])

    def find_all(self, *roles: str) -> list["Node"]:
        """The nodes inside it that have one of these roles."""
        return [node for node in _walk(self.children) if node.role in roles]


@dataclass(frozen=True)
class Tree:
    """The page, or a part of it, as a snapshot has it before any folding."""

    title: str
    url: str
    children: list[Node]

    @property
    def nodes(self) -> list[Node]:
        """Every node, in document order."""
        return list(_walk(self.children))

    @property
    def text(self) -> str:
        """What it shows, as one line, less what no person can see."""
        return _text(self.children)

    def find_all(self, *roles: str) -> list[Node]:
        """The nodes that have one of these roles."""
        return [node for node in _walk(self.children) if node.role in roles]


def _walk(roots: Sequence[Node]) -> Iterator[Node]:
    # A page may nest deeper than Python may recurse.
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.children)


def _text(roots: Sequence[Node]) -> str:
    parts: list[str] = []
    waiting = _spaced(roots)[::-1]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            parts.append(item)
        elif item.attributes.get("unseen") == "":
            continue
        elif item.value is None and item.children:
            waiting += reversed(_spaced(item.children))
        else:
            parts.append(item.name if item.value is None else item.value)
    return " ".join("".join(parts).split())


def _spaced(siblings: Sequence[Node]) -> list[Node | str]:
    """With a space around each block, and between two runs of text, which are two lines."""
    items: list[Node | str] = []
    for index, node in enumerate(siblings):
        if node.role == "text":
            items += [" ", node] if index and siblings[index - 1].role == "text" else [node]
        else:
            # Only a detailed tree has tags, and it keeps the spaces around inline markup.
            is_inline = node.attributes.get("tag") in _INLINE_TAGS
            items += [node] if is_inline else [" ", node, " "]
    return items
