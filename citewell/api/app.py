"""The HTTP application. Each module in `routes` adds its `router`, and any middleware through `install`."""

import pkgutil
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from importlib.metadata import version

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.types import ASGIApp

from citewell import stages
from citewell.api import routes
from citewell.api.admission import Admission
from citewell.api.background import every
from citewell.api.browsers import SafeHeaders
from citewell.api.http_errors import ERROR_RESPONSES, handle_errors
from citewell.api.observing import Observing
from citewell.knowledge_base import KnowledgeBase
from citewell.operations.canary_serving import KnowledgeBaseWithCanary
from citewell.operations.fair_queue import FairQueue
from citewell.operations.metrics import Metrics
from citewell.operations.rate_limit import RateLimit
from citewell.operations.tracing import Tracing
from citewell.signin.service import SignIn


class _App(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        return SafeHeaders(super().build_middleware_stack())  # Outside all else, so that a crash's reply has them too.


def create_app(kb: KnowledgeBase) -> FastAPI:
    app = _App(
        title="citewell",
        version=version("citewell"),
        responses=ERROR_RESPONSES,
        lifespan=_operating,
        docs_url=None,  # The interactive pages load their scripts from a CDN.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Its own would hold URLs and errors' text.
    )
    state = app.state
    state.kb = kb
    state.sign_in = SignIn(kb.settings, kb.store)
    state.operator_secret = secrets.token_hex(32)
    state.queue = FairQueue(kb.settings)
    state.rate_limit = RateLimit(kb.store.database, per_minute=kb.settings.requests_per_minute)
    state.metrics = Metrics(kb.store.database, state.queue)
    state.tracing = Tracing(kb.settings)
    handle_errors(app)
    for found in pkgutil.iter_modules(routes.__path__):
        module = import_module(f"{routes.__name__}.{found.name}")
        app.include_router(module.router)
        if hasattr(module, "install"):
            module.install(app)
    # Admission is innermost and Observing outermost, so that a refusal is worded, counted and logged as any reply is.
    app.user_middleware.append(Middleware(Admission, state.rate_limit, state.queue, kb.settings.body_megabytes))
    app.add_middleware(Observing, state.metrics, state.tracing)
    return app


@asynccontextmanager
async def _operating(app: FastAPI) -> AsyncIterator[None]:
    state = app.state
    # Each place in the queue gets a thread on top of the usual ones, so a full queue stalls no health check.
    current_default_thread_limiter().total_tokens += state.queue.places
    async with AsyncExitStack() as stack:
        stack.callback(state.tracing.close)
        for listener in (state.metrics.note_stage, state.tracing.note_stage):
            stages.listeners.append(listener)
            stack.callback(stages.listeners.remove, listener)
        chores = [every(1, lambda _: state.rate_limit.share()), every(15, lambda _: state.metrics.read_trail())]
        if isinstance(kb := state.kb, KnowledgeBaseWithCanary):
            chores += [every(2, lambda _: kb.follow_canary()), every(60, lambda _: kb.judge_canary())]
        for chore in chores:
            await stack.enter_async_context(chore(app))
        yield
