"""Ask over MCP, then check the quotes that came back. Set CITEWELL_URL and CITEWELL_TOKEN."""

import asyncio
import os

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client


async def main() -> None:
    headers = {"Authorization": f"Bearer {os.environ['CITEWELL_TOKEN']}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60) as http,
        Client(streamable_http_client(f"{os.environ['CITEWELL_URL']}/mcp", http_client=http)) as citewell,
    ):
        answer = await citewell.call_tool("ask", {"question": "How many days a week may I work remotely?"})
        for citation in answer.structured_content["citations"]:
            quoted = {"passage_id": citation["passage_id"], "quote": citation["quote"]}
            check = await citewell.call_tool("verify_quote", quoted)
            print(citation["document"], citation["quote"], check.structured_content["verbatim"])


asyncio.run(main())
