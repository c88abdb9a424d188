"""The one facade. The command line, HTTP and MCP are thin faces on it, and programs use it directly."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from citewell.domain import Answer, Passage, Principal, Query, Question
from citewell.library import Library
from citewell.retrieval.index.follower import Follower
from citewell.retrieval.index.opening import is_followed_elsewhere, open_index
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Retriever
from citewell.settings import Settings
from citewell.store.store import Store
from citewell.store.trail import search_settings

if TYPE_CHECKING:
    from citewell.agents.assistant import Assistant
    from citewell.agents.review.weekly import Review
    from citewell.ingest.sources import Sources
    from citewell.ingest.sync.report import SyncReport


class KnowledgeBase:
    """Safe to share between threads. Models and the index load when first needed.

    >>> with KnowledgeBase("data") as kb:
    ...     kb.ingest("corpora")
    ...     answer = kb.ask("How many days of annual leave do I get?", reader=Principal(name="ana"))
    """

    def __init__(self, settings: Settings | Path | str | None = None) -> None:
        """Takes the settings, or just the data folder."""
        self.settings = Settings(data=Path(settings)) if isinstance(settings, Path | str) else settings or Settings()
        self.store = Store(self.settings)
        self.models = Models(self.settings)
        self.follower = Follower(self.store.database, partial(open_index, self.settings))
        self.retriever = Retriever(self.settings, self.store.catalogue, self.follower, self.models)
        self.library = Library(self.store)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def sources(self) -> "Sources":
        from citewell.ingest.sources import Sources

        return Sources(self.settings, self.store, self.models, self._update_index)

    @cached_property
    def assistant(self) -> "Assistant":
        from citewell.agents.assistant import Assistant

        return Assistant(self.settings, self.store, self.retriever, self.models)

    @cached_property
    def review(self) -> "Review":
        from citewell.agents.review.weekly import Review

        return Review(self.settings, self.store, self.retriever)

    def ingest(self, folder: Path | str, *, release: Sequence[str] = ()) -> "SyncReport":
        """Adds, updates and removes documents so that the source matches `folder`."""
        return self.sources.sync(Path(folder), by=Principal.operator(), release=release)

    def search(self, query: Query | str, *, reader: Principal) -> list[Passage]:
        query = Query(query=query) if isinstance(query, str) else query
        hits = self.retriever.search(query, self.retriever.scope(query, reader=reader))
        self.record_search(query, [hit.clause.key for hit in hits], reader=reader)
        return [hit.passage() for hit in hits]

    def record_search(self, query: Query, shown: Sequence[int], *, reader: Principal) -> None:
        """For a face that narrows or sifts the retriever's hits itself."""
        asked = query.model_dump(mode="json", include={"query", "as_of", "min_score", "rerank"})
        made_with = search_settings(self.settings, self.store.catalogue.snapshot().embedder)
        self.store.trail.record("search", reader, asked | {"made_with": made_with}, passage_keys=shown)

    def ask(self, question: Question | str, *, reader: Principal) -> Answer:
        question = Question(question=question) if isinstance(question, str) else question
        return self.assistant_for(reader).ask(question, reader=reader)

    def assistant_for(self, reader: Principal) -> "Assistant":
        """A server that runs a canary has two."""
        return self.assistant

    def warm(self) -> None:
        """Loads now what the first question would wait for."""
        snapshot = self.store.catalogue.snapshot()
        self.models.warm(snapshot.embedder or self.settings.embedder)
        self.follower.catch_up(snapshot)
        self.assistant.warm()

    def close(self) -> None:
        if "assistant" in vars(self):
            self.assistant.close()
        self.models.close()
        self.follower.close()
        self.store.database.close()

    def _update_index(self) -> None:
        if self.follower.is_open or not is_followed_elsewhere(self.settings):
            self.follower.catch_up(self.store.catalogue.snapshot())
