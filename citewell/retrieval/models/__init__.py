"""The embedder and the reranker, each loaded when first needed."""

import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from threading import Lock
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from citewell.errors import SettingsError
from citewell.retrieval.models.checkpoint import Checkpoint
from citewell.retrieval.models.trimming import trimmed
from citewell.settings import Settings

Floats = NDArray[np.float32]
Input = str | tuple[str, str]


class Model(Protocol):
    def __call__(self, inputs: Sequence[Input]) -> Floats:
        """One row for each input: a text's vector, or the logit that a (query, passage) pair is relevant."""


class Models:
    """Callers name the embedder, because a query must use the one that built the index, whatever the settings say."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._threads = settings.threads or usable_cores()
        self._pool = ThreadPoolExecutor(self._threads, thread_name_prefix="model")
        self._loaded: dict[str, tuple[Checkpoint, Model]] = {}
        self._loading: dict[str, Lock] = {}

    def embed_passages(self, texts: Sequence[str], embedder: str) -> Floats:
        return self._embed(list(map(trimmed, texts)), embedder, prompt="document")

    def embed_queries(self, texts: Sequence[str], embedder: str) -> Floats:
        return self._embed(texts, embedder, prompt="query")

    def rerank(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        _, model = self._load(self._settings.reranker)
        return model([(query, trimmed(text)) for query, text in pairs]).reshape(len(pairs))

    def warm(self, embedder: str) -> None:
        list(self._pool.map(self._load, (embedder, self._settings.reranker)))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _embed(self, texts: Sequence[str], embedder: str, *, prompt: str) -> Floats:
        checkpoint, model = self._load(embedder)
        vectors = model([checkpoint.prompts.get(prompt, "") + text for text in texts])
        unit_vectors: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
        return unit_vectors

    def _load(self, name: str) -> tuple[Checkpoint, Model]:
        with self._loading.setdefault(name, Lock()):
            if name not in self._loaded:
                checkpoint = Checkpoint.fetch(name)
                self._loaded[name] = checkpoint, self._open(checkpoint)
            return self._loaded[name]

    def _open(self, checkpoint: Checkpoint) -> Model:
        runtime = self._settings.runtime
        if checkpoint.can_compile and (runtime == "compiled" or (runtime == "auto" and not _has_gpu())):
            from citewell.retrieval.models.compiled import CompiledModel

            return CompiledModel(checkpoint, cache=self._settings.model_cache, pool=self._pool, threads=self._threads)
        if not find_spec("sentence_transformers"):
            raise SettingsError(
                f"The model {checkpoint.name} needs torch, which is not installed.",
                'Run `pip install ".[torch]"` in the citewell folder.',
            )
        from citewell.retrieval.models.torch_model import TorchModel

        return TorchModel(checkpoint)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _has_gpu() -> bool:
    # The driver is looked for first, because importing torch takes seconds.
    if not (shutil.which("nvidia-smi") and find_spec("sentence_transformers")):
        return False
    import torch

    return bool(torch.cuda.is_available())
