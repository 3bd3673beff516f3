"""`table` on charts whose data are known, as pixels and as vectors."""

import numpy as np
import pytest
from conftest import CHARTS, records, run
from matplotlib.figure import Figure

KEYS, YEARS = ["Oak", "Elm", "Ash", "Fir", "Pine"], list(range(2011, 2024))
NORTH, SOUTH = [31.0, 58.0, 22.0, 74.0, 47.0], [40.0, 26.0, 51.0, 33.0, 18.0]
RISING = [52.0, 55, 49, 61, 66, 58, 72, 75, 69, 83, 80, 91, 88]
FALLING = [85.0, 79, 82, 70, 74, 63, 60, 66, 52, 55, 43, 47, 38]
BOTH = KEYS, {"North": NORTH, "South": SOUTH}
TRENDS = YEARS, {"North": RISING, "South": FALLING}


def grouped(axes):
    axes.bar(np.arange(5) - 0.2, NORTH, 0.4, label="North")
    axes.bar(np.arange(5) + 0.2, SOUTH, 0.4, label="South")
    axes.set(xticks=range(5), xticklabels=KEYS, ylim=(10, 80))
    return BOTH


def stacked(axes):
    axes.barh(KEYS, NORTH, label="North")
    axes.barh(KEYS, SOUTH, left=NORTH, label="South")
    axes.invert_yaxis()
    return BOTH


def crossing_lines_with_few_labels(axes):
    axes.plot(YEARS, RISING, "o-", label="North")
    axes.plot(YEARS, FALLING, "--", label="South")
    axes.set(xticks=YEARS[1::4], ylim=(100, 30))
    return TRENDS


def stacked_areas(axes):
    axes.stackplot(YEARS, RISING, FALLING, labels=["North", "South"])
    axes.set(xticks=YEARS[::2])
    return TRENDS


def a_hanging_area(axes):
    axes.fill_between(YEARS, RISING)
    axes.set(xticks=YEARS[::2], xlim=(YEARS[0], YEARS[-1]), ylim=(95, 0), ylabel="Deaths")
    return YEARS, {"Deaths": RISING}


def bars_and_a_line_on_two_axes(axes):
    axes.bar(KEYS, NORTH, label="North")
    axes.set_ylabel("North")
    second = axes.twinx()
    second.plot(KEYS, np.multiply(SOUTH, 100), "C1", label="South")
    second.set_ylabel("South")
    return KEYS, {"North": NORTH, "South": np.multiply(SOUTH, 100)}


def losses_of_nearly_one_size(axes):
    axes.bar(KEYS, [-96, -98, -97, -95, -60])
    axes.set_ylabel("Trees")
    return KEYS, {"Trees": [-96, -98, -97, -95, -60]}


def log_bars(axes):
    axes.bar(KEYS, [30, 700, 120, 2000, 950])
    axes.set(yscale="log", ylabel="Trees")
    return KEYS, {"Trees": [30, 700, 120, 2000, 950]}


def a_bar_too_short_to_see(axes):
    axes.bar_label(axes.bar(KEYS, [310, 580, 0, 740, 470]))
    axes.set_ylabel("Trees")
    return KEYS, {"Trees": [310, 580, 0, 740, 470]}


def scatter(axes):
    axes.scatter([12, 25, 41, 58, 77], NORTH)
    axes.set(xlabel="Height", ylabel="Trees")
    return [12, 25, 41, 58, 77], {"Trees": NORTH}


def hollow_markers(axes):
    axes.plot(KEYS, NORTH, "o-", markerfacecolor="white", markersize=7)
    axes.set_ylabel("Trees")
    return KEYS, {"Trees": NORTH}


def a_line_over_a_black_axis(axes):
    states = ["NY", "NM", "OR", "TX", "KY"]
    axes.plot(states, NORTH)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(length=0, pad=4)
    axes.set(ylabel="Trees", ylim=(20, 80))
    return states, {"Trees": NORTH}


def pie_with_a_legend(axes):
    axes.pie([35, 25, 20, 12, 8], startangle=90, counterclock=False)
    axes.figure.legend(KEYS, loc="outside right center")
    return KEYS, {"value (%)": [35, 25, 20, 12, 8]}


