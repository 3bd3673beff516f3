"""Writes what the data crate embeds: the graphs with the adapter, the finder, the vocabulary and the prompt."""

import argparse
import json
from pathlib import Path

import torch
from onnx import TensorProto
from transformers.models.pix2struct.image_processing_pix2struct import render_text

from training import fitting
from training.deplot.finder import SIFTED, Finder
from training.deplot.graph import Graph
from training.deplot.network import FARTHEST, Adapter, Network, buckets
from training.deplot.patches import SIDE
from training.deplot.weights import FILES, FONT, HEADS, LAYERS, PROMPT, WIDTH, fetch
from training.export import halved, traced

DEPTH = WIDTH // HEADS


class Layers(Graph):
    """The layers of training/deplot/network.py. The input `strength` is 1 for the adapter, and 0 for stock DePlot."""

    def __init__(self, adapter: Adapter) -> None:
        super().__init__()
        self.adapter = adapter
        self.strength = self.input("strength", [1])

    def linear(self, name: str, states: str) -> str:
        result = self.op("Gemm", states, self.weights(name), transB=1)
        if name not in self.adapter.names:
            return result
        slot = self.adapter.names.index(name)
        low = self.op("Mul", self.op("MatMul", states, self.half(self.adapter.down[slot].T)), self.strength)
        return self.op("Gemm", low, self.half(self.adapter.up[slot].T), result, alpha=self.adapter.scales[slot])

    def norm(self, name: str, states: str) -> str:
        return self.op("SimplifiedLayerNormalization", states, self.weights(name), axis=-1, epsilon=1e-6)

    def mlp(self, name: str, states: str) -> str:
        gate = self.op("FastGelu", self.linear(f"{name}.wi_0", states), domain="com.microsoft")
        return self.linear(f"{name}.wo", self.op("Mul", gate, self.linear(f"{name}.wi_1", states)))

    def heads(self, name: str, states: str) -> str:
        """[heads, tokens, depth]"""
        return self.op("Transpose", self.reshape(self.linear(name, states), -1, HEADS, DEPTH), perm=[1, 0, 2])

    def attend(self, query: str, keys: str, values: str, bias: str = "") -> str:
        scores = self.op("FusedMatMul", query, keys, transB=1, domain="com.microsoft")
        return self.op("MatMul", self.op("Softmax", self.op("Add", scores, bias) if bias else scores), values)

    def look(self, name: str, states: str, keys: str, values: str, bias: str = "") -> str:
        """Attention in which all states share their keys and values."""
        seen = self.attend(self.heads(f"{name}.query", states), keys, values, bias)
        return self.linear(f"{name}.output", self.reshape(self.op("Transpose", seen, perm=[1, 0, 2]), -1, WIDTH))


def encoder(adapter: Adapter) -> bytes:
    """The encoder's graph: patches to hidden states, and to the keys and values of each layer's cross-attention."""
    graph, stem = Layers(adapter), "encoder.embeddings"
    states = graph.linear(f"{stem}.patch_projection", graph.input("patches", ["patches", WIDTH]))
    states = graph.op("Add", states, graph.weights(f"{stem}.patch_projection.bias"))
    for side in ("row", "column"):
        numbers = graph.input(f"{side}s", ["patches"], TensorProto.INT64)
        states = graph.op("Add", states, graph.op("Gather", graph.weights(f"{stem}.{side}_embedder"), numbers))
    for layer in (f"encoder.encoder.layer.{number}" for number in range(LAYERS)):
        normed = graph.norm(f"{layer}.pre_attention_layer_norm", states)
        keys, values = (graph.heads(f"{layer}.attention.{part}", normed) for part in ("key", "value"))
        states = graph.op("Add", states, graph.look(f"{layer}.attention", normed, keys, values))
        normed = graph.norm(f"{layer}.pre_mlp_layer_norm", states)
        states = graph.op("Add", states, graph.mlp(f"{layer}.mlp", normed))
    states = graph.output("encoded", graph.norm("encoder.layernorm", states), ["patches", WIDTH])
    for number in range(LAYERS):
        for part in ("key", "value"):
            seen = graph.heads(f"decoder.layer.{number}.encoder_decoder_attention.attention.{part}", states)
            graph.output(f"seen.{number}.{part}", seen, [HEADS, "patches", DEPTH])
    return graph.serialise()


