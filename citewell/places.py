"""Where the data lives. Apart from the settings, so that a quick command need not load them."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("CITEWELL_DATA") or user_data_path("citewell"))
