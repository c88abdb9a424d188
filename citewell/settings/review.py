"""Settings of the weekly review."""

from pydantic import Field

from citewell.settings.base import SettingsGroup


class ReviewSettings(SettingsGroup):
    doubtful_score: float = Field(0.7, ge=0, le=1, description="An answer whose best score is lower goes to review.")
    rise_people: int = Field(5, ge=2, description="How many people must ask one thing in a day for it to be a rise.")
    rise_factor: float = Field(3, gt=1, description="How many times the week's daily mean a rise must reach.")
    stale_days: int = Field(730, ge=1, description="`report` calls a cited clause stale when its file is this old.")
