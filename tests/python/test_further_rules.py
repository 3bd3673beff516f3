"""The rules beyond the twelve misleaders, the group `clarity`, and a team's rules on colours and text."""

import altair as alt
import matplotlib.style
import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import pytest
import xlsxwriter
from conftest import ROOT, commands_of, records, run, run_page
from matplotlib.figure import Figure

from fixtures.gallery.further import FURTHER, PORTS, further_figure

PICTURES = ROOT / "fixtures" / "further"


def rules_of(record):
    return {finding["rule"] for finding in record["findings"]}


@pytest.mark.parametrize(("style", "extensions"), [("default", ["png", "svg", "pdf"]), ("ggplot", ["png"])])
def test_each_fault_is_found_and_its_twin_passes(tmp_path, style, extensions):
    with matplotlib.style.context(style):
        for name in FURTHER:
            for look in ("faulty", "honest"):
                page = further_figure(name, look == "faulty")
                for extension in extensions:
                    page.savefig(tmp_path / f"{name}.{look}.{extension}", dpi=150)
    results = records("check", tmp_path, "--extend-select=clarity")
    assert len(results) == 2 * len(FURTHER) * len(extensions)
    assert [name for name, it in results.items() if (name.split(".")[0] in rules_of(it)) != (".faulty." in name)] == []


def test_printed_axis_tables_give_the_same_findings(tmp_path):
    (tmp_path / "all.jsonl").write_text(run("axes", PICTURES, "--format=jsonl").stdout)
    (again,) = records("check", tmp_path / "all.jsonl", "--extend-select=clarity").values()
    first = records("check", PICTURES, "--extend-select=clarity").values()
    assert {(it["source"], it["rule"]) for it in again["findings"]} == {
        (it["path"], rule) for it in first for rule in rules_of(it)
    }


def test_no_further_rule_fails_a_run():
    assert run("check", PICTURES, "--extend-select=clarity").returncode == 0


@pytest.mark.parametrize(
    ("options", "settings", "expected"),
    [
        ([], "", None),
        (["--extend-select=clarity"], "", "note"),
        (["--select=clarity"], "", "note"),
        (["--select=small-text"], "", "note"),
        (["--select=3d", "--extend-select=small-text"], "", "note"),
        (["--extend-select=clarity", "--ignore=small-text"], "", None),
        (["--ignore=clarity"], "extend-select = ['small-text']", None),
        ([], "extend-select = ['clarity']", "note"),
        ([], "[severity]\nclarity = 'error'", "error"),
        ([], "[severity]\nclarity = 'error'\nsmall-text = 'off'", None),
        ([], "extend-select = ['clarity']\n[[allow]]\npath = '*.png'\nrule = 'clarity'", None),
    ],
)
def test_a_group_is_taken_wherever_a_rule_is(tmp_path, options, settings, expected):
    (tmp_path / "a.png").write_bytes((PICTURES / "small-text.faulty.png").read_bytes())
    run("check", tmp_path)  # A cached result of the default rules must not answer for others.
    (tmp_path / "chartlint.toml").write_text(settings)
    findings = records("check", tmp_path, *options)["a.png"]["findings"]
    assert [it["severity"] for it in findings if it["rule"] == "small-text"] == [expected] * bool(expected)


def test_a_teams_rule_keeps_an_id_that_a_further_rule_has(tmp_path):
    check = 'check = [{ each = "panel", when = "true", message = "ours" }]'
    (tmp_path / "own.toml").write_text(f'id = "small-text"\nseverity = "error"\nsummary = "Ours"\n{check}')
    (record,) = records(
        "check", PICTURES / "small-text.faulty.png", "--rule-dir", tmp_path, "--select=small-text"
    ).values()
    assert [it["message"] for it in record["findings"]] == ["ours"]


def test_the_house_rules_of_the_manual(tmp_path):
    shown = (ROOT / "docs" / "house-style.md").read_text().split("```text\n")[1].split("```")[0]
    assert shown in run_page(tmp_path, commands_of("house-style.md"))


def series(count):
    rows = [(year, f"Line {at:02}", at + year % 3) for at in range(count) for year in range(2018, 2023)]
    return pd.DataFrame(rows, columns=["year", "line", "ships"])


def altair_lines(count, **scale):
    return (
        alt.Chart(series(count))
        .mark_line()
        .encode(x="year:O", y="ships", color=alt.Color("line", scale=alt.Scale(**scale)))
    )


