"""Who is calling. It comes from the credential alone."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from citewell.api import running
from citewell.domain import Principal
from citewell.errors import UnauthenticatedError
from citewell.knowledge_base import KnowledgeBase


async def _knowledge_base(request: Request) -> KnowledgeBase:
    kb: KnowledgeBase = request.app.state.kb
    return kb


Kb = Annotated[KnowledgeBase, Depends(_knowledge_base)]


def _caller(
    request: Request,
    kb: Kb,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Principal:
    if bearer is None:
        raise UnauthenticatedError("No token was sent.", "Send the header `Authorization: Bearer TOKEN`.")
    if bearer.credentials.startswith(running.PREFIX):
        return Principal.operator(running.roles_in(bearer.credentials, request.app.state.operator_secret))
    return kb.store.tokens.holder(bearer.credentials)


Caller = Annotated[Principal, Depends(_caller)]
