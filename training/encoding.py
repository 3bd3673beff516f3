"""The classifiers' input vectors, from `examples/encode.rs`, so that training and inference share one encoding."""

import json
from pathlib import Path
from typing import Any

from training.tools.pipe import ask, example


def encode(picture: Path, axis_table: Path | None = None) -> dict[str, Any]:
    """The layout network's `features`, and the vector of `axes` facts."""
    answer = json.loads(ask(example("encode"), json.dumps([str(picture), axis_table and str(axis_table)])))
    if "error" in answer:
        raise SystemExit(f"{picture}{f' or {axis_table}' if axis_table else ''}: {answer['error']}")
    return answer
