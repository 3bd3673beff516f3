"""Apache ECharts, as SVG."""

import json
from dataclasses import asdict
from pathlib import Path
from random import Random

from training.spec import Spec
from training.tools.pipe import ask


def draw(spec: Spec, rng: Random) -> str:
    return str(json.loads(ask(["node", str(Path(__file__).with_suffix(".js"))], json.dumps(asdict(spec)))))
