"""The facade's reads with the reader already fixed, so that no agent can choose whose rights apply."""

import asyncio
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import quote

import httpx2

from citewell.domain import Answer, Passage, Principal, Query, Question, Value
from citewell.errors import UnavailableError, error_from

if TYPE_CHECKING:
    from citewell.knowledge_base import KnowledgeBase


class Client(ABC):
    """Safe to share between threads and event loops."""

    @abstractmethod
    def search(self, query: Query | str) -> list[Passage]: ...

    @abstractmethod
    def ask(self, question: Question | str) -> Answer: ...

    @abstractmethod
    def passage(self, passage_id: str) -> Passage: ...

    async def asearch(self, query: Query | str) -> list[Passage]:
        return await asyncio.to_thread(self.search, query)

    async def aask(self, question: Question | str) -> Answer:
        return await asyncio.to_thread(self.ask, question)

    async def apassage(self, passage_id: str) -> Passage:
        return await asyncio.to_thread(self.passage, passage_id)


class Local(Client):
    """A knowledge base in this process, as one reader sees it."""

    def __init__(self, kb: "KnowledgeBase", *, reader: Principal) -> None:
        self._kb = kb
        self._reader = reader

    def search(self, query: Query | str) -> list[Passage]:
        return self._kb.search(query, reader=self._reader)

    def ask(self, question: Question | str) -> Answer:
        return self._kb.ask(question, reader=self._reader)

    def passage(self, passage_id: str) -> Passage:
        return self._kb.library.passage(passage_id, reader=self._reader)


class Remote(Client):
    """A server, with the rights of a token. It raises the same errors as a local knowledge base."""

    def __init__(self, url: str, token: str, *, timeout: float = 120) -> None:
        self._http = httpx2.Client(base_url=url, headers={"Authorization": f"Bearer {token.strip()}"}, timeout=timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def search(self, query: Query | str) -> list[Passage]:
        reply = self._call("POST", "/v1/search", Query(query=query) if isinstance(query, str) else query)
        return [Passage.model_validate(passage) for passage in reply["passages"]]

    def ask(self, question: Question | str) -> Answer:
        asked = Question(question=question) if isinstance(question, str) else question
        return Answer.model_validate(self._call("POST", "/v1/ask", asked))

    def passage(self, passage_id: str) -> Passage:
        return Passage.model_validate(self._call("GET", f"/v1/passages/{quote(passage_id, safe='')}"))

    def close(self) -> None:
        self._http.close()

    def _call(self, method: str, route: str, body: Value | None = None) -> Any:
        try:
            response = self._http.request(method, route, json=body and body.model_dump(mode="json"))
            if response.is_success:
                return response.json()
            error = error_from(response.json())
        except (httpx2.HTTPError, ValueError, KeyError, TypeError) as failure:
            raise UnavailableError(
                f"No citewell server answered at {self._http.base_url} ({type(failure).__name__}).",
                "Check the address, and that `citewell serve` is running.",
            ) from failure
        if (seconds := response.headers.get("Retry-After", "")).isdecimal():
            error.retry_after = int(seconds)
        raise error
