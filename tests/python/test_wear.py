"""Charts that have been padded, enlarged or compressed since they were drawn, and charts that are crowded."""

import io
import itertools
import os

import matplotlib.style
import numpy as np
import pytest
from conftest import CHARTS, outcome, records, wrong_answers
from matplotlib.figure import Figure
from PIL import Image, ImageOps

from fixtures.gallery import figure


def pixels(page, dpi=100):
    page.savefig(file := io.BytesIO(), dpi=dpi)
    return Image.open(file).convert("RGB")


def test_a_plot_with_one_axis_ends_at_its_frame(tmp_path):
    ImageOps.expand(pixels(figure("dual-axis.unlabelled")), (20, 300, 20, 20), "white").save(tmp_path / "a.png")
    assert outcome(records("check", tmp_path)["a.png"]) == "dual-axis"


def test_outlined_bins_touch_at_any_size(tmp_path):
    page = Figure()
    values = np.random.default_rng(0).uniform(0, 100, 900)
    page.subplots(subplot_kw={"ylabel": "Count"}).hist(values, [0, 5, 10, 20, 30, 60, 100], edgecolor="white")
    for dpi in (100, 200, 400):
        page.savefig(tmp_path / f"inconsistent-binning.{dpi}.png", dpi=dpi)
    assert wrong_answers(records("check", tmp_path)) == {}


def test_compression_accuses_no_honest_stack_or_histogram(tmp_path):
    for seed in range(8):
        rng, stacks, bins = np.random.default_rng(seed), Figure(), Figure()
        axes, shares = stacks.subplots(), 100 * rng.dirichlet([9, 9, 9], 5).T
        for layer, share in enumerate(shares):
            bars = axes.bar(["Oak", "Elm", "Ash", "Fir", "Pine"], share, bottom=shares[:layer].sum(0))
            axes.bar_label(bars, fmt="%.0f%%", label_type="center")
        axes = bins.subplots(subplot_kw={"ylabel": "Count", "facecolor": "#efefef"})
        axes.hist(rng.exponential(30, 5000), 5, range=(0, 100), color="#4f81bc", edgecolor="#385d8a")
        for quality in (50, 70):
            pixels(stacks).save(tmp_path / f"clean.stacks-{seed}-{quality}.jpg", quality=quality)
            pixels(bins, 130).save(tmp_path / f"clean.bins-{seed}-{quality}.jpg", quality=quality)
    assert wrong_answers(records("check", tmp_path)) == {}


@pytest.mark.parametrize("style", ["ggplot", "seaborn-v0_8-whitegrid", "bmh"])
def test_gridlines_and_hatching_raise_no_alarm(tmp_path, style):
    with matplotlib.style.context(style):
        hatched = Figure((5.6, 3.8), layout="constrained")
        axes = hatched.subplots()
        axes.bar(np.arange(4) - 0.2, [24, 61, 48, 86], 0.4, hatch="//", ec="black")
        axes.bar(np.arange(4) + 0.2, [52, 33, 70, 78], 0.4, hatch="/", ec="black")
        axes.set_xticks(range(4), ["Oak", "Elm", "Ash", "Fir"])
        pixels(hatched, 120).save(tmp_path / "clean.hatched.png")
        for seed, quality in itertools.product(range(1, 4), (60, 75)):
            histogram = pixels(figure("clean.histogram", seed), 140)
            histogram.save(tmp_path / f"clean.{seed}-{quality}.jpg", quality=quality)
    assert wrong_answers(records("check", tmp_path)) == {}


def test_the_frame_of_a_legend_is_no_line(tmp_path):
    page = Figure((6, 4), layout="constrained")
    axes = page.subplots()
    for shift, (heights, hatch) in enumerate([([64, 39, 69, 36, 76, 86], "\\\\"), ([62, 52, 43, 82, 42, 75], "//")]):
        axes.bar(np.arange(6) + 0.4 * shift, heights, 0.4, fc="w", ec="k", hatch=hatch, label=f"Model {shift}")
    axes.set_xticks(np.arange(6) + 0.2, ["Oak", "Elm", "Ash", "Fir", "Pine", "Yew"])
    axes.legend()
    page.savefig(tmp_path / "a.png", dpi=114)
    assert outcome(records("check", tmp_path)["a.png"]) == "clean"


def test_named_points_between_unticked_scales_are_no_table(tmp_path):
    page, rng = Figure((6, 3.5)), np.random.default_rng(0)
    axes = page.subplots(subplot_kw={"xlim": (0, 100), "ylim": (0, 100)})
    axes.tick_params(length=0)
    for number, (x, y) in enumerate(rng.uniform(5, 80, (40, 2))):
        axes.plot(x, y, "k.")
        axes.text(x + 1, y, f"District {number}", size=9)
    page.savefig(tmp_path / "a.svg")
    assert outcome(records("check", tmp_path)["a.svg"]) == "clean"


def test_the_soft_edge_of_an_axis_line_is_no_tick():
    (panel,) = records("axes", CHARTS / "truncated-axis.bars.png")["truncated-axis.bars.png"]["panels"]
    positions = [at for axis, at in zip(panel["axis"], panel["relative_position"], strict=True) if axis == "y1"]
    assert positions == pytest.approx(range(10), abs=0.15)


def test_the_round_keys_of_a_legend_are_not_read_as_letters(tmp_path):
    page = Figure((8, 4))
    axes = page.add_axes((0.08, 0.1, 0.55, 0.8))
    for number in range(10):
        axes.scatter(number, number**2, label=f"Region {number}")
    page.legend(loc="center right", markerscale=1.5)
    page.savefig(tmp_path / "a.svg")
    # Any look at pixels would fail for want of this library.
    missing = os.environ | {"ORT_DYLIB_PATH": str(tmp_path / "missing.so")}
    assert outcome(records("check", tmp_path / "a.svg", env=missing)["a.svg"]) == "clean"
