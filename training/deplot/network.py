"""DePlot in PyTorch, for one chart at a time: frozen, with a low-rank adapter (LoRA) on the decoder."""

import math

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training.deplot.weights import HEADS, LAYERS, WIDTH, fetch

RANK = 8
BUCKETS, FARTHEST = 32, 128


def buckets(distances: Tensor) -> Tensor:
    """T5's relative position buckets: exact when near, then logarithmic."""
    exact = BUCKETS // 2
    far = exact + (torch.log(distances.clamp(min=1) / exact) / math.log(FARTHEST / exact) * exact).long()
    return torch.where(distances < exact, distances, far.clamp(max=BUCKETS - 1))


def split(states: Tensor) -> Tensor:
    return states.view(len(states), HEADS, -1).transpose(0, 1)


class Adapter(nn.Module):
    """The LoRA factors, which are all that is trained. A layer's weights become `weights + scale × up @ down`."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        tuned = [name for name, it in weights.items() if name.startswith("decoder.layer") and it.shape[-1] >= WIDTH]
        self.names = [name for name in sorted(tuned) if weights[name].ndim == 2]
        self.scales = [float(weights[name].square().mean().sqrt()) / RANK**0.5 for name in self.names]
        self.down = nn.ParameterList(torch.randn(RANK, weights[name].shape[1]) for name in self.names)
        self.up = nn.ParameterList(torch.zeros(weights[name].shape[0], RANK) for name in self.names)


class Network:
    def __init__(self) -> None:
        self.weights = {name.removesuffix(".weight"): it for name, it in load_file(fetch("model.safetensors")).items()}
        self.adapter = Adapter(self.weights)
        self.slots = {name: slot for slot, name in enumerate(self.adapter.names)}

    def linear(self, name: str, states: Tensor) -> Tensor:
        result = functional.linear(states, self.weights[name])
        if (slot := self.slots.get(name)) is None:
            return result
        low = functional.linear(states, self.adapter.down[slot])
        return torch.addmm(result, low, self.adapter.up[slot].T, alpha=self.adapter.scales[slot])

    def norm(self, name: str, states: Tensor) -> Tensor:
        return functional.rms_norm(states, (WIDTH,), self.weights[name], 1e-6)

    def mlp(self, name: str, states: Tensor) -> Tensor:
        gate = functional.gelu(self.linear(f"{name}.wi_0", states), approximate="tanh")
        return self.linear(f"{name}.wo", gate * self.linear(f"{name}.wi_1", states))

    def attend(self, name: str, states: Tensor, source: Tensor, bias: Tensor | None = None) -> Tensor:
        key, value = (split(self.linear(f"{name}.{part}", source)) for part in ("key", "value"))
        scores = split(self.linear(f"{name}.query", states)) @ key.mT
        attention = (scores if bias is None else scores + bias).softmax(-1)
        return self.linear(f"{name}.output", (attention @ value).transpose(0, 1).flatten(1))

    @torch.no_grad()
    def encode(self, patches: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        """[patches, 768]. Rows and columns count from 0."""
        stem = "encoder.embeddings"
        states = self.linear(f"{stem}.patch_projection", patches) + self.weights[f"{stem}.patch_projection.bias"]
        states += self.weights[f"{stem}.row_embedder"][rows + 1] + self.weights[f"{stem}.column_embedder"][columns + 1]
        for layer in (f"encoder.encoder.layer.{number}" for number in range(LAYERS)):
            normed = self.norm(f"{layer}.pre_attention_layer_norm", states)
            states += self.attend(f"{layer}.attention", normed, normed)
            states += self.mlp(f"{layer}.mlp", self.norm(f"{layer}.pre_mlp_layer_norm", states))
        return self.norm("encoder.layernorm", states)

    def decode(self, tokens: Tensor, labels: Tensor, encoded: Tensor, focus: Tensor) -> Tensor:
        """The hidden state after each token. Several labels are packed into one sequence, masked from each other.

        `labels` gives each token's label index. `focus`, [labels, patches], is each label's cross-attention bias.
        """
        distances = torch.arange(len(tokens))[:, None] - torch.arange(len(tokens))
        table = self.weights["decoder.layer.0.self_attention.attention.relative_attention_bias"]
        hidden = (distances < 0) | (labels[:, None] != labels)
        bias = table[buckets(distances.clamp(min=0))].permute(2, 0, 1).masked_fill(hidden, -math.inf)
        states = self.weights["decoder.embed_tokens"][tokens]
        for layer in (f"decoder.layer.{number}" for number in range(LAYERS)):
            normed = self.norm(f"{layer}.self_attention.layer_norm", states)
            states = states + self.attend(f"{layer}.self_attention.attention", normed, normed, bias)
            normed = self.norm(f"{layer}.encoder_decoder_attention.layer_norm", states)
            states = states + self.attend(
                f"{layer}.encoder_decoder_attention.attention", normed, encoded, focus[labels]
            )
            states = states + self.mlp(f"{layer}.mlp.DenseReluDense", self.norm(f"{layer}.mlp.layer_norm", states))
        return self.norm("decoder.final_layer_norm", states)
