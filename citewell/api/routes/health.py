"""Whether the server can answer."""

from fastapi import APIRouter

from citewell.api.identity import Kb

router = APIRouter(tags=["operating"])


@router.get("/healthz")
def health(kb: Kb) -> dict[str, str]:
    kb.store.catalogue.snapshot()
    return {"status": "ok"}
