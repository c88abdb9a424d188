"""Compiles a checkpoint's weights straight into an ONNX graph, so that no torch is needed to export it."""

from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 in which checkpoints come)
import numpy as np
from safetensors.numpy import load_file

from citewell.retrieval.models.checkpoint import LONGEST_INPUT, Checkpoint
from citewell.retrieval.models.graph import Array, Graph


def compile_checkpoint(checkpoint: Checkpoint, *, graph_file: Path, words_file: Path) -> None:
    """The word vectors are most of a model and each text needs few, so they go in a file that can be mapped."""
    family = _ModernBert if checkpoint.config["model_type"] == "modernbert" else _Bert
    network = family(checkpoint)
    graph_file.write_bytes(network.graph.model(network.output()).SerializeToString())
    np.save(words_file, network.tensors[network.word_vectors].astype(np.float16))


class _Network:
    word_vectors: str

    def __init__(self, checkpoint: Checkpoint) -> None:
        stored = load_file(checkpoint.folder / "model.safetensors")
        self.tensors = {name.removeprefix("roberta.").removeprefix("bert."): value for name, value in stored.items()}
        self.checkpoint = checkpoint
        self.config = checkpoint.config
        self.graph = Graph(width=self.config["hidden_size"])

    def output(self) -> str:
        raise NotImplementedError

    def weight(self, name: str) -> Array:
        return self.tensors[f"{name}.weight"].astype(np.float32)

    def attend(self, query: str, key: str, value: str, mask: str = "") -> str:
        heads = self.config["num_attention_heads"]
        return self.graph.op("MultiHeadAttention", query, key, value, "", "", mask, num_heads=heads)

    def reach(self, layer: int) -> int:
        """How many tokens away this layer's attention looks."""
        return LONGEST_INPUT

    def needed_after(self, layer: int) -> int:
        """How many of the leading tokens can still move the result. The others need no more arithmetic."""
        pooled = LONGEST_INPUT if self.checkpoint.pooling == "mean" else 1
        return pooled + sum(map(self.reach, range(layer + 1, self.config["num_hidden_layers"])))

    def pool(self, x: str) -> str:
        return self.graph.op("ReduceMean", x, np.array([1]))


class _Bert(_Network):
    word_vectors = "embeddings.word_embeddings.weight"

    def output(self) -> str:
        op = self.graph.op
        first_position = 0 if self.config["model_type"] == "bert" else self.config["pad_token_id"] + 1
        positions = op("Gather", self.weight("embeddings.position_embeddings")[first_position:], self.graph.positions)
        segments = op("Gather", self.weight("embeddings.token_type_embeddings"), "segments")
        x = self._add_and_norm("words", op("Add", positions, segments), "embeddings")
        for layer in range(self.config["num_hidden_layers"]):
            x = self._layer(x, layer)
        return self._classify(x) if self.checkpoint.is_reranker else self.pool(x)

    def _layer(self, x: str, layer: int) -> str:
        def linear(value: str, name: str) -> str:
            return self.graph.linear(value, *self._affine(f"encoder.layer.{layer}.{name}"))

        key, value = linear(x, "attention.self.key"), linear(x, "attention.self.value")
        x = self.graph.first(x, self.needed_after(layer))
        attended = linear(self.attend(linear(x, "attention.self.query"), key, value), "attention.output.dense")
        x = self._add_and_norm(x, attended, f"encoder.layer.{layer}.attention.output")
        mixed = linear(self.graph.op("Gelu", linear(x, "intermediate.dense")), "output.dense")
        return self._add_and_norm(x, mixed, f"encoder.layer.{layer}.output")

    def _classify(self, x: str) -> str:
        is_bert = self.config["model_type"] == "bert"
        hidden, last = ("pooler.dense", "classifier") if is_bert else ("classifier.dense", "classifier.out_proj")
        x = self.graph.op("Tanh", self.graph.exact_linear(x, *self._affine(hidden)))
        return self.graph.exact_linear(x, *self._affine(last))

    def _add_and_norm(self, x: str, y: str, name: str) -> str:
        total, epsilon = self.graph.op("Add", x, y), self.config["layer_norm_eps"]
        return self.graph.op("LayerNormalization", total, *self._affine(f"{name}.LayerNorm"), epsilon=epsilon)

    def _affine(self, name: str) -> tuple[Array, Array]:
        return self.weight(name), self.tensors[f"{name}.bias"].astype(np.float32)


class _ModernBert(_Network):
    word_vectors = "embeddings.tok_embeddings.weight"

    def output(self) -> str:
        local = self._rotations(self.config["local_rope_theta"]), self._window_mask()
        everywhere = self._rotations(self.config["global_rope_theta"]), ""
        x = self._norm("words", "embeddings.norm")
        for layer in range(self.config["num_hidden_layers"]):
            x = self._layer(x, layer, *(local if self._is_local(layer) else everywhere))
        return self.pool(self._norm(x, "final_norm"))

    def reach(self, layer: int) -> int:
        return int(self.config["local_attention"] // 2) if self._is_local(layer) else LONGEST_INPUT

    def _is_local(self, layer: int) -> bool:
        return bool(layer % self.config["global_attn_every_n_layers"])

    def _layer(self, x: str, layer: int, rotations: list[str], mask: str) -> str:
        graph, op, name = self.graph, self.graph.op, f"layers.{layer}"
        normed = self._norm(x, f"{name}.attn_norm") if layer else x
        given, needed = self.needed_after(layer - 1), self.needed_after(layer)
        sources = graph.first(normed, needed), normed, normed
        query, key, value = map(graph.linear, sources, np.split(self.weight(f"{name}.attn.Wqkv"), 3))
        query, key = (op("RotaryEmbedding", part, np.array([0]), *rotations) for part in (query, key))
        attended = self.attend(
            query, key, value, mask and graph.first(graph.first(mask, needed, axis=2), given, axis=3)
        )
        x = op("Add", graph.first(x, needed), graph.linear(attended, self.weight(f"{name}.attn.Wo")))
        normed = self._norm(x, f"{name}.mlp_norm")
        signal, gate = (graph.linear(normed, part) for part in np.split(self.weight(f"{name}.mlp.Wi"), 2))
        active = op("QuickGelu", signal, alpha=1.0) if self.checkpoint.activation == "silu" else op("Gelu", signal)
        return op("Add", x, graph.linear_by_token(op("Mul", active, gate), self.weight(f"{name}.mlp.Wo")))

    def _norm(self, x: str, name: str) -> str:
        return self.graph.op("LayerNormalization", x, self.weight(name), epsilon=self.config["layer_norm_eps"])

    def _rotations(self, theta: float) -> list[str]:
        head_width = self.config["hidden_size"] // self.config["num_attention_heads"]
        angles = np.outer(np.arange(LONGEST_INPUT), theta ** -(np.arange(0, head_width, 2) / head_width))
        return [self.graph.constant(wave(angles).astype(np.float32)) for wave in (np.cos, np.sin)]

    def _window_mask(self) -> str:
        op, positions = self.graph.op, self.graph.positions
        distances = op("Abs", op("Sub", op("Reshape", positions, np.array([1, 1, -1, 1])), positions))
        too_far = op("Greater", distances, np.array(self.config["local_attention"] // 2))
        return op("Where", too_far, np.array(-1e4, np.float32), np.array(0, np.float32))
