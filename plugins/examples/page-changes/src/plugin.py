"""Tells what changed on a page since the last visit."""

import hashlib
import json
from datetime import UTC, datetime
from difflib import unified_diff

from tabwarden import Load, ToolError, after_load, page, store, tool

MAX_VALUE_BYTES = 1 << 20
MAX_LISTED = 50
ONE_LINE = {"heading", "paragraph", "row"}


@tool(needs=["page-read", "store"])
def page_changes() -> str:
    """Lists the lines of the current page that were added or removed since the last visit."""
    key, lines = read()
    earlier = store.get(key)
    remember(key, lines)
    if earlier is None:
        return "This is the first visit to this page. It is remembered now."
    changes = compare(earlier["lines"], lines)
    if not changes:
        return f"Nothing has changed since {earlier['time']}."
    listed = [line if len(line) <= 300 else f"{line[:300]}…" for line in changes[:MAX_LISTED]]
    if len(changes) > MAX_LISTED:
        listed.append(f"And {len(changes) - MAX_LISTED} more lines.")
    return "\n".join([f"Changes since {earlier['time']}:", *listed])


@after_load(needs=["store"])
def notice_changes(_: Load) -> str | None:
    """Remembers each new page, and says when a known one has changed."""
    key, lines = read()
    earlier = store.get(key)
    if earlier is None:
        remember(key, lines)
    elif earlier["lines"] != lines:
        # The earlier text stays until the tool has shown the changes.
        return f"This page has changed since {earlier['time']}. page_changes lists how."
    return None


def read() -> tuple[str, list[str]]:
    """The page's key in the store, and its lines. A URL may be longer than a key."""
    tree = page.read()
    lines, waiting = [], tree.children[::-1]
    while waiting:
        node = waiting.pop()
        if node.children and node.role not in ONE_LINE:
            waiting += reversed(node.children)
        elif text := node.text:
            lines.append(text)
    return hashlib.sha256(tree.url.encode()).hexdigest(), lines


def compare(old: list[str], new: list[str]) -> list[str]:
    # A diff starts with two lines of file names.
    diff = list(unified_diff(old, new, n=0))[2:]
    return [f"{line[0]} {line[1:]}" for line in diff if not line.startswith("@@")]


def remember(key: str, lines: list[str]) -> None:
    """When the store is full, the pages that were remembered longest ago make room."""
    visit = {"time": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", "lines": lines}
    if len(json.dumps(visit, ensure_ascii=False).encode()) > MAX_VALUE_BYTES:
        raise ToolError("This page has over 1 MiB of text, which is too much to remember.")
    while True:
        try:
            return store.set(key, visit)
        except store.LimitError:
            others = [other for other in store.keys() if other != key]  # noqa: SIM118
            if not others:
                raise
            for oldest in others[: len(others) // 100 + 1]:
                store.delete(oldest)
