"""The HTTP application. Each module in `routes` adds its `router`, and any middleware through `install`."""

import pkgutil
import secrets
from importlib import import_module
from importlib.metadata import version

from fastapi import FastAPI

from citewell.api import routes
from citewell.api.http_errors import ERROR_RESPONSES, handle_errors
from citewell.knowledge_base import KnowledgeBase


def create_app(kb: KnowledgeBase) -> FastAPI:
    # The interactive docs pages are off: they load their scripts from a CDN.
    app = FastAPI(
        title="citewell", version=version("citewell"), docs_url=None, redoc_url=None, responses=ERROR_RESPONSES
    )
    app.state.kb = kb
    app.state.operator_secret = secrets.token_hex(32)
    handle_errors(app)
    for found in pkgutil.iter_modules(routes.__path__):
        module = import_module(f"{routes.__name__}.{found.name}")
        app.include_router(module.router)
        if hasattr(module, "install"):
            module.install(app)
    return app
