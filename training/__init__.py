"""The chart generator, and the training of the networks in `models/`."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
MODELS = ROOT / "models"
# Generated charts and checkpoints, which git ignores.
WORK = ROOT / "training" / "work"
