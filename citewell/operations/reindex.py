"""Builds a new index beside the one that is answering, and switches to it in one transaction."""

from contextlib import closing

from citewell.domain import Principal, Value
from citewell.ingest.sync.embedding import Embedding
from citewell.ingest.sync.report import Progress, no_progress
from citewell.knowledge_base import KnowledgeBase
from citewell.retrieval.index import Mark
from citewell.retrieval.index.follower import fill
from citewell.retrieval.index.opening import open_index
from citewell.store.vectors import Vectors, new_epoch


class Reindexed(Value):
    """`embedded` counts the passages that the embedder had not seen."""

    embedder: str
    embedded: int


def reindex(kb: KnowledgeBase, *, by: Principal, progress: Progress = no_progress) -> Reindexed:
    """Uses the embedder that the settings name. Stopped half-way, it changes nothing and keeps the vectors it made."""
    database, epoch = kb.store.database, new_epoch()
    vectors = Vectors(database, kb.settings.embedder)
    with kb.sources.turn():
        # Read first: whatever changes from here on has a later generation, and the new index will catch up with it.
        generation = kb.store.catalogue.snapshot().generation
        texts = dict(vectors.unembedded())
        _embed(kb, vectors, texts, progress)
        with closing(open_index(kb.settings, epoch)) as index:
            fill(index, database, Mark(epoch, generation), embedder=vectors.embedder)
        done = Reindexed(embedder=vectors.embedder, embedded=len(texts))
        with database.write() as connection:
            vectors.adopt(connection, epoch=epoch)
            kb.store.trail.record("reindex", by, done.model_dump(), connection=connection)
    return done


def _embed(kb: KnowledgeBase, vectors: Vectors, texts: dict[int, str], progress: Progress) -> None:
    done = 0.0

    def advance(count: float) -> None:
        nonlocal done
        done += count
        progress(round(done), len(texts))

    with Embedding(kb.models, vectors, advance) as embedding:
        embedding.add(texts.items(), weight=len(texts))
