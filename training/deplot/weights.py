"""The published checkpoint, its dimensions and prompt, and the folder of the exported files."""

from pathlib import Path

from huggingface_hub import hf_hub_download

from training import ROOT

MODEL, REVISION = "google/deplot", "6e76d62430da16986be3426bae32301fb9115397"
LAYERS, HEADS, WIDTH = 12, 12, 768
PROMPT = "Generate underlying data table of the figure below:"
# The prompt was set in Arial when DePlot was trained. This face has the same widths.
FONT = ROOT / "assets" / "LiberationSans-Regular.ttf"
FILES = ROOT / "deplot-data" / "files"


def fetch(name: str) -> Path:
    return Path(hf_hub_download(MODEL, name, revision=REVISION))
