"""Checks the settings, the models, the stores and their agreement. Each fault comes with its fix."""

import os
import shutil
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from difflib import get_close_matches
from functools import partial
from pathlib import Path

import httpx2
from sqlalchemy import select

from citewell.domain import Value
from citewell.errors import CitewellError, SettingsError, UnavailableError
from citewell.knowledge_base import KnowledgeBase
from citewell.settings import Settings
from citewell.store import tables
from citewell.store.database import Database, batches
from citewell.store.snapshot import Scope

_LEAST_FREE_BYTES = 2**30
_OF_CLIENTS = {"CITEWELL_TOKEN", "CITEWELL_URL"}


class Check(Value):
    name: str
    ok: bool
    message: str
    fix: str = ""


def examine(settings: Settings) -> list[Check]:
    checks = [_run("settings", _names_of_settings), _run("database", partial(_database, settings))]
    if not checks[-1].ok:
        return checks
    remaining = {"disk": _disk, "models": _models, "embedder": _embedder, "index": _index, "sources": _sources}
    remaining |= {"qdrant": _qdrant} if settings.qdrant_url else {}
    remaining |= {"language model": _language_model} if settings.llm_base_url else {}
    with KnowledgeBase(settings) as kb:
        return checks + [_run(name, partial(check, kb)) for name, check in remaining.items()]


def _run(name: str, check: Callable[[], str]) -> Check:
    try:
        return Check(name=name, ok=True, message=check())
    except CitewellError as fault:
        return Check(name=name, ok=False, message=fault.message, fix=fault.suggestion)


def _names_of_settings() -> str:
    known = {f"CITEWELL_{name.upper()}" for name in Settings.model_fields} | _OF_CLIENTS
    unknown = sorted({name.upper() for name in os.environ if name.upper().startswith("CITEWELL_")} - known)
    if unknown:
        nearest = [get_close_matches(name, known, n=1, cutoff=0)[0] for name in unknown]
        raise SettingsError(f"Not a setting, and so ignored: {', '.join(unknown)}.", f"Try {', '.join(nearest)}.")
    return "All are known and valid."


def _database(settings: Settings) -> str:
    with closing(Database(settings)) as database, database.read() as connection:
        if database.is_sqlite and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise UnavailableError("The database file is damaged.", "Run `citewell restore` into a new data folder.")
        return f"{'SQLite' if database.is_sqlite else 'PostgreSQL'} answers, and its format is current."


def _disk(kb: KnowledgeBase) -> str:
    free = shutil.disk_usage(kb.settings.data).free
    if free < _LEAST_FREE_BYTES:
        raise UnavailableError(f"Only {free // 2**20} MB are free.", f"Make room on the disk of {kb.settings.data}.")
    return f"{free // 2**30} GB are free."


def _models(kb: KnowledgeBase) -> str:
    question, answer, other = "Who signs a contract?", "The director signs each contract.", "Lunch is at noon."
    embedder = kb.settings.embedder
    similarity = kb.models.embed_passages([answer, other], embedder) @ kb.models.embed_queries([question], embedder)[0]
    relevance = kb.models.rerank([(question, answer), (question, other)])
    for setting, (right, wrong) in (("CITEWELL_EMBEDDER", similarity), ("CITEWELL_RERANKER", relevance)):
        if not right > wrong:
            raise SettingsError(f"The model in {setting} cannot tell an answer from other text.", "Name another.")
    return "The embedder and the reranker load, and rank a sample rightly."


def _embedder(kb: KnowledgeBase) -> str:
    in_use = kb.store.catalogue.snapshot().embedder
    if in_use not in (None, kb.settings.embedder):
        raise SettingsError(
            f"The index was built by {in_use}, but the settings name {kb.settings.embedder}.",
            f"Run `citewell reindex` to switch, or set CITEWELL_EMBEDDER={in_use}.",
        )
    return "The settings name the embedder that built the index."


def _index(kb: KnowledgeBase) -> str:
    """Asks the index for each served passage, as a reader of that passage's audience alone."""
    snapshot, passages = kb.store.catalogue.snapshot(), tables.passages.c
    served: defaultdict[int, list[int]] = defaultdict(list)
    with kb.store.database.read() as connection:
        live = select(passages.audience_id, passages.id).where(
            passages.live, passages.generation <= snapshot.generation
        )
        for audience_id, key in connection.execute(live):
            served[audience_id].append(key)
    total, found, any_vector = sum(map(len, served.values())), 0, kb.retriever.embed("index")
    with kb.follower.index(snapshot) as index:
        for audience_id, keys in served.items():
            scope = Scope(frozenset([audience_id]), frozenset(), None, snapshot)
            for batch in batches(keys, 1_000):
                found += len(index.nearest(any_vector, scope, limit=len(batch), among=batch))
    if found < total:
        raise UnavailableError(f"It lacks {total - found:,} of {total:,} passages.", "Run `citewell reindex`.")
    return f"It holds all {total:,} served passages, each under its own audience."


def _sources(kb: KnowledgeBase) -> str:
    sources = kb.sources.known()
    for source in sources:
        _, report = kb.sources.last_sync(source)
        if not Path(source.folder).is_dir():
            raise UnavailableError(
                f"The folder of '{source.name}', {source.folder}, is not here.",
                "Mount it, or run `citewell sources move`.",
            )
        if report.failed or report.held:
            raise UnavailableError(
                f"The last sync of '{source.name}' left {len(report.failed)} failed and {len(report.held)} held.",
                "`citewell sources` gives each reason.",
            )
    return f"{len(sources)} synced, with no file failed or held."


def _qdrant(kb: KnowledgeBase) -> str:
    from citewell.retrieval.index import server

    with server.explaining_failure(), closing(server.connect(kb.settings)) as client:
        version, collections = client.info().version, client.get_collections().collections
    if tuple(map(int, version.split(".")[:2])) < server.OLDEST_VERSION:
        oldest = ".".join(map(str, server.OLDEST_VERSION))
        raise SettingsError(f"Qdrant {version} cannot keep hidden text out of the scores.", f"Upgrade to {oldest}.")
    in_use = server.collection_name(kb.settings, kb.store.catalogue.snapshot().epoch)
    ours = [each.name for each in collections if each.name.rsplit("-", 2)[0] == kb.settings.qdrant_collection]
    if unused := sorted(set(ours) - {in_use}):
        raise SettingsError(
            f"These collections are not in use here: {', '.join(unused)}.",
            "Delete them, unless a reindex is running or another installation has the same CITEWELL_QDRANT_COLLECTION.",
        )
    return f"Qdrant {version} answers."


def _language_model(kb: KnowledgeBase) -> str:
    key = kb.settings.llm_api_key
    headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
    try:
        url = f"{str(kb.settings.llm_base_url).rstrip('/')}/models"
        httpx2.get(url, headers=headers, timeout=kb.settings.llm_timeout).raise_for_status()
    except httpx2.HTTPError as error:
        cause = error.response.status_code if isinstance(error, httpx2.HTTPStatusError) else type(error).__name__
        raise UnavailableError(
            f"Its server did not list its models ({cause}), so answers may be quotes alone.",
            "Check CITEWELL_LLM_BASE_URL, which usually ends in /v1, and CITEWELL_LLM_API_KEY.",
        ) from error
    return "Its server answers."
