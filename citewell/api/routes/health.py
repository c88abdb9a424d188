"""Whether the server can answer, and the chore that keeps it ready to."""

from fastapi import APIRouter

from citewell.api.background import every
from citewell.api.http_errors import Problem
from citewell.api.identity import Kb
from citewell.knowledge_base import KnowledgeBase


def _keep_up(kb: KnowledgeBase) -> None:
    """Takes in another process's sync, or mends a lost index, before a question has to wait for it."""
    snapshot = kb.store.catalogue.snapshot()
    if kb.follower.is_open:
        kb.follower.catch_up(snapshot)
        kb.follower.discard_superseded()


router = APIRouter(tags=["operating"], lifespan=every(1, _keep_up))


@router.get("/healthz", responses={503: {"model": Problem}})
def health(kb: Kb) -> dict[str, str]:
    """503 while the database or the index is out of reach."""
    _keep_up(kb)
    return {"status": "ok"}
