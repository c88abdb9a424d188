"""The types that travel between layers and out through every face."""

from typing import Literal

Kind = Literal["policy", "fault", "manual", "faq", "general"]
