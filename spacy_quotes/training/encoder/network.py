"""The encoder in PyTorch: the lower layers of a BERT, with an embedding for flags and our heads."""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ...tagging.heads import OUTPUT_WIDTH
from ...tagging.words import FLAG_COUNT
from .batches import Inputs

_HEADS = 12  # of attention, in each base model
EPSILON = 1e-12


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], index: int) -> None:
        super().__init__()
        prefix = f"encoder.layer.{index}."
        self.qkv = _linear(
            base, *(f"{prefix}attention.self.{n}" for n in ("query", "key", "value"))
        )
        self.head_width = self.qkv.in_features // _HEADS
        self.mix = _linear(base, f"{prefix}attention.output.dense")
        self.attention_norm = _norm(base, f"{prefix}attention.output.LayerNorm")
        self.expand = _linear(base, f"{prefix}intermediate.dense")
        self.contract = _linear(base, f"{prefix}output.dense")
        self.output_norm = _norm(base, f"{prefix}output.LayerNorm")

    def attend(self, states: Tensor, lengths: list[int]) -> Tensor:
        windows = self.qkv(states).split(lengths)
        attended = torch.cat([_attend(window, self.head_width) for window in windows])
        return self.attention_norm(states + self.mix(attended))

    def feed_forward(self, states: Tensor) -> Tensor:
        return self.output_norm(states + self.contract(functional.gelu(self.expand(states))))


class Network(nn.Module):
    """Reads windows laid end to end, so that no time goes on padding."""

    def __init__(self, weights: Path, layers: int) -> None:
        super().__init__()
        saved = load_file(weights, str(torch.get_default_device()))
        base = {_usual_name(name): tensor for name, tensor in saved.items()}
        # The pieces stay frozen: words that training never sees then still fit the layers above.
        self.pieces = nn.Embedding.from_pretrained(base["embeddings.word_embeddings.weight"])
        self.positions = nn.Parameter(
            base["embeddings.position_embeddings.weight"]
            + base["embeddings.token_type_embeddings.weight"][0]
        )
        width = self.positions.shape[1]
        self.flags = nn.Parameter(0.01 * torch.randn(FLAG_COUNT, width))
        self.norm = _norm(base, "embeddings.LayerNorm")
        self.stack = [Layer(base, index) for index in range(layers)]
        self.layers = nn.ModuleList(self.stack)
        self.heads = nn.Linear(width, OUTPUT_WIDTH)
        self.untrained = [self.flags, *self.heads.parameters()]

    def flag_table(self) -> Tensor:
        """The embedding of every combination of flags."""
        bits = torch.arange(2**FLAG_COUNT)[:, None] >> torch.arange(FLAG_COUNT) & 1
        return bits.float() @ self.flags

    def embed(self, inputs: Inputs) -> Tensor:
        positions = torch.cat([self.positions[:length] for length in inputs.lengths])
        flags = functional.embedding(inputs.flags, self.flag_table())
        return self.norm(self.pieces(inputs.ids) + positions + flags)

    def forward(
        self, inputs: Inputs, dropout: torch.Generator | None = None
    ) -> tuple[Tensor, Tensor]:
        """Each word's scores, and its vector."""
        states = _dropout(self.embed(inputs), dropout)
        for layer in self.stack:
            states = layer.feed_forward(layer.attend(states, inputs.lengths))
        return self.heads(_dropout(states, dropout)[inputs.firsts]), states[inputs.firsts]


def set_weights(module: nn.Linear | nn.LayerNorm, weight: Tensor, bias: Tensor) -> None:
    """They may have another shape than before."""
    module.weight, module.bias = nn.Parameter(weight.contiguous()), nn.Parameter(bias.contiguous())
    if isinstance(module, nn.Linear):
        module.out_features, module.in_features = weight.shape


def _usual_name(name: str) -> str:
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")


def _attend(qkv: Tensor, head_width: int) -> Tensor:
    query, key, value = qkv.view(1, len(qkv), 3, -1, head_width).permute(2, 0, 3, 1, 4)
    attended = functional.scaled_dot_product_attention(query, key, value)
    return attended[0].transpose(0, 1).flatten(1)


def _dropout(states: Tensor, rng: torch.Generator | None, rate: float = 0.1) -> Tensor:
    """With a generator of its own, so that threads do not disturb each other's draws."""
    if rng is None:
        return states
    return states * (torch.rand(states.shape, generator=rng) >= rate) / (1 - rate)


def _linear(base: dict[str, Tensor], *names: str) -> nn.Linear:
    weight, bias = (torch.cat([base[f"{n}.{part}"] for n in names]) for part in ("weight", "bias"))
    linear = nn.Linear(weight.shape[1], weight.shape[0])
    linear.load_state_dict({"weight": weight, "bias": bias})
    return linear


def _norm(base: dict[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(base[f"{name}.weight"]), eps=EPSILON)
    norm.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm
