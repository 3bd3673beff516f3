"""DePlot with its real weights. The first run downloads them, as a user's would."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import CHARTS, ROOT, records, wrong_answers
from PIL import Image

GOLDEN = ROOT / "fixtures" / "deplot"
DEPLOT = ["--extractor=deplot", "--device=cpu", "--isolated"]


def axes(table):
    found = {}
    for axis, label, position in zip(table["axis"], table["label"], table["relative_position"], strict=True):
        found.setdefault(axis, []).append((label, position))
    return found


def test_numbers_and_places_are_those_of_the_vector_twin():
    names = ["clean.bars", "dual-axis.lines", "inconsistent-tick-intervals.years"]
    results = records("axes", *DEPLOT, *(CHARTS / f"{name}.{kind}" for name in names for kind in ("png", "svg")))
    for name in names:
        read, exact = (axes(results[f"{name}.{kind}"]["panels"][0]) for kind in ("png", "svg"))
        assert read.keys() == exact.keys()
        for axis, ticks in exact.items():
            # DePlot misspells too many words for those to be held to the letter.
            pairs = zip(read[axis], ticks, strict=True)
            assert [(ours, true) for (ours, _), (true, _) in pairs if ours != true and not true.isalpha()] == []
            # The unit is a gap that was itself read, so places are compared as shares of the axis.
            shares = [[position / it[-1][1] for _, position in it] for it in (read[axis], ticks)]
            assert shares[0] == pytest.approx(shares[1], abs=0.02)


def test_check_finds_each_fault_and_no_other():
    names = ["clean.bars", "clean.stacked-panels", "clean.years", "dual-axis.lines", "inconsistent-binning.ages"]
    names += ["inconsistent-tick-intervals.years", "inverted-axis.line", "item-order.months", "truncated-axis.bars"]
    results = records("check", *DEPLOT, *(CHARTS / f"{name}.png" for name in [*names, "no-chart.diagram"]))
    assert len(results) == 10
    assert wrong_answers(results) == {}


def test_odd_pictures_do_not_stop_the_others(tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "dot.png")
    Image.new("RGB", (3000, 2), "white").save(tmp_path / "strip.png")
    (tmp_path / "cut.png").write_bytes((CHARTS / "clean.bars.png").read_bytes()[:2000])
    shutil.copy(CHARTS / "clean.bars.png", tmp_path / "whole.png")
    statuses = {name: record["status"] for name, record in records("axes", *DEPLOT, tmp_path).items()}
    assert statuses == {"cut.png": "error", "dot.png": "no-chart", "strip.png": "no-chart", "whole.png": "checked"}


def test_a_folder_of_weights_needs_no_cache_and_no_network(tmp_path):
    chart = CHARTS / "clean.bars.png"
    usual = records("axes", *DEPLOT, chart)
    home = Path(os.environ.get("HF_HOME", Path.home() / ".cache" / "huggingface"))
    cache = Path(os.environ.get("HF_HUB_CACHE", home / "hub"))
    shutil.copy(next(cache.glob("models--google--deplot/snapshots/6e76d624*/model.safetensors")), tmp_path)
    bare = os.environ | {"HF_HUB_CACHE": str(tmp_path / "none"), "HF_HUB_OFFLINE": "1"}
    try:
        assert records("axes", *DEPLOT, "--model-dir", tmp_path, chart, env=bare) == usual
    finally:
        (tmp_path / "model.safetensors").unlink()
    assert usual[chart.name]["status"] == "checked"


def test_the_table_command_prints_what_stock_deplot_writes():
    printed = subprocess.check_output(["chartlint", "table", *DEPLOT[:2], GOLDEN / "bars.png"], text=True)
    _title, _headings, *rows = (GOLDEN / "bars.txt").read_text().strip().split(" <0x0A> ")
    assert printed.splitlines()[1:] == [row.replace(" | ", ",") for row in rows]
