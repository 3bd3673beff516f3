"""Figures of several panels, figures on their side, and bars that are hard to see."""

import numpy as np
import pytest
from conftest import outcome, records
from matplotlib.figure import Figure
from PIL import Image

from fixtures.gallery import figure

NAMES = ["Oak", "Elm", "Ash", "Fir"]
FORMATS = pytest.mark.parametrize("extension", ["png", "svg", "pdf"])


def checked(drawn, path):
    drawn.savefig(path, dpi=110)
    return records("check", path)[path.name]


@FORMATS
@pytest.mark.parametrize("shared", [False, True])
def test_the_one_bad_panel_of_a_grid_is_named(tmp_path, extension, shared):
    drawn, rng = Figure((9, 5), layout="constrained"), np.random.default_rng(1)
    panels = drawn.subplots(2, 3, sharex=shared).ravel()
    for axes in panels:
        axes.bar(NAMES, rng.uniform(62, 78, 4))
    panels[1].set_ylim(60, 80)
    record = checked(drawn, tmp_path / f"a.{extension}")
    assert [(it["rule"], it["panel"]) for it in record["findings"]] == [("truncated-axis", 1)]
    assert "unreadable" not in record


@FORMATS
def test_the_axis_of_an_inset_is_no_second_axis(tmp_path, extension):
    drawn, steps = Figure((6.4, 4.4)), np.arange(200)
    axes = drawn.subplots()
    axes.plot(steps, 5 * np.exp(-steps / 20))
    axes.inset_axes((0.5, 0.5, 0.45, 0.42)).plot(steps[100:], 5 * np.exp(-steps[100:] / 20))
    assert outcome(checked(drawn, tmp_path / f"a.{extension}")) == "clean"


@pytest.mark.parametrize("name", ["truncated-axis.bars", "clean.bars", "clean.line"])
@pytest.mark.parametrize("angle", [90, 270])
def test_a_figure_on_its_side_is_read_upright(tmp_path, name, angle):
    figure(name).savefig(tmp_path / "a.png", dpi=110)
    Image.open(tmp_path / "a.png").rotate(angle, expand=True).save(tmp_path / "a.png")
    assert outcome(records("check", tmp_path)["a.png"]) == name.split(".")[0]


@FORMATS
@pytest.mark.parametrize(
    "look", [{"color": "#eef2f7"}, {"fill": False}, {"color": "white", "edgecolor": "black", "hatch": "///"}]
)
def test_pale_hollow_and_hatched_bars_have_a_baseline(tmp_path, extension, look):
    drawn = Figure((5.6, 3.8))
    axes = drawn.subplots()
    axes.bar(NAMES, [71, 66, 77, 69], **look)
    axes.set_ylim(60, 80)
    assert outcome(checked(drawn, tmp_path / f"a.{extension}")) == "truncated-axis"


@FORMATS
def test_bars_whose_values_cannot_be_read_are_named_with_the_reason(tmp_path, extension):
    drawn = Figure((5.6, 3.8))
    axes = drawn.subplots()
    axes.bar(NAMES, [71, 36, 57, 19])
    axes.set_yticks([])
    record = checked(drawn, tmp_path / f"a.{extension}")
    assert record["status"] == "unreadable" and "no value axis" in record["reason"]
