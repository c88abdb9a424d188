"""Settings of the audit trail."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class AuditSettings(SettingsGroup):
    retention_days: int | None = Field(None, ge=1, description="Erase records older than this. Absent: keep them.")
