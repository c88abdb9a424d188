"""Writes an ONNX graph one operator at a time, with its matrix products in 8-bit integers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper, numpy_helper

from citewell.retrieval.models.checkpoint import LONGEST_INPUT

Array = NDArray[Any]
Operand = str | Array

_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention", "QuickGelu", "RotaryEmbedding"}
# Seven bits, because processors without VNNI add pairs of products in 16 bits, which full weights overflow.
_LARGEST_WEIGHT = 63
_NEVER_ZERO = np.array(1e-9, np.float32)


class Graph:
    """The input is one unpadded sequence: `words`, its word vectors, and `segments`, its token types."""

    def __init__(self, *, width: int) -> None:
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self._inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "tokens", width]),
            helper.make_tensor_value_info("segments", TensorProto.INT64, ["tokens"]),
        ]
        self.positions = self.op("Range", np.array(0), self.op("Size", "segments"), np.array(1))

    def constant(self, value: Operand) -> str:
        if isinstance(value, str):
            return value
        self._constants.append(numpy_helper.from_array(value, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)

    def op(self, operator: str, *operands: Operand, **attributes: float) -> str:
        output = f"value{len(self._nodes)}"
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else None
        inputs = [self.constant(operand) for operand in operands]
        self._nodes.append(helper.make_node(operator, inputs, [output], None, None, domain, None, **attributes))
        return output

    def first(self, x: str, tokens: int, *, axis: int = 1) -> str:
        return x if tokens >= LONGEST_INPUT else self.op("Slice", x, *np.array([[0], [tokens], [axis]]))

    def exact_linear(self, x: str, weight: Array, bias: Array) -> str:
        return self.op("Add", self.op("MatMul", x, weight.T), bias)

    def linear(self, x: str, weight: Array, bias: Operand = "") -> str:
        scales = np.abs(weight).max(axis=1) / _LARGEST_WEIGHT + _NEVER_ZERO
        integers = np.round(weight / scales[:, None]).astype(np.int8)
        return self.op("DynamicQuantizeMatMul", x, integers.T, scales.astype(np.float32), "", bias)

    def linear_by_token(self, x: str, weight: Array) -> str:
        """Scales each token apart, for inputs where a few tokens are so large that the rest would round to zero."""
        peaks = self.op("Add", self.op("ReduceMax", self.op("Abs", x), np.array([-1])), _NEVER_ZERO)
        return self.op("Mul", self.linear(self.op("Div", x, peaks), weight), peaks)

    def model(self, output: str) -> ModelProto:
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", self._inputs, outputs, self._constants)
        operator_sets = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        return helper.make_model(graph, opset_imports=operator_sets, ir_version=9)