def altair_grid(scheme):
    return (
        alt.Chart(series(3))
        .mark_rect()
        .encode(x="year:O", y="line", color=alt.Color("ships", scale=alt.Scale(scheme=scheme)))
    )


def altair_bars(top=alt.Undefined, **axis):
    y = alt.Y("sum(ships)", scale=alt.Scale(domainMax=top), axis=alt.Axis(**axis))
    return alt.Chart(series(3)).mark_bar().encode(x="line", y=y)


BARS = {"x": PORTS[:3], "y": [12, 90, 31]}
SPECIFICATIONS = {
    "clipped-bars": [
        (px.bar(**BARS, range_y=[0, 50]), px.bar(**BARS, range_y=[0, 50], text_auto=True)),
        (altair_bars(12), altair_bars(30)),
    ],
    "stacked-log": [
        tuple(px.bar(series(2), "year", "ships", color="line", log_y=True, barmode=it) for it in ("stack", "group"))
    ],
    "repeated-color": [
        (
            px.line(series(11), "year", "ships", color="line"),
            px.line(series(11), "year", "ships", color="line", line_dash="line"),
        ),
        (altair_lines(11), altair_lines(11, scheme="tableau20")),
    ],
    "rainbow-colormap": [
        tuple(px.imshow([[1, 2], [3, 4]], color_continuous_scale=it) for it in ("jet", "spectral")),
        (altair_grid("turbo"), altair_grid("viridis")),
    ],
    "indistinct-colors": [
        (altair_lines(2, range=["#d62728", "#2ca02c"]), altair_lines(2, range=["#0072b2", "#e69f00"]))
    ],
    "missing-axis-title": [(go.Figure(go.Bar(**BARS)), px.bar(**BARS)), (altair_bars(title=None), altair_bars())],
    "small-text": [
        (px.bar(**BARS).update_layout(font_size=6), px.bar(**BARS)),
        (altair_bars(labelFontSize=6), altair_bars()),
    ],
}


@pytest.mark.parametrize("rule", SPECIFICATIONS)
def test_in_specifications(tmp_path, rule):
    for number, pair in enumerate(SPECIFICATIONS[rule]):
        for look, chart in zip(("faulty", "honest"), pair, strict=True):
            (tmp_path / f"{look}.{number}.json").write_text(chart.to_json())
    results = records("check", tmp_path, f"--select={rule}")
    assert {name for name, it in results.items() if it["findings"]} == {name for name in results if "faulty" in name}


@pytest.mark.parametrize(
    ("rule", "kind", "axis", "fills"),
    [
        ("clipped-bars", {}, {"max": 50}, []),
        ("stacked-log", {"subtype": "stacked"}, {"log_base": 10}, []),
        ("repeated-color", {}, {}, ["#336699", "#336699"]),
        ("indistinct-colors", {}, {}, ["#d62728", "#2ca02c"]),
        ("small-text", {}, {"num_font": {"size": 5}}, []),
        ("missing-axis-title", {}, {"name": None}, []),
        (None, {}, {}, []),
    ],
)
def test_in_a_workbook(tmp_path, rule, kind, axis, fills):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet, chart = book.add_worksheet("Data"), book.add_chart({"type": "column", **kind})
        for at, column in enumerate([PORTS[:3], [12, 90, 31], [25, 14, 40]]):
            sheet.write_column(0, at, column)
        for at, name in enumerate(["In", "Out"], 1):
            fill = {"fill": {"color": fills[at - 1]}} if fills else {}
            chart.add_series(
                {"name": name, "categories": ["Data", 0, 0, 2, 0], "values": ["Data", 0, at, 2, at], **fill}
            )
        chart.set_y_axis({"name": "Ships", **axis})
        sheet.insert_chart("E2", chart)
    assert rules_of(records("check", tmp_path, "--extend-select=clarity")["a.xlsx"]) == {rule} - {None}


@pytest.mark.parametrize("extension", ["png", "svg"])
def test_the_tail_of_a_histogram_is_not_clipped_by_its_baseline(tmp_path, extension):
    axes = (page := Figure((5, 4))).subplots()
    axes.bar(range(12), [640.5, 320.2, 95.7, 60.1, 40.4, 21.9, 9.2, 4.4, 3.1, 2.6, 3.3, 2.2], 1, ec="k", clip_on=False)
    page.savefig(path := tmp_path / f"a.{extension}")
    assert records("check", path)[path.name]["findings"] == []
