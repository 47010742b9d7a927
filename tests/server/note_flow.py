"""Runs the note flow with the official Python client: note_flow.py MCP_URL MODE PAGE_URL NOTE."""

import asyncio
import sys

from mcp import Client


async def main(server, mode, page, note):
    calls = [
        ("browser_navigate", {"url": page}),
        ("browser_interact", {"action": "fill", "label": "Note", "value": note}),
        ("browser_interact", {"action": "press", "label": "Note", "value": "Enter"}),
        ("browser_snapshot", {}),
    ]
    async with Client(server, mode=mode) as client:
        for name, arguments in calls:
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result
        print(client.protocol_version)
        print(result.content[-1].text)


asyncio.run(main(*sys.argv[1:]))