def decoder(adapter: Adapter) -> bytes:
    """One decoding step for a batch of answers: their last tokens to next-token logits and extended KV caches.

    `going` indexes the previous step's answers that are unfinished. `focus` is each answer's cross-attention bias.
    """
    graph = Layers(adapter)
    tokens, going = (graph.input(name, ["answers"], TensorProto.INT64) for name in ("tokens", "going"))
    focus = graph.input("focus", ["answers", "patches"])
    states = graph.op("Gather", graph.weights("decoder.embed_tokens"), tokens)
    count = graph.op("Gather", graph.op("Shape", "past.0.key"), graph.constant(2))
    distances = graph.op("Min", graph.op("Range", count, *[graph.constant(-1)] * 2), graph.constant(FARTHEST))
    classes = graph.op("Gather", graph.constant(buckets(torch.arange(FARTHEST + 1))), distances)
    table = graph.weights("decoder.layer.0.self_attention.attention.relative_attention_bias")
    bias = graph.reshape(graph.op("Transpose", graph.op("Gather", table, classes)), HEADS, 1, -1)
    for number in range(LAYERS):
        own, cross = (f"decoder.layer.{number}.{kind}_attention" for kind in ("self", "encoder_decoder"))
        normed = graph.norm(f"{own}.layer_norm", states)
        query, key, value = (
            graph.reshape(graph.linear(f"{own}.attention.{part}", normed), -1, HEADS, 1, DEPTH)
            for part in ("query", "key", "value")
        )
        cache = []
        for part, newest in [("key", key), ("value", value)]:
            past = graph.op("Gather", graph.input(f"past.{number}.{part}", ["before", HEADS, "past", DEPTH]), going)
            longer = graph.op("Concat", past, newest, axis=2)
            cache.append(graph.output(f"present.{number}.{part}", longer, ["answers", HEADS, "present", DEPTH]))
        recalled = graph.reshape(graph.attend(query, cache[0], cache[1], bias), -1, WIDTH)
        states = graph.op("Add", states, graph.linear(f"{own}.attention.output", recalled))
        keys, values = (graph.input(f"seen.{number}.{part}", [HEADS, "patches", DEPTH]) for part in ("key", "value"))
        normed = graph.norm(f"{cross}.layer_norm", states)
        states = graph.op("Add", states, graph.look(f"{cross}.attention", normed, keys, values, focus))
        normed = graph.norm(f"decoder.layer.{number}.mlp.layer_norm", states)
        states = graph.op("Add", states, graph.mlp(f"decoder.layer.{number}.mlp.DenseReluDense", normed))
    logits = graph.linear("decoder.lm_head", graph.norm("decoder.final_layer_norm", states))
    graph.output("logits", logits, ["answers", "vocabulary"])
    return graph.serialise()


def finder(network: Finder) -> bytes:
    widths = {"encoded": WIDTH, "pixels": SIDE**2, "sifted": SIFTED}
    inputs = {name: torch.zeros(5, width) for name, width in widths.items()}
    inputs |= {"rows": torch.arange(5), "columns": torch.arange(5)}
    return halved(traced(network, inputs, ["votes"], {name: {0: "patches"} for name in [*inputs, "votes"]}), rank=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adapter", type=Path, default=fitting.checkpoint("adapter"))
    parser.add_argument("--finder", type=Path, default=fitting.checkpoint("finder"))
    parser.add_argument("--out", type=Path, default=FILES)
    args = parser.parse_args()
    network, head = Network(), Finder()
    fitting.restore(network.adapter, args.adapter)
    fitting.restore(head, args.finder)
    args.out.mkdir(parents=True, exist_ok=True)
    (args.out / "encoder.onnx").write_bytes(encoder(network.adapter))
    (args.out / "decoder.onnx").write_bytes(decoder(network.adapter))
    (args.out / "finder.onnx").write_bytes(finder(head))
    pieces = json.loads(fetch("tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    spoken = pieces[: len(network.weights["decoder.lm_head"])]
    (args.out / "vocabulary.txt").write_bytes("".join(f"{piece}\n" for piece, _ in spoken).encode())
    render_text(PROMPT, font_path=str(FONT)).convert("L").save(args.out / "prompt.png", optimize=True)


if __name__ == "__main__":
    main()
