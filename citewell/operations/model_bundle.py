"""Fetches the models ahead of time: for this machine, or as a folder to carry to one with no internet."""

import shutil
from contextlib import closing
from pathlib import Path

from citewell.retrieval.models import Models
from citewell.retrieval.models.checkpoint import Checkpoint
from citewell.settings import Settings


def fetch_models(settings: Settings, bundle: Path | None) -> list[str]:
    """Without a `bundle` they are compiled too, which each machine does for itself."""
    names = [settings.embedder, settings.reranker]
    if bundle is None:
        with closing(Models(settings)) as models:
            models.warm(settings.embedder)
        return names
    for name in names:
        if not Path(name).is_dir():  # A model that is named by its folder is carried as that folder.
            _copy_into(bundle, snapshot=Checkpoint.fetch(name).folder)
    return names


def _copy_into(bundle: Path, *, snapshot: Path) -> None:
    """The bundle is laid out as the Hugging Face cache is, less its links, so each model keeps its name."""
    repository = bundle / snapshot.parents[1].name
    shutil.copytree(snapshot, repository / "snapshots" / snapshot.name, dirs_exist_ok=True)
    (repository / "refs").mkdir(exist_ok=True)
    (repository / "refs" / "main").write_text(snapshot.name)
