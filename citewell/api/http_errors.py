"""Gives every HTTP error the one shape: code, message, suggestion."""

import logging
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from citewell.domain import Value
from citewell.errors import CitewellError, UnauthenticatedError, refusal_for
from citewell.operations.logs import request_id

logger = logging.getLogger(__name__)


class Problem(Value):
    code: str
    message: str
    suggestion: str


# Given as a model, it would be listed under each route's own media type, but an error is JSON on every route.
_AS_JSON = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {status: {"content": _AS_JSON} for status in ("4XX", "5XX")}


def error_response(error: CitewellError) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, UnauthenticatedError) else {}
    if error.retry_after is not None:
        headers["Retry-After"] = str(error.retry_after)
    if error.http_status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        logger.warning("%s", error.message)
    return JSONResponse(error.as_json(), error.http_status, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(CitewellError)
    async def ours(_: Request, error: CitewellError) -> JSONResponse:
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return error_response(refusal_for(error.errors()))

    @app.exception_handler(HTTPException)
    async def of_the_framework(_: Request, error: HTTPException) -> JSONResponse:
        code = HTTPStatus(error.status_code).name.lower()
        problem = Problem(code=code, message=f"{error.detail}.", suggestion="/openapi.json describes every route.")
        return JSONResponse(problem.model_dump(), error.status_code, error.headers)

    @app.exception_handler(Exception)
    async def unforeseen(_: Request, error: Exception) -> JSONResponse:
        return error_response(
            CitewellError("The server failed.", f"Try again; its log has the request {request_id.get()}.")
        )
