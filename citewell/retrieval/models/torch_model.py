"""Runs any sentence-transformers model, on a GPU when there is one."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from citewell.retrieval.models import Floats, Input
from citewell.retrieval.models.checkpoint import LONGEST_INPUT, Checkpoint


class TorchModel:
    def __init__(self, checkpoint: Checkpoint) -> None:
        folder = str(checkpoint.folder)
        options: dict[str, Any] = {"local_files_only": True, "model_kwargs": {"dtype": torch.float32}}
        self._run: Any
        if checkpoint.is_reranker:
            logits = torch.nn.Identity()
            self._run = CrossEncoder(folder, max_length=LONGEST_INPUT, activation_fn=logits, **options).predict
        else:
            embedder = SentenceTransformer(folder, **options)
            embedder.max_seq_length = min(embedder.max_seq_length or LONGEST_INPUT, LONGEST_INPUT)
            embedder.default_prompt_name = None  # `Models` adds the prompt, for both runtimes.
            self._run = embedder.encode
        self._lock = Lock()  # Its tokenizer cannot be shared between threads.

    def __call__(self, inputs: Sequence[Input]) -> Floats:
        with self._lock:
            return np.asarray(self._run(list(inputs), show_progress_bar=False), np.float32)
