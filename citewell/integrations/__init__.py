"""citewell inside other Python programs and agent frameworks, over a local knowledge base or a remote server."""

from citewell.integrations.clients import Client, Local, Remote
from citewell.integrations.tools import async_search_tool, search_tool

__all__ = ["Client", "Local", "Remote", "async_search_tool", "search_tool"]
