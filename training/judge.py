"""Scores the kind model on folders of real pictures, each with a `labels.jsonl`."""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from training.encoding import encode

RASTER = {".png", ".jpg", ".jpeg", ".gif", ".webp"}
KINDS = {"map": "map", "bars": "bar chart", "pie": "pie chart", "line": "line chart"}


def truths(record: dict[str, Any]) -> dict[str, bool]:
    """What a record's labels settle. A rule that is not `checked`, or is `unsure`, counts neither way."""
    known = {}
    if "3d" in record.get("checked", ["3d"]) and "3d" not in record.get("unsure", []):
        known["depth"] = "3d" in record.get("misleaders", [])
    if "chart_type" in record:
        known |= {look: kind in record["chart_type"] for look, kind in KINDS.items()}
    if "is_chart" in record:
        known["no_chart"] = not record["is_chart"]
    return {"map": False} | known


def judge(folder: Path) -> Counter[tuple[str, bool, bool]]:
    """How often each look was true or not, and seen or not."""
    labels = folder / "labels.jsonl"
    if not labels.exists():
        raise SystemExit(f"{labels}: no such file")
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for record in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        if (picture := folder / record["file"]).suffix.lower() in RASTER:
            looks = encode(picture)["looks"]
            counts.update((look, true, looks[look] > 0.5) for look, true in truths(record).items())
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    for folder in parser.parse_args().folders:
        counts = judge(folder)
        for look in sorted({look for look, _, _ in counts}):
            found, alarms = (
                f"{counts[look, true, True]} of {counts[look, true, True] + counts[look, true, False]}"
                for true in (True, False)
            )
            print(f"{folder.name:12} {look:9} found {found:10} false alarms {alarms}")


if __name__ == "__main__":
    main()