DRAWINGS = [
    grouped,
    stacked,
    crossing_lines_with_few_labels,
    stacked_areas,
    a_hanging_area,
    bars_and_a_line_on_two_axes,
    losses_of_nearly_one_size,
    log_bars,
    a_bar_too_short_to_see,
    scatter,
    hollow_markers,
    a_line_over_a_black_axis,
    pie_with_a_legend,
]


@pytest.mark.parametrize("draw", DRAWINGS)
def test_the_data_come_back(tmp_path, draw):
    page = Figure((6.4, 4.2), layout="constrained")
    keys, columns = draw(page.subplots())
    if len(columns) > 1:
        page.legend(loc="outside upper center", ncols=2)
    for extension in ("png", "svg", "pdf"):
        page.savefig(tmp_path / f"a.{extension}")
    results = records("table", *tmp_path.iterdir())
    assert len(results) == 3
    for name, record in results.items():
        assert record["gaps"] == [], name
        (table,) = record["tables"]
        if isinstance(keys[0], str):
            assert table["keys"] == keys, name
        else:
            assert list(map(float, table["keys"])) == pytest.approx(keys, abs=0.3), name
        assert [column["name"] for column in table["columns"]] == list(columns), name
        for column, values in zip(table["columns"], columns.values(), strict=True):
            assert column["cells"] == pytest.approx(list(values), abs=0.03 * np.ptp(values)), name


def test_labels_that_touch_the_axis_line_are_no_bars(tmp_path):
    page, months = Figure((8, 5)), [f"{month} 2001" for month in ("Apr", "May", "Jun", "Jul", "Aug", "Sep")]
    for pad in (0.5, 1, 1.5, 2):
        axes = page.subplots()
        axes.bar_label(axes.bar(months, RISING[:6], 0.6))
        axes.set(yticks=[])
        axes.tick_params(direction="in", pad=pad)
        axes.spines["bottom"].set_linewidth(2)
        page.savefig(tmp_path / f"{pad}.png")
        page.clear()
    for name, record in records("table", tmp_path).items():
        assert [column["cells"] for column in record["tables"][0]["columns"]] == [RISING[:6]], name


def test_keys_that_crowd_their_labels(tmp_path):
    page = Figure((6.4, 4.2), layout="constrained")
    axes = page.subplots()
    axes.plot(YEARS, RISING, label="North")
    axes.plot(YEARS, FALLING, label="South")
    page.legend(loc="outside upper center", ncols=2, handlelength=0.8, handletextpad=0.3, columnspacing=0.3)
    page.savefig(tmp_path / "a.png")
    (table,) = records("table", tmp_path / "a.png")["a.png"]["tables"]
    assert [column["name"] for column in table["columns"]] == ["North", "South"]


@pytest.mark.parametrize("name", ["dual-axis.lines.png", "dual-axis.lines.svg", "dual-axis.lines.pdf"])
def test_coloured_titles_say_which_axis_is_whose(name):
    (table,) = records("table", CHARTS / name)[name]["tables"]
    assert {column["name"] for column in table["columns"]} == {"Imports", "Rainfall"}


def test_a_series_that_no_axis_claims_is_not_guessed(tmp_path):
    page = Figure()
    axes = page.subplots()
    axes.plot(YEARS, RISING)
    axes.twinx().plot(YEARS, np.multiply(FALLING, 100), "C1")
    page.savefig(tmp_path / "a.png")
    record = records("table", tmp_path / "a.png")["a.png"]
    assert record["tables"] == []
    assert "says which axis" in str(record)


def tables_of(folder, draw, extensions=("png", "svg"), size=(6.4, 4.2)):
    draw(page := Figure(size, layout="constrained"))
    for extension in extensions:
        page.savefig(folder / f"a.{extension}", dpi=110)
    return records("table", folder).values()


def cells(record):
    return [column["cells"] for table in record["tables"] for column in table["columns"]]


def test_labels_that_stand_on_their_gridlines_do_not_shift_the_values(tmp_path):
    def draw(page):
        axes = page.subplots()
        axes.bar(KEYS, NORTH, zorder=2)
        axes.set(yticks=[], xlim=(-1, 4.5), ylim=(0, 85), frame_on=False)
        for value in range(0, 81, 20):
            axes.axhline(value, color="0.7", linewidth=0.8, zorder=1)
            axes.annotate(str(value), (-0.75, value), (0, 4), textcoords="offset points", ha="right")

    for record in tables_of(tmp_path, draw):
        assert cells(record) == [pytest.approx(NORTH, abs=0.6)], record


