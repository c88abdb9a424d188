"""Checks credentials, and opens, renews and ends sessions."""

import base64
import hmac
import secrets
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from cryptography.fernet import Fernet

from citewell.domain import Principal
from citewell.errors import NotFoundError, UnauthenticatedError
from citewell.settings import Settings
from citewell.store.sessions import Session, Sessions
from citewell.store.store import Store
from citewell.store.trail import digest_of
from citewell.store.users import account_disabled

if TYPE_CHECKING:
    from citewell.signin.provider import Grant, Provider

_POLL_SECONDS = 0.05


class SignIn:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        self._sessions = Sessions(store.database)

    @cached_property
    def provider(self) -> "Provider":
        if self._settings.oidc_issuer is None:
            raise NotFoundError("Company sign-in is not set up.", "Sign in with a token, or see docs/sign-in.md.")
        from citewell.signin.provider import Provider

        return Provider(self._settings)

    def bearer_of(self, credential: str) -> Principal:
        """Takes one of our tokens, or a JWT from the company's provider."""
        if self._settings.oidc_issuer and credential.count(".") == 2:
            return self._store.users.admit(self.provider.bearer_of(credential))
        return self._store.tokens.holder(credential)

    def open_with_token(self, token: str) -> str:
        """Returns the secret for the browser to keep."""
        holder = self._store.tokens.holder(token)
        return self._open(_new_secret(), holder, replace(self._new_session(holder), token_digest=digest_of(token)))

    def open_with_grant(self, grant: "Grant") -> str:
        holder, secret = self._store.users.admit(grant.user), _new_secret()
        return self._open(secret, holder, self._vouched_for(self._new_session(holder), grant, secret))

    def session_holder(self, secret: str) -> Principal:
        session = self._up_to_date(secret)
        if session.token_digest:
            return self._store.tokens.holder_by_digest(session.token_digest)
        user = self._store.users.get(session.name)
        if user is None or user.disabled:
            self.end(secret)
            raise account_disabled()
        return Principal(name=session.name, roles=frozenset(session.roles))

    def end(self, secret: str) -> None:
        self._sessions.end(secret)

    def _new_session(self, holder: Principal) -> Session:
        return Session(holder.name, datetime.now(UTC) + timedelta(hours=self._settings.session_hours))

    def _open(self, secret: str, holder: Principal, session: Session) -> str:
        self._sessions.add(secret, session)
        self._store.trail.record("sign_in", holder, {"with": "token" if session.token_digest else "oidc"})
        return secret

    def _up_to_date(self, secret: str) -> Session:
        """While one request asks the provider the others wait, so that none runs on roles that are too old."""
        while (session := self._sessions.get(secret)).is_due:
            if self._sessions.claim(secret, session):
                try:
                    session = self._rechecked(session, secret)
                except UnauthenticatedError:
                    self.end(secret)
                    raise
                finally:
                    self._sessions.save(secret, session)
                break
            time.sleep(_POLL_SECONDS)
        return session

    def _rechecked(self, session: Session, secret: str) -> Session:
        if session.sealed_refresh_token and self._settings.oidc_issuer:
            grant = self.provider.refresh(_seal(secret).decrypt(session.sealed_refresh_token).decode())
            if self._store.users.admit(grant.user).name == session.name:
                return self._vouched_for(session, grant, secret)
        raise UnauthenticatedError("Your session has ended.", "Sign in again.")

    def _vouched_for(self, session: Session, grant: "Grant", secret: str) -> Session:
        return replace(
            session,
            roles=grant.user.roles,
            recheck_at=datetime.now(UTC) + timedelta(minutes=self._settings.oidc_recheck_minutes),
            sealed_refresh_token=grant.refresh_token and _seal(secret).encrypt(grant.refresh_token.encode()).decode(),
        )


def _new_secret() -> str:
    return secrets.token_urlsafe(32)


def _seal(secret: str) -> Fernet:
    """The key comes from the browser's secret, so a copy of the database yields no refresh token."""
    return Fernet(base64.urlsafe_b64encode(hmac.digest(secret.encode(), b"refresh token", "sha256")))
