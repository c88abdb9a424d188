"""Settings for tokens and company sign-in."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class SignInSettings(SettingsGroup):
    token_days: int = Field(90, ge=1, description="How long a new token lasts, unless its maker says otherwise.")
