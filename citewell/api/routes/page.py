"""The web page. Its files are public and hold no data: all that it shows comes through the other routes."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from citewell.api.browsers import PAGE_FILES

_WEB = Path(__file__).parents[1] / "web"

router = APIRouter(include_in_schema=False)


def install(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain, which no browser runs.
    app.mount(PAGE_FILES.rstrip("/"), StaticFiles(directory=_WEB))


@router.get("/")
def page() -> FileResponse:
    return FileResponse(_WEB / "index.html")