def test_values_have_no_more_digits_than_their_pixels(tmp_path):
    (record,) = tables_of(tmp_path, lambda page: page.subplots().bar(KEYS, [960, 412, 733, 128, 555]), ["png"])
    assert [it % 1 for it in cells(record)[0]] == [0] * 5


def test_a_line_has_rows_only_at_its_markers(tmp_path):
    def draw(page):
        axes = page.subplots()
        axes.plot([2011, 2013, 2016], [30, 40, 55], "o-")
        axes.set(xticks=range(2011, 2017), ylim=(0, 60))

    (record,) = tables_of(tmp_path, draw, ["png"])
    assert record["tables"][0]["keys"] == ["2011", "2013", "2016"]


def test_stacks_under_labels_as_wide_as_their_bars(tmp_path):
    def draw(page):
        axes, first = page.subplots(), np.array(RISING) + 0.25
        for values, bottom, name in [(first, 0, "North"), (FALLING, first, "South")]:
            bars = axes.bar(YEARS, values, bottom=bottom, label=name)
            axes.bar_label(bars, fmt="%.2f", label_type="center", color="white")
        axes.set_xticks(YEARS)
        page.legend(loc="outside upper center", ncols=2)

    (record,) = tables_of(tmp_path, draw, ["png"], (7.6, 4.2))
    assert cells(record) == [pytest.approx(RISING, abs=1.5), pytest.approx(FALLING, abs=1.5)]


def test_a_clipped_bar_has_no_value_and_no_redrawing(tmp_path):
    def draw(page):
        axes = page.subplots()
        axes.bar(KEYS, [31.5, 180, 22.4, 140, 47.3])
        axes.set_ylim(0, 60)

    for record in tables_of(tmp_path, draw):
        assert [it is None for it in cells(record)[0]] == [False, True, False, True, False]
        done = run("redraw", record["path"], "-o", tmp_path / "new.svg")
        assert (done.returncode, "runs past the end of its axis" in done.stderr) == (2, True)
        assert not (tmp_path / "new.svg").exists()


def test_a_second_horizontal_axis_gives_no_table(tmp_path):
    def draw(page):
        axes = page.subplots()
        axes.plot(YEARS, RISING)
        axes.twiny().plot(range(100, 1400, 100), FALLING, "C1")

    for record in tables_of(tmp_path, draw):
        assert (record["tables"], "a further axis" in record["error"]) == ([], True)


def test_a_bar_that_ends_within_a_break_has_no_value(tmp_path):
    def draw(page):
        axes = page.subplots()
        axes.bar(KEYS, [12, 26, 35, 52, 18])
        axes.set_yticks(range(0, 61, 10), [0, 10, 20, 30, 200, 210, 220])
        for height in (33.5, 36):
            axes.plot(
                [-0.012, 0.012], [height - 1, height + 1], "k", transform=axes.get_yaxis_transform(), clip_on=False
            )

    (record,) = tables_of(tmp_path, draw, ["svg"])
    assert cells(record) == [[12, 26, None, 212, 18]]


def test_a_negative_slice_keeps_its_sign(tmp_path):
    labels = ["Oak: 50", "Elm: 30", "Ash: -20"]
    for record in tables_of(tmp_path, lambda page: page.subplots().pie([50, 30, 20], labels=labels)):
        assert sorted(cells(record)[0]) == [-20, 30, 50]


def test_each_panel_of_a_grid_keeps_its_title_its_scale_its_place_and_its_colours(tmp_path):
    def draw(page):
        for axes, title, factor in zip(page.subplots(1, 2), ["Spring", "Autumn"], [1, 100], strict=True):
            axes.bar(KEYS[:3], np.multiply(NORTH[:3], factor), yerr=3 * factor, color=["#888888", "#cc2200", "#888888"])
            axes.set_title(title)

    for record in tables_of(tmp_path, draw, size=(8, 3.5)):
        assert [it["title"] for it in record["tables"]] == ["Spring", "Autumn"]
        assert cells(record) == [pytest.approx(np.multiply(NORTH[:3], it), rel=0.03) for it in (1, 100)]
        done = run("redraw", record["path"], "-o", new := tmp_path / "new.svg", "--force")
        assert "leaves out error bars" in done.stderr
        assert new.read_text().upper().count("#CC2200") == 2
        left, right = (it["region"] for it in records("axes", new)["new.svg"]["panels"])
        assert left[0] + left[2] < right[0]
