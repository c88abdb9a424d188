"""Settings of the models and of what counts as found."""

from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path
from pydantic import Field

from citewell.settings.base import SettingsGroup


class RetrievalSettings(SettingsGroup):
    embedder: str = Field(
        "ibm-granite/granite-embedding-97m-multilingual-r2", description="A Hugging Face name or a folder."
    )
    reranker: str = Field("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", description="A Hugging Face name or a folder.")
    model_cache: Path = Field(
        default_factory=lambda: user_cache_path("citewell"),
        description="Where compiled models are kept. Absent: the user's cache, on Linux `~/.cache/citewell`.",
    )
    runtime: Literal["auto", "compiled", "torch"] = Field(
        "auto", description="`auto` takes torch when it is installed and sees a GPU, else the compiled int8 models."
    )
    threads: int | None = Field(None, ge=1, description="Model runs at once. Absent: one for each usable core.")
    min_score: float = Field(0.5, ge=0, le=1, description="The score below which a passage does not answer.")
