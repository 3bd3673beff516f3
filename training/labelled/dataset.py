"""Writes the data set: the pictures, their tables and axis tables, and `misviz.json`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Any

from training import WORK
from training.labelled import figure as figures
from training.labelled import pies, plots, shadings
from training.labelled import style as styles
from training.labelled.figure import BARS, Figure
from training.labelled.lookalikes import LOOKALIKES
from training.labelled.misleaders import MISLEADERS
from training.labelled.page import Page
from training.labelled.prepare import prepare
from training.labelled.sources import Source
from training.labelled.table import Table
from training.spec import Axis
from training.tools.render import DUAL_TOOLS, render

Record = dict[str, Any]
# The split that each table's content has gone to.
Owners = dict[tuple[str | float, ...], str]
FOLDER = WORK / "labelled"
SPLITS = ("test", "val", "train")
# Columns are dealt to the splits in this order, so that no column's values are drawn in two of them.
DEAL = ("train", "test", "val", "train", "test", "train", "test", "train", "val", "train")
# After this many tries in a row that give no new table, a split's columns count as used up.
PATIENCE = 200
LAYOUTS = {"pie": pies.lay_out, "map": shadings.lay_out_map, "heatmap": shadings.lay_out_heatmap}
MISVIZ_TYPES = {
    **dict.fromkeys((*BARS, "range-bar"), "bar chart"),
    **dict.fromkeys(("line", "area"), "line chart"),
    **dict.fromkeys(("scatter", "dots"), "scatter plot"),
    "pie": "pie chart",
    "map": "map",
    "heatmap": "other",
}


@dataclass
class Variant:
    name: str
    figure: Figure
    misleaders: list[str]
    twin: str | None = None


def dealt(sources: list[Source]) -> dict[str, list[tuple[Source, str]]]:
    columns = [(source, column) for source in sources for column in source.numbers]
    return {split: [it for it, owner in zip(columns, cycle(DEAL)) if owner == split] for split in SPLITS}


def variants(table: Table, rng: Random) -> list[Variant]:
    """The honest chart, every misleader that applies with its twin, and one look-alike."""
    honest = figures.honest(table, rng)
    found = [Variant("clean", honest, [])]
    for labels, mislead in MISLEADERS:
        if twins := mislead(honest, rng):
            name = mislead.__name__.replace("_", "-")
            twin = next((it for it in found if it.figure == twins[1]), None)
            if not twin:
                found.append(twin := Variant(f"{name}-twin", twins[1], []))
            found.append(Variant(name, twins[0], labels, twin.name))
    innocent = [(way.__name__.replace("_", "-"), figure) for way in LOOKALIKES if (figure := way(honest, rng))]
    # Some apply to nearly every chart, and would crowd out the rest.
    weights = [
        0.2 if name in ("mirrored-axis", "ticks-at-true-places", "ranks", "shadows") else 1 for name, _ in innocent
    ]
    if innocent and rng.random() < sum(weights):
        found.append(Variant(*rng.choices(innocent, weights)[0], []))
    return found


def axis_table(page: Page) -> dict[str, object]:
    figure, panel = page.figure, page.panel
    table = panel.axis_table() | {
        "chart_type": {"dots": "scatter", "map": None}.get(figure.kind, figure.kind),
        "titles": {name: axis.title for name, axis in panel.axes.items() if axis.title},
        "title": panel.title,
    }
    if figure.scale and figure.value_axis and figure.kind in (*BARS, "area"):
        table["baseline"] = figure.scale.place(figure.scale.floor)
    return table


def in_reading_order(axis: Axis) -> None:
    ticks = sorted(zip(axis.places, axis.labels, strict=True))
    axis.places, axis.labels = [place for place, _ in ticks], [label for _, label in ticks]


def draw(variant: Variant, style: styles.Style, folder: Path, stem: str) -> Record:
    page = Page(variant.figure, style)
    LAYOUTS.get(variant.figure.kind, plots.lay_out)(page)
    panel = page.panel
    for axis in panel.axes.values():
        in_reading_order(axis)
    plain = not panel.shapes and variant.figure.value_axis and (not panel.y2 or style.tool in DUAL_TOOLS)
    tool, name = style.tool if plain else style.shape_tool, f"{stem}-{variant.name}"
    paths = {"image_path": f"images/{name}.png", "table_path": f"tables/{name}.csv", "axis_path": f"axes/{name}.json"}
    if not (folder / paths["axis_path"]).exists():
        picture, _ = render(tool, page.spec, page.lot("tool"))
        picture.save(folder / paths["image_path"], compress_level=1)
        variant.figure.table.write(folder / paths["table_path"])
        (folder / paths["axis_path"]).write_text(json.dumps(axis_table(page)), encoding="utf-8")
    return paths | {
        "chart_type": [MISVIZ_TYPES[variant.figure.kind]],
        "misleader": variant.misleaders,
        "pair": variant.twin and f"images/{stem}-{variant.twin}.png",
        "kind": variant.figure.kind,
        "variant": variant.name,
        "tool": tool,
        "style": style.name,
    }


def charts_of(split: str, columns: list[tuple[Source, str]], owners: Owners) -> Iterator[tuple[int, Variant]]:
    """Each variant with its table's number, for as long as the columns give new tables."""
    last_new = 0
    for number in count():
        if number - last_new > PATIENCE:
            return
        rng = Random(f"{split} table {number}")
        table = prepare(columns, rng)
        if not table or table.content in owners:
            continue
        # Ranks and percentages of different tables can come out the same.
        found = variants(table, rng)
        contents = [table.content, *(it.figure.table.content for it in found)]
        if all(owners.get(content, split) == split for content in contents):
            owners |= dict.fromkeys(contents, split)
            last_new = number
            yield from ((number, variant) for variant in found)


def read_split(folder: Path, split: str) -> list[Record]:
    listing = folder / "misviz.json"
    records = json.loads(listing.read_text(encoding="utf-8")) if listing.exists() else []
    if found := [record for record in records if record["split"] == split]:
        return found
    raise SystemExit(f"{listing} lists no chart of the split {split}: run `python -m training.labelled` first")


def write(sources: list[Source], counts: dict[str, int], tools: list[str], folder: Path) -> list[Record]:
    """Charts that exist are kept. `misviz.json` is written again after each split."""
    for part in ("images", "tables", "axes"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    records: list[Record] = []
    owners: Owners = {}
    for split, columns in dealt(sources).items():
        drawn: list[Record] = []
        for number, variant in charts_of(split, columns, owners):
            if len(drawn) >= counts[split] and variant.name == "clean":
                break
            style = styles.pick(split, tools, Random(f"{split} style {number}"))
            drawn.append(draw(variant, style, folder, f"{split}-{number:04}") | {"split": split})
        short = f", all that its {len(columns)} columns of numbers give" if len(drawn) < counts[split] else ""
        print(f"{split}: {len(drawn)} charts{short}", flush=True)
        records += drawn
        (folder / "misviz.partial").write_text(json.dumps(records, indent=1), encoding="utf-8")
        (folder / "misviz.partial").replace(folder / "misviz.json")
    return records
