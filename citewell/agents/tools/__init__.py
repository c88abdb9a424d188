"""Typed tools that agents call. Operators add their own through the entry point group `citewell.tools`."""

from citewell.agents.tools.registry import Call, Registry
from citewell.agents.tools.tool import Context, Tool

__all__ = ["Call", "Context", "Registry", "Tool"]
