"""Chores that a server repeats while it runs."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

from fastapi import FastAPI

from citewell.knowledge_base import KnowledgeBase

logger = logging.getLogger(__name__)


def every(
    seconds: float, chore: Callable[[KnowledgeBase], object]
) -> Callable[[FastAPI], AbstractAsyncContextManager[None]]:
    """A router's `lifespan` that runs `chore` in a thread, at the start and then after each pause."""

    async def repeat(kb: KnowledgeBase, stopping: asyncio.Event) -> None:
        while not stopping.is_set():
            try:
                await asyncio.to_thread(chore, kb)
            except Exception:
                logger.exception("A background chore failed, and will be tried again.")
            with suppress(TimeoutError):
                await asyncio.wait_for(stopping.wait(), seconds)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        stopping = asyncio.Event()
        task = asyncio.create_task(repeat(app.state.kb, stopping))
        try:
            yield
        finally:
            stopping.set()
            await task

    return lifespan
