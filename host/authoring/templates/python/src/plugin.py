"""The tools of plugin-name."""

from tabwarden import page, tool


@tool(needs=["page-read"])
def plugin_name_outline(depth: int = 6) -> str:
    """Lists the title and the headings of the current page.

    Args:
        depth: The deepest heading level to list.
    """
    tree = page.read()
    lines = [f"Outline of {tree.title} ({tree.url})"]
    for heading in tree.find_all("heading"):
        level = int(heading.attributes.get("level", 2))
        if level <= depth:
            lines.append(f"{'  ' * (level - 1)}- {heading.name}")
    return "\n".join(lines)
