"""Figures of several panels, figures on their side, and bars that are hard to see."""

import itertools

import numpy as np
import pytest
from conftest import outcome, records
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from PIL import Image, ImageFilter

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


@FORMATS
def test_the_bars_of_an_inset_are_judged_by_its_own_axis(tmp_path, extension):
    drawn, rng = Figure((9, 3), layout="constrained"), np.random.default_rng(5)
    for axes in drawn.subplots(1, 3, sharey=True):
        axes.plot(60 + rng.normal(1, 2, 20).cumsum())
        axes.set_ylim(0, 100)
    inset = axes.inset_axes((0.5, 0.14, 0.45, 0.36))
    inset.bar(range(3), [83, 85, 82], tick_label=NAMES[:3])
    inset.set_ylim(80, 86)
    record = checked(drawn, tmp_path / f"a.{extension}")
    assert [(it["message"], it["panel"]) for it in record["findings"]] == [("the bars start at 80, not at 0", 3)]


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


@FORMATS
def test_a_plot_with_no_scale_leaves_nothing_unread(tmp_path, extension):
    drawn, steps = Figure((5.6, 3.8)), np.linspace(0, 1, 60)
    axes = drawn.subplots()
    axes.plot(steps, (steps - 0.55) ** 2, steps, np.exp(-4 * steps) / 3)
    axes.set(xticks=[], yticks=[], xlabel="Complexity", ylabel="Error")
    record = checked(drawn, tmp_path / f"a.{extension}")
    assert (outcome(record), record.get("unreadable")) == ("clean", None)


def test_labels_that_are_blurred_past_reading_are_not_taken_for_none(tmp_path):
    drawn = Figure((5.6, 3.8))
    drawn.subplots().plot(np.random.default_rng(0).normal(size=60).cumsum() + 500)
    drawn.savefig(tmp_path / "a.png", dpi=110)
    picture = Image.open(tmp_path / "a.png").convert("RGB")
    for margin in [(0, 0, 71, 418), (0, 378, 616, 418)]:
        picture.paste(picture.crop(margin).filter(ImageFilter.MinFilter(7)), margin)
    picture.save(tmp_path / "a.png")
    assert outcome(records("check", tmp_path)["a.png"]) == "unreadable"


@FORMATS
def test_a_panel_of_ratios_that_touches_the_main_one_has_its_own_axis(tmp_path, extension):
    drawn, steps = Figure((5.6, 4.6)), np.arange(20)
    main, ratios = drawn.subplots(2, sharex=True, height_ratios=[3, 1], gridspec_kw={"hspace": 0})
    main.plot(steps, 900 * np.exp(-steps / 9), "o-")
    main.set(ylim=(20, 980), ylabel="Events")
    ratios.plot(steps, np.random.default_rng(0).normal(1, 0.1, 20), "o")
    ratios.set(ylim=(0.6, 1.4), yticks=[0.75, 1, 1.25], xlabel="Mass")
    record = checked(drawn, tmp_path / f"a.{extension}")
    assert (outcome(record), record.get("unreadable")) == ("clean", None)
    assert len(records("axes", tmp_path)[f"a.{extension}"]["panels"]) == 2


@FORMATS
@pytest.mark.parametrize("gap", [0, 0.1])
def test_a_matrix_of_scatter_plots_is_clean(tmp_path, extension, gap):
    drawn = Figure((7, 7))
    columns = np.random.default_rng(2).normal([120, 15, 4.5], [20, 4, 0.5], (90, 3)).T
    for (row, column), axes in np.ndenumerate(drawn.subplots(3, 3, gridspec_kw={"wspace": gap, "hspace": gap})):
        axes.scatter(columns[column], columns[row], s=9, alpha=float(row != column))
        if row == column:
            counts = axes.twinx()
            counts.hist(columns[row])
            counts.set_yticks([])
        axes.label_outer()
    assert outcome(checked(drawn, tmp_path / f"a.{extension}")) == "clean"


@FORMATS
def test_the_rows_of_small_pictures_count_down(tmp_path, extension):
    drawn, rng = Figure((8, 4), layout="constrained"), np.random.default_rng(3)
    for axes in drawn.subplots(2, 4).flat:
        scrawl = np.zeros((28, 28))
        scrawl[np.arange(4, 24), (14 + rng.normal(size=20).cumsum()).astype(int).clip(0, 27)] = 1
        axes.imshow(scrawl, cmap="gray_r")
    assert outcome(checked(drawn, tmp_path / f"a.{extension}")) == "clean"


def test_scatter_plots_that_share_an_axis_are_each_found_in_a_pdf(tmp_path):
    drawn, rng = Figure((9, 2.8), layout="constrained"), np.random.default_rng(4)
    for axes in drawn.subplots(1, 3, sharey=True):
        axes.scatter(*rng.uniform(0, 20, (2, 30)), s=14)
    drawn.savefig(tmp_path / "a.pdf")
    assert len(records("axes", tmp_path)["a.pdf"]["panels"]) == 3


