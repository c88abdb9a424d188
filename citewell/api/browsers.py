"""What keeps a browser safe: its cookies, where its writes come from, and the headers on every reply."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from citewell.errors import ForbiddenError

PAGE_FILES = "/static/"

_SAFE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def site_of(request: Request) -> str:
    """The address at which people open the page, with no slash at its end."""
    return str(request.app.state.kb.settings.public_url or request.base_url).rstrip("/")


def _is_secure(request: Request) -> bool:
    return site_of(request).startswith("https:")


def _claims_https(request: Request) -> bool:
    """What the browser or a proxy that ends TLS says. Anyone can say it, so it only ever adds `Secure`."""
    return any(request.headers.get(name, "").lower().startswith("https") for name in ("origin", "x-forwarded-proto"))


@dataclass(frozen=True, slots=True)
class Cookie:
    """Hidden from scripts. Over HTTPS it is also bound to this host, so that a sibling domain cannot plant it."""

    name: str
    same_site: Literal["strict", "lax"]

    def read(self, request: Request) -> str | None:
        return request.cookies.get(self._name_for(request))

    def write(self, request: Request, response: Response, value: str, *, seconds: int | None = None) -> None:
        name, secure = self._name_for(request), _is_secure(request) or _claims_https(request)
        response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite=self.same_site)

    def clear(self, request: Request, response: Response) -> None:
        self.write(request, response, "", seconds=0)

    def _name_for(self, request: Request) -> str:
        return f"__Host-{self.name}" if _is_secure(request) else self.name


SESSION = Cookie("citewell_session", "strict")


def require_our_own_page(request: Request) -> None:
    """Stops forged writes. Browsers set both headers themselves, and no page's script can."""
    if site := request.headers.get("sec-fetch-site"):
        is_ours = site == "same-origin"
    else:
        host = request.headers.get("origin", "").partition("://")[2]
        is_ours = host in (request.url.netloc, urlsplit(site_of(request)).netloc)
    if not is_ours:
        raise ForbiddenError(
            "This request did not come from citewell's own page.", "Use the page, or send a bearer token."
        )


@dataclass(frozen=True, slots=True)
class SafeHeaders:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_safe_headers(MutableHeaders(scope=message), Request(scope))
            await send(message)

        await self.app(scope, receive, send_safely)


def _add_safe_headers(headers: MutableHeaders, request: Request) -> None:
    for name, value in _SAFE_HEADERS.items():
        headers.setdefault(name, value)
    headers["Cache-Control"] = "no-cache" if request.scope["path"].startswith(PAGE_FILES) else "no-store"
    if _is_secure(request):
        headers["Strict-Transport-Security"] = "max-age=31536000"
