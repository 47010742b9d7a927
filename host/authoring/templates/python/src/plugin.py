"""The tools of plugin-name."""

from tabwarden import tool
from wit_world.imports import page_read


@tool(needs=["page-read"])
def plugin_name_outline(depth: int = 6) -> str:
    """Lists the title and the headings of the current page.

    Args:
        depth: The deepest heading level to list.
    """
    tree = page_read.read(None, False)
    lines = [f"Outline of {tree.page.title} ({tree.page.url})"]
    for node in tree.nodes:
        level = int(dict(node.attributes).get("level", 2))
        if node.role == "heading" and level <= depth:
            lines.append(f"{'  ' * (level - 1)}- {node.name}")
    return "\n".join(lines)