def test_a_range_is_quoted_with_its_offset(tmp_path):
    drawn = Figure((5.6, 3.8))
    drawn.subplots().plot(np.linspace(51_200.2, 51_200.8, 9))
    (finding,) = checked(drawn, tmp_path / "a.svg")["findings"]
    assert finding["message"].endswith("from 0.2 to 0.8 (+5.12e4)")


def test_hatched_bars_are_flat(tmp_path):
    drawn = Figure((6.4, 4))
    axes = drawn.subplots()
    for lane, (colour, hatch) in enumerate([("#72b6a1", "/"), ("#e99675", "\\"), ("#95a3c3", "x")]):
        axes.bar(np.arange(4) + 0.27 * lane, np.arange(3, 7) + lane, 0.27, color=colour, edgecolor="k", hatch=hatch)
    assert outcome(checked(drawn, tmp_path / "a.png")) == "clean"


@FORMATS
def test_a_heat_map_of_numbered_rows_with_a_value_in_each_cell(tmp_path, extension):
    drawn, levels = Figure((8, 3.4)), np.random.default_rng(6).normal(0, 0.1, (7, 8)) + [3, 1, 2, 3, 6, 3, 4, 4]
    axes = drawn.subplots()
    axes.imshow(levels, cmap="Blues", aspect="auto", vmax=9)
    axes.set_xticks(range(8), range(100, 900, 100))
    axes.set_yticks(range(7), range(80, 192, 16))
    axes.set_ylabel("Threads")
    for (row, column), level in np.ndenumerate(levels):
        axes.text(column, row, f"{1000 * level:.0f}", ha="center", va="center")
    assert outcome(checked(drawn, tmp_path / f"a.{extension}")) == "clean"


def test_the_dates_under_a_row_of_panels_are_no_axis(tmp_path):
    drawn, rng = Figure((8, 4), layout="constrained"), np.random.default_rng(7)
    for axes, date in zip(drawn.subplots(1, 5), ["21/4", "23/4", "24/4", "27/4", "3/5"], strict=True):
        axes.boxplot(rng.gamma(3, 20, 60), widths=0.4)
        axes.set(ylim=(0, 300), xticks=[], xlabel=date)
    assert outcome(checked(drawn, tmp_path / "a.png")) == "clean"


def test_the_number_of_a_page_is_no_tick_label(tmp_path):
    page = Figure((6, 6))
    axes = page.add_axes((0.2, 0.5, 0.5, 0.32), ylim=(0, 4), yticks=range(5))
    axes.plot([3, 4, 1, 2])
    page.text(0.185, 0.9, "140", ha="right", va="center")
    assert outcome(checked(page, tmp_path / "a.pdf")) == "clean"


@FORMATS
def test_a_picture_of_a_few_stripes_counts_its_rows_down(tmp_path, extension):
    drawn = Figure((6, 4))
    drawn.subplots().imshow(np.tile(np.repeat([-1, 0, 1], 10), (20, 1)), cmap="seismic")
    assert outcome(checked(drawn, tmp_path / f"a.{extension}")) == "clean"


@FORMATS
def test_a_colour_bar_as_thin_as_an_axis_line_is_no_second_axis(tmp_path, extension):
    page, (x, y) = Figure((6, 4), layout="constrained"), np.random.default_rng(0).normal(size=(2, 400))
    axes = page.subplots()
    colours = LinearSegmentedColormap.from_list("cold to hot", ["#008bfb", "#8d3fc0", "#ff0051"])
    bar = page.colorbar(axes.scatter(x, x + y / 3, 12, 50 + 10 * y, cmap=colours), aspect=80, pad=0.02, label="Age")
    bar.outline.set_visible(False)
    axes.spines[["top", "right"]].set_visible(False)
    page.savefig(path := tmp_path / f"a.{extension}")
    assert outcome(records("check", path)[path.name]) == "clean"


@FORMATS
def test_thin_grouped_bars_under_a_legend_of_years(tmp_path, extension):
    axes = (page := Figure((8, 5))).subplots()
    for at, year in enumerate(["2021", "2020", "2019"]):
        values = np.random.default_rng(at).integers(10, 70, 14)
        axes.bar_label(axes.barh(np.arange(14) - 0.22 * at, values, 0.22, label=year), fmt="%d%%", fontsize=8)
    axes.set(yticks=range(14), yticklabels=[f"{name} {part}" for name in NAMES for part in "ABCD"][:14], xticks=[])
    axes.legend(
        loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False, handlelength=0.5, columnspacing=0.8
    )
    page.savefig(path := tmp_path / f"a.{extension}")
    assert records("check", path)[path.name]["findings"] == []


