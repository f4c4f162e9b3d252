"""Writes the network as an int8 ONNX graph of onnxruntime's fused operators, and reads it back."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from ...tagging.words import FLAG_COUNT
from .network import EPSILON, Layer, Network, set_weights

_FUSED = "com.microsoft"
# Seven bits, because full int8 weights saturate on x86 processors without VNNI.
_WEIGHT_LIMIT = 63


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = attributes.pop("output", f"n{len(self.nodes)}")
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, states: str, linear: nn.Linear) -> str:
        weights, scales = _quantise(_array(linear.weight), _WEIGHT_LIMIT)
        inputs = states, np.ascontiguousarray(weights.T), scales, "", _array(linear.bias)
        return self.add("DynamicQuantizeMatMul", *inputs, domain=_FUSED)

    def norm(self, states: str, skip: str, norm: nn.LayerNorm) -> str:
        inputs = self.add("Add", states, skip), _array(norm.weight), _array(norm.bias)
        return self.add("LayerNormalization", *inputs, epsilon=EPSILON)

    def layer(self, states: str, layer: Layer, is_last: bool) -> str:
        qkv, width = self.linear(states, layer.qkv), layer.mix.in_features
        parts = [f"{qkv}{part}" for part in "qkv"]
        self.nodes.append(helper.make_node("Split", [qkv], parts, axis=2))
        attended = self.add(
            "MultiHeadAttention", *parts, num_heads=width // layer.head_width, domain=_FUSED
        )
        if is_last:  # only each word's first piece is read from here on
            attended, states = (self.add("Gather", n, "firsts", axis=1) for n in (attended, states))
        states = self.norm(self.linear(attended, layer.mix), states, layer.attention_norm)
        expanded = self.add("Gelu", self.linear(states, layer.expand), domain=_FUSED)
        return self.norm(self.linear(expanded, layer.contract), states, layer.output_norm)


def export(network: Network, path: Path) -> None:
    """The graph reads one window, since dynamic quantisation would make a batch's rows interact."""
    graph = _Graph()
    table, scales = _quantise(_array(network.pieces.weight), 127)
    pieces = graph.add("Cast", graph.add("Gather", table, "ids"), to=TensorProto.FLOAT)
    pieces = graph.add("Mul", pieces, graph.add("Gather", scales[:, None], "ids"))
    length, zero = graph.add("Shape", "ids"), np.zeros(1, np.int64)
    positions = graph.add("Slice", _array(network.positions), zero, length)
    context = graph.add(
        "Add", positions, graph.add("Gather", _array(network.flag_table()), "flags")
    )
    pieces, context = (graph.add("Unsqueeze", each, zero) for each in (pieces, context))
    states = graph.norm(pieces, context, network.norm)
    for layer in network.stack:
        states = graph.layer(states, layer, is_last=layer is network.stack[-1])
    graph.add("Squeeze", states, zero, output="vectors")
    heads = _array(network.heads.weight), _array(network.heads.bias)
    graph.add("Gemm", "vectors", *heads, transB=1, output="scores")

    inputs = [
        helper.make_tensor_value_info(n, TensorProto.INT64, [None])
        for n in ("ids", "flags", "firsts")
    ]
    widths = {"scores": network.heads.out_features, "vectors": network.heads.in_features}
    outputs = [
        helper.make_tensor_value_info(n, TensorProto.FLOAT, [None, w]) for n, w in widths.items()
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    onnx.save(model, path, format="protobuf")


@torch.no_grad()
def restore(network: Network, path: Path) -> Network:
    """Give a network of as many layers the weights of an exported one."""
    graph = onnx.load(path).graph
    constants = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}

    def operands(operator: str) -> list[list[Tensor]]:
        nodes = (node for node in graph.node if node.op_type == operator)
        return [[constants[name] for name in node.input if name in constants] for node in nodes]

    linears = [each for n in network.stack for each in (n.qkv, n.mix, n.expand, n.contract)]
    quantised = operands("DynamicQuantizeMatMul")
    for linear, (weights, scales, bias) in zip(linears, quantised, strict=True):
        set_weights(linear, (weights * scales).T, bias)
    norms = [each for each in network.modules() if isinstance(each, nn.LayerNorm)]
    for norm, weights_and_bias in zip(norms, operands("LayerNormalization"), strict=True):
        set_weights(norm, *weights_and_bias)
    set_weights(network.heads, *operands("Gemm")[0])
    network.positions.copy_(operands("Slice")[0][0])
    network.flags.copy_(operands("Gather")[2][0][1 << torch.arange(FLAG_COUNT)])
    network.untrained = []
    return network


def _quantise(rows: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-8) / limit
    return np.round(rows / scales[:, None]).astype(np.int8), scales.astype(np.float32)


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()
