"""Runs a compiled model on the processor."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import onnxruntime
from filelock import FileLock
from numpy.typing import NDArray
from tokenizers import Tokenizer

from citewell.retrieval.models import Floats, Input
from citewell.retrieval.models.checkpoint import LONGEST_INPUT, Checkpoint

_COMPILER_VERSION = 2
_MOST_FOR_ONE = 4  # threads


class CompiledModel:
    """Each input runs alone: nothing is padded, and no text's result depends on another's."""

    def __init__(self, checkpoint: Checkpoint, *, cache: Path, pool: Executor, threads: int) -> None:
        graph_file, words_file = _compiled_files(checkpoint, cache)
        self._session = _open_session(graph_file, threads=1)
        self._for_a_lone_text = lru_cache(1)(lambda: _open_session(graph_file, threads=min(threads, _MOST_FOR_ONE)))
        self._words_file = words_file
        self._tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(LONGEST_INPUT)
        self._tokenizer.encode_special_tokens = True  # A "</s>" in a question is text.
        self._pool = pool
        self._at_once = 4 * threads

    def __call__(self, inputs: Sequence[Input]) -> Floats:
        words = np.load(self._words_file, mmap_mode="r")  # Mapped anew, or in time all of it would stay in memory.
        if len(inputs) == 1 and isinstance(inputs[0], str):
            # Sharing a text between cores wastes a little, and pays only where one question waits for its vector.
            return self._run(self._for_a_lone_text(), words, inputs[0])[None]
        run = partial(self._run, self._session, words)
        longest_first = sorted(set(inputs), key=lambda item: -len("".join(item)))
        results: dict[Input, Floats] = {}
        for start in range(0, len(longest_first), self._at_once):  # So that a question never queues behind a sync.
            some = longest_first[start : start + self._at_once]
            results.update(zip(some, self._pool.map(run, some), strict=True))
        return np.array([results[item] for item in inputs], np.float32)

    def _run(self, session: onnxruntime.InferenceSession, words: NDArray[np.float16], item: Input) -> Floats:
        tokens = self._tokenizer.encode(item) if isinstance(item, str) else self._tokenizer.encode(item[0], item[1])
        feed = {"words": words[tokens.ids][None].astype(np.float32), "segments": np.array(tokens.type_ids)}
        row: Floats = session.run(None, feed)[0].ravel()
        return row


def _open_session(graph_file: Path, *, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Waking a thread for each operator costs a sixth of a short text's time; a longer wait would starve others.
    options.add_session_config_entry("session.intra_op.spin_duration_us", "100")
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_mem_pattern = False  # It plans memory anew for each input length.
    return onnxruntime.InferenceSession(
        graph_file,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # The fused kernel is several times slower than its parts.
    )


def _compiled_files(checkpoint: Checkpoint, cache: Path) -> tuple[Path, Path]:
    weights = (checkpoint.folder / "model.safetensors").resolve()
    identity = f"{weights}:{weights.stat().st_size}:{weights.stat().st_mtime_ns}:{_COMPILER_VERSION}"
    folder = cache / hashlib.sha256(identity.encode()).hexdigest()[:16]
    graph_file, words_file = folder / "graph.onnx", folder / "words.npy"
    if not graph_file.exists():
        from citewell.retrieval.models.architectures import compile_checkpoint

        with FileLock(folder / "lock"):
            if not graph_file.exists():
                unfinished = folder / "unfinished.onnx"
                compile_checkpoint(checkpoint, graph_file=unfinished, words_file=words_file)
                unfinished.replace(graph_file)
    return graph_file, words_file
