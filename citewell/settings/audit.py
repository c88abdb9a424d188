"""Settings of the audit trail."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class AuditSettings(SettingsGroup):
    retention_days: int | None = Field(
        None,
        ge=1,
        le=36_500,
        description="A server erases older events, facts and closed tickets once a day. Absent: they are kept.",
    )
