"""Plain typed functions that agent frameworks take as tools. The signature and docstring are what a model reads."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps

from pydantic_core import to_json

from citewell.domain import Query
from citewell.integrations.clients import Client

_SHOWN = {"id", "document", "title", "section", "page", "effective", "text"}


def search_tool(client: Client, *, limit: int = 5) -> Callable[[str], str]:
    def search_documents(query: str) -> str:
        """Search the company's policies, manuals and fault handbooks, in Chinese or English.

        Gives a JSON list of clauses, best first. Answer only from their text, and name the document and section.
        An empty list means that the documents do not say.

        Args:
            query: A whole question, or keywords such as a fault code.
        """
        passages = client.search(Query(query=query, limit=limit))
        return to_json([passage.model_dump(include=_SHOWN, exclude_none=True) for passage in passages]).decode()

    return search_documents


def async_search_tool(client: Client, *, limit: int = 5) -> Callable[[str], Awaitable[str]]:
    search = search_tool(client, limit=limit)

    @wraps(search)
    async def search_documents(query: str) -> str:
        return await asyncio.to_thread(search, query)

    return search_documents
