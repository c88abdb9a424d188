"""Settings for tokens and company sign-in."""

from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, HttpUrl, SecretStr, field_validator, model_validator

from citewell.errors import SettingsError
from citewell.settings.base import SettingsGroup

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class SignInSettings(SettingsGroup):
    token_days: int = Field(90, ge=1, description="How long a new token lasts, unless its maker says otherwise.")
    session_hours: float = Field(12, gt=0, le=720, description="How long a sign-in on the web page lasts.")
    public_url: HttpUrl | None = Field(
        None, description="The address at which people open the page. Absent: the one that each request names."
    )
    oidc_issuer: str | None = Field(None, description="The OpenID Connect provider's issuer. Absent: tokens only.")
    oidc_client_id: str | None = Field(None, description="The client id that the provider knows citewell by.")
    oidc_client_secret: SecretStr | None = Field(None, description="That client's secret. Absent: a public client.")
    oidc_audience: str | None = Field(None, description="The `aud` of a bearer JWT. Absent: the client id.")
    oidc_scopes: str = Field("openid profile email", description="The scopes asked for at sign-in.")
    oidc_groups_claim: str = Field("groups", description="The claim that lists groups; a dot steps into an object.")
    oidc_roles: dict[str, str | list[str]] = Field(
        {}, description='JSON from groups to roles, such as {"HR": ["hr"]}; "*" is everyone. Other groups give none.'
    )
    oidc_recheck_minutes: float = Field(
        15, gt=0, le=1_440, description="How long a sign-in keeps its roles before the provider is asked again."
    )
    oidc_jwt_minutes: float = Field(90, gt=0, description="The greatest age of a bearer JWT, whatever its expiry.")

    @field_validator("oidc_issuer")
    @classmethod
    def _cannot_be_impersonated(cls, issuer: str | None) -> str | None:
        if issuer is not None:
            url = urlsplit(issuer)
            if not (url.scheme == "https" or (url.scheme == "http" and url.hostname in _LOOPBACK)):
                raise ValueError("it must begin with https://, unless the provider is on this machine")
        return issuer

    @model_validator(mode="after")
    def _names_both_parties(self) -> Self:
        if (self.oidc_issuer is None) != (self.oidc_client_id is None):
            raise SettingsError(
                "Only one of CITEWELL_OIDC_ISSUER and CITEWELL_OIDC_CLIENT_ID is set.", "Set both, or neither."
            )
        return self