@FORMATS
def test_a_colour_bar_of_two_colours_is_no_second_axis(tmp_path, extension):
    page, (x, y) = Figure((6, 4), layout="constrained"), np.random.default_rng(0).normal(size=(2, 400))
    axes = page.subplots()
    dots = axes.scatter(x, x + y / 3, 12, y > 0, cmap=ListedColormap(["#008bfb", "#ff0051"]))
    page.colorbar(dots, aspect=80, pad=0.02, ticks=[0, 0.5, 1], label="Smoker").outline.set_visible(False)
    axes.spines[["top", "right"]].set_visible(False)
    assert checked(page, tmp_path / f"a.{extension}")["findings"] == []


@FORMATS
def test_a_signed_data_label_by_the_end_of_the_axis_is_no_offset(tmp_path, extension):
    axes = (page := Figure((6, 4))).subplots()
    axes.bar_label(axes.barh([*NAMES, "Yew", "Box", "Bay", "Fig"], [5.9, *np.linspace(0.5, 1, 7)]), fmt="%+.2f")
    axes.set(xlim=(0, 6.5), ylim=(-0.6, 7.6))
    assert outcome(checked(page, tmp_path / f"a.{extension}")) == "clean"


@FORMATS
def test_the_arrows_of_a_waterfall_need_no_zero(tmp_path, extension):
    axes, stops = (page := Figure((7, 4))).subplots(), [20.9, 21.5, 22.6, 21.9, 20, 20.6, 25]
    for row, (start, end) in enumerate(itertools.pairwise(stops)):
        arrow = {"width": 0.8, "head_width": 0.8, "head_length": 0.08, "length_includes_head": True}
        axes.arrow(start, row, end - start, 0, color="#ff0051" if end > start else "#008bfb", **arrow)
    axes.set(yticks=range(6), yticklabels=[*NAMES, "Yew", "Box"], xlim=(19.8, 25.2))
    assert checked(page, tmp_path / f"a.{extension}")["findings"] == []


@FORMATS
def test_the_label_of_a_very_pale_segment_is_not_that_of_the_bar_below(tmp_path, extension):
    axes, lower = (page := Figure((7, 4))).subplots(), [20, 27, 44, 33]
    axes.bar_label(axes.bar(NAMES, lower, 0.5, color="#8faadc"), fmt="%d%%", label_type="center")
    axes.bar_label(axes.bar(NAMES, [17, 5, 3, 4], 0.5, lower, color="#f6f9fd"), fmt="%d%%", label_type="center")
    axes.set(yticks=[], frame_on=False)
    assert checked(page, tmp_path / f"a.{extension}")["findings"] == []


def test_embeddings_with_a_colour_bar_each_have_no_second_axis(tmp_path):
    page, rng = Figure((10, 5), layout="constrained"), np.random.default_rng(0)
    for top, axes in enumerate(page.subplots(2, 4).flat, 2):
        x, y = rng.normal(size=(2, 600)) + 5 * rng.integers(0, 3, (2, 600))
        page.colorbar(axes.scatter(x, y, 3, rng.random(600) * top), pad=0.01, aspect=30)
        axes.set(xticks=[], yticks=[], xlabel="UMAP1", ylabel="UMAP2")
    assert checked(page, tmp_path / "a.png")["findings"] == []


@FORMATS
def test_a_reference_bar_may_be_labelled_in_another_unit(tmp_path, extension):
    axes, ratios = (page := Figure((7, 4))).subplots(), [1, 1.2, 1.5, 1.8, 1, 1.1, 1.4, 1.7]
    labels = ["1.02s", "1.20x", "1.50x", "1.80x", "0.35s", "1.10x", "1.40x", "1.70x"]
    axes.bar_label(axes.bar([0, 1, 2, 3, 5, 6, 7, 8], ratios), labels)
    axes.set(xticks=[1.5, 6.5], xticklabels=NAMES[:2], ylim=(0, 2))
    assert checked(page, tmp_path / f"a.{extension}")["findings"] == []


def test_hollow_markers_and_arrowheads_are_no_unread_labels(tmp_path):
    axes, (x, y) = (page := Figure((5, 3.5))).subplots(), np.random.default_rng(0).random((2, 25))
    axes.plot(x, y, "o", markersize=9, markerfacecolor="none")
    axes.set(xticks=[], yticks=[], xlabel="Price", ylabel="Demand")
    axes.spines[["top", "right"]].set_visible(False)
    for place, arrowhead in [((1, 0), ">k"), ((0, 1), "^k")]:
        axes.plot(*place, arrowhead, transform=axes.transAxes, clip_on=False)
    record = checked(page, tmp_path / "a.png")
    assert (record["status"], record.get("unreadable")) == ("checked", None)
