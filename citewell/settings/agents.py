"""Settings of the agents and the optional language model."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class AgentSettings(SettingsGroup):
    llm_base_url: str | None = Field(None, description="An OpenAI-compatible server. Absent: answers are extractive.")
