"""How every group of settings is read."""

from pydantic_settings import BaseSettings, SettingsConfigDict


class SettingsGroup(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CITEWELL_",
        env_ignore_empty=True,
        frozen=True,
        hide_input_in_errors=True,
        defer_build=True,  # Only the whole is ever read, so no group needs a validator of its own.
    )
