"""A model's files on disk, and what they say about it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from huggingface_hub import try_to_load_from_cache

from citewell.errors import SettingsError

LONGEST_INPUT = 512  # tokens

_NEEDED = ("model.safetensors", "config.json", "tokenizer.json")
_ACTIVATIONS = {"bert": {"gelu"}, "xlm-roberta": {"gelu"}, "modernbert": {"gelu", "silu"}}
_PLAIN_MODULES = {"Transformer", "Pooling", "Normalize"}


@dataclass(frozen=True)
class Checkpoint:
    name: str
    folder: Path

    @classmethod
    def fetch(cls, name: str) -> Self:
        """The hub is asked only for a model that is not on disk, so a warm start opens no connection."""
        if Path(name).is_dir():
            return cls(name, Path(name))
        try:
            cached = [path for file in _NEEDED if isinstance(path := try_to_load_from_cache(name, file), str)]
            if len(cached) == len(_NEEDED):
                return cls(name, Path(cached[0]).parent)
            from huggingface_hub import snapshot_download  # Slow to import.

            # The weights come last: once they are in the cache, all else is.
            snapshot_download(name, allow_patterns=["*.json", "*.txt", "*.model"], ignore_patterns="o[np]*/*")
            return cls(name, Path(snapshot_download(name, allow_patterns=list(_NEEDED))))
        except Exception as error:
            raise SettingsError(
                f"The model {name} could not be downloaded ({type(error).__name__}).",
                "Check its name and the connection to huggingface.co, or name a folder that holds it.",
            ) from error

    @cached_property
    def config(self) -> dict[str, Any]:
        return dict(self._json("config.json"))

    @cached_property
    def prompts(self) -> dict[str, str]:
        return dict(dict(self._json("config_sentence_transformers.json")).get("prompts") or {})

    @property
    def is_reranker(self) -> bool:
        return any(name.endswith("ForSequenceClassification") for name in self.config.get("architectures", ()))

    @property
    def activation(self) -> str | None:
        return self.config.get("hidden_act") or self.config.get("hidden_activation")

    @property
    def pooling(self) -> str | None:
        """'cls' or 'mean'; None for any other way of making one vector from a text's tokens."""
        modules = {module["type"].rpartition(".")[2] for module in self._json("modules.json")}
        modes = dict(self._json("1_Pooling/config.json"))
        chosen = [mode for mode, on in modes.items() if mode.startswith("pooling_mode_") and on]
        if modules - _PLAIN_MODULES or len(chosen) != 1:
            return None
        return {"pooling_mode_cls_token": "cls", "pooling_mode_mean_tokens": "mean"}.get(chosen[0])

    @property
    def can_compile(self) -> bool:
        family = self.config.get("model_type", "")
        known_head = family != "modernbert" if self.is_reranker else self.pooling is not None
        return known_head and self.activation in _ACTIVATIONS.get(family, ())

    def _json(self, file: str) -> Any:
        path = self.folder / file
        return json.loads(path.read_bytes()) if path.exists() else ()
