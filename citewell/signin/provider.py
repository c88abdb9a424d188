"""The company's OpenID Connect provider, spoken to through Authlib."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client
from authlib.oauth2.claims import ClaimsOption, JWTClaims

from citewell.errors import UnauthenticatedError, UnavailableError
from citewell.settings import Settings
from citewell.signin.claims import groups_in, user_in
from citewell.store.users import User

_CLOCK_SKEW_SECONDS = 30
_PATIENCE_SECONDS = 10
_KEYS_KEPT_SECONDS = 3_600


class _Client(OAuth2Mixin[httpx2.Response], OpenIDMixin, BaseApp[httpx2.Response]):
    client_cls = OAuth2Client


@dataclass(frozen=True, slots=True)
class Grant:
    user: User
    refresh_token: str | None


class Provider:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client_for_period = lru_cache(maxsize=1)(lambda _: _connect(settings))

    def begin(self, redirect_uri: str) -> dict[str, str]:
        """The `url` to send the browser to, and the `state`, `nonce` and `code_verifier` that it must bring back."""
        with self._client() as client:
            return client.create_authorization_url(redirect_uri)

    def finish(self, code: str, redirect_uri: str, *, nonce: str, code_verifier: str) -> Grant:
        with self._client() as client:
            reply = client.fetch_access_token(redirect_uri, code=code, code_verifier=code_verifier)
            claims = client.parse_id_token(reply, nonce, leeway=_CLOCK_SKEW_SECONDS)
            if claims is None:
                raise UnauthenticatedError("The provider sent no ID token.", "CITEWELL_OIDC_SCOPES must hold `openid`.")
            return self._grant(client, reply, claims)

    def refresh(self, refresh_token: str) -> Grant:
        with self._client() as client:
            reply = client.fetch_access_token(grant_type="refresh_token", refresh_token=refresh_token)
            claims = client.parse_id_token(reply, None, leeway=_CLOCK_SKEW_SECONDS)
            return self._grant(client, {"refresh_token": refresh_token, **reply}, claims or {})

    def bearer_of(self, jwt: str) -> User:
        settings = self._settings
        oldest = time.time() - 60 * settings.oidc_jwt_minutes
        expected: dict[str, ClaimsOption] = {
            "iss": {"essential": True},
            "sub": {"essential": True},
            "exp": {"essential": True},
            "aud": {"essential": True, "value": str(settings.oidc_audience or settings.oidc_client_id)},
            "iat": {"essential": True, "validate": lambda _, issued: issued >= oldest},
        }
        with self._client() as client:
            claims = client.parse_id_token({"id_token": jwt}, None, expected, JWTClaims, _CLOCK_SKEW_SECONDS)
        return user_in(claims or {}, settings)

    def _grant(self, client: _Client, reply: Mapping[str, Any], claims: Mapping[str, Any]) -> Grant:
        """Some providers tell the groups only when asked, and some send no ID token with a refresh."""
        lacks_groups = groups_in(claims, self._settings.oidc_groups_claim) is None
        if lacks_groups and "userinfo_endpoint" in client.server_metadata:
            claims = {**client.userinfo(token={**reply, "userinfo": claims}), **claims}
        if "sub" not in claims:
            raise UnauthenticatedError("The provider did not say who you are.", "Sign in again.")
        return Grant(user_in(claims, self._settings), reply.get("refresh_token"))

    @contextmanager
    def _client(self) -> Iterator[_Client]:
        """A new client every hour, so that a key which the provider has withdrawn stops counting."""
        client = self._client_for_period(time.monotonic() // _KEYS_KEPT_SECONDS)
        try:
            client.fetch_jwk_set()
        except (httpx2.HTTPError, AuthlibBaseError, ValueError) as error:
            raise _unavailable(error) from error
        try:
            yield client
        except httpx2.HTTPError as error:
            raise _unavailable(error) from error
        except (AuthlibBaseError, ValueError) as error:
            raise UnauthenticatedError(f"The company sign-in was refused ({error}).", "Sign in again.") from error


def _connect(settings: Settings) -> _Client:
    secret = settings.oidc_client_secret
    return _Client(
        FrameworkIntegration("company"),
        client_id=settings.oidc_client_id,
        client_secret=secret and secret.get_secret_value(),
        issuer=settings.oidc_issuer,
        server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": settings.oidc_scopes, "code_challenge_method": "S256", "timeout": _PATIENCE_SECONDS},
    )


def _unavailable(error: Exception) -> UnavailableError:
    return UnavailableError(
        f"The company's sign-in provider could not be used ({error}).",
        "Try again soon. The operator should check that CITEWELL_OIDC_ISSUER is exactly the provider's issuer.",
    )
