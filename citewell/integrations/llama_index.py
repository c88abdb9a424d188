"""A LlamaIndex retriever. It needs the extra: `pip install ".[llama-index]"`."""

from datetime import date

from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, QueryBundle, TextNode

from citewell.domain import Passage, Query
from citewell.integrations.clients import Client

_METADATA = {"document", "title", "section", "page", "effective"}


class CitewellRetriever(BaseRetriever):
    """Each node is one passage, under its own id. A question that no document covers gives no nodes."""

    def __init__(
        self, client: Client, *, limit: int = 5, min_score: float | None = None, as_of: date | None = None
    ) -> None:
        super().__init__()
        self._client = client
        self._limit = limit
        self._min_score = min_score
        self._as_of = as_of

    def _retrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        return [_node(passage) for passage in self._client.search(self._query(query_bundle))]

    async def _aretrieve(self, query_bundle: QueryBundle) -> list[NodeWithScore]:
        return [_node(passage) for passage in await self._client.asearch(self._query(query_bundle))]

    def _query(self, bundle: QueryBundle) -> Query:
        return Query(query=bundle.query_str, limit=self._limit, min_score=self._min_score, as_of=self._as_of)


def _node(passage: Passage) -> NodeWithScore:
    metadata = passage.model_dump(mode="json", include=_METADATA, exclude_none=True)
    return NodeWithScore(node=TextNode(id_=passage.id, text=passage.text, metadata=metadata), score=passage.score)
