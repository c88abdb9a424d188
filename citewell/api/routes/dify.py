"""The route that Dify calls for external knowledge."""

from fastapi import APIRouter, FastAPI, Request

from citewell.api.browsers import site_of
from citewell.api.compatible import dify
from citewell.api.compatible.dialects import ErrorDialect
from citewell.api.identity import Caller, Kb
from citewell.domain import Value

router = APIRouter(tags=["compatible"])


class Records(Value):
    records: list[dify.Record]


def install(app: FastAPI) -> None:
    app.add_middleware(ErrorDialect, paths=("/dify/retrieval",), translate=dify.error_fields)


@router.post("/dify/retrieval")
def dify_retrieval(request: Request, kb: Kb, caller: Caller, asked: dify.Retrieval | None = None) -> Records:
    """Dify tests a connection with no body or no query, and gets no records."""
    if asked is None or not asked.query:
        return Records(records=[])
    return Records(records=dify.retrieve(kb, asked, reader=caller, site=site_of(request)))
