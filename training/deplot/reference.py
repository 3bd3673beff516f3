"""Runs stock DePlot in transformers on each picture in fixtures/deplot, and writes its output beside the picture."""

import argparse
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from torchvision.transforms.functional import pil_to_tensor
from transformers import AutoTokenizer, Pix2StructForConditionalGeneration, Pix2StructImageProcessor

from training import ROOT
from training.deplot.weights import FONT, MODEL, PROMPT, REVISION


class Stock:
    """In fp32, with greedy decoding and a KV cache."""

    def __init__(self) -> None:
        self.processor: Any = Pix2StructImageProcessor.from_pretrained(MODEL, revision=REVISION)
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
        self.model = Pix2StructForConditionalGeneration.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32)

    def text(self, path: Path) -> str:
        pixels = pil_to_tensor(Image.open(path).convert("RGB"))
        prompted = self.processor.render_header(pixels, PROMPT, font_path=str(FONT))
        inputs = self.processor(prompted, is_vqa=False, max_patches=2048, return_tensors="pt")
        tokens = self.model.generate(**inputs, max_new_tokens=512, do_sample=False, use_cache=True)[0]
        return str(self.tokenizer.decode(tokens, skip_special_tokens=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1)
    torch.set_num_threads(parser.parse_args().threads)
    stock = Stock()
    for path in sorted((ROOT / "fixtures" / "deplot").glob("*.png")):
        path.with_suffix(".txt").write_text(f"{stock.text(path)}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
