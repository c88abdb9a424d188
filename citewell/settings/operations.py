"""Settings for running the server under load and watching it."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class OperationSettings(SettingsGroup):
    log_level: str = Field("INFO", description="The least severe level that the server logs.")
