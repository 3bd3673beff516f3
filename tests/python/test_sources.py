"""Charts that are read at their source: Office files, Vega-Lite, Plotly and web pages."""

import base64
import io
import json
import zipfile

import docx
import openpyxl
import pptx
import pytest
import tomllib
import xlsxwriter
from conftest import CHARTS, ROOT, outcome, records, run, wrong_answers
from openpyxl.chart import BarChart, Reference

from fixtures.sources import data, office, plotly_figures, vega_lite

BAD_PICTURE = CHARTS / "truncated-axis.bars.png"
CUT = office.CASES["truncated-axis.automatic"]


def checked(folder, name, content):
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
    return records("check", folder / name)[name]


def test_every_case_in_every_format(sources):
    results = records("check", sources)
    assert len(results) > 180
    assert wrong_answers(results) == {}
    assert [name for name, it in results.items() if "unreadable" in it or len(it["findings"]) > 1] == []


def test_printed_axis_tables_give_the_same_answers(sources, tmp_path):
    (tmp_path / "all.jsonl").write_text(run("axes", sources, "--format=jsonl").stdout)
    found = {(it["source"], it["rule"]) for it in records("check", tmp_path / "all.jsonl")["all.jsonl"]["findings"]}
    assert found == {(it["path"], one["rule"]) for it in records("check", sources).values() for one in it["findings"]}


@pytest.mark.parametrize(
    "name",
    ["automatic.xlsx", "automatic.pptx", "automatic.docx", "domain.vl.json", "range.plotly.html", "horizontal.xlsx"],
)
def test_a_table_has_the_very_data_and_its_redrawing_is_clean(sources, tmp_path, name):
    path = sources / f"truncated-axis.{name}"
    (table,) = records("table", path)[path.name]["tables"]
    assert dict(zip(table["keys"], table["columns"][0]["cells"], strict=True)) == dict(
        zip(data.TEAMS, data.CLOSE, strict=True)
    )
    assert run("redraw", path, "-o", tmp_path / "honest.svg").returncode == 0
    assert outcome(records("check", tmp_path)["honest.svg"]) == "clean"


def test_a_finding_says_where_in_each_format(sources):
    book, deck, spec = (sources / f"truncated-axis.{it}" for it in ["automatic.xlsx", "fixed.pptx", "domain.vl.json"])
    lines = spec.read_text().splitlines()
    line = next(at for at, text in enumerate(lines, 1) if '"domain"' in text)
    column = lines[line - 1].index("[") + 1
    text = run("check", book, deck, spec).stdout
    assert '(sheet "Orders", chart "Chart 1", "By team", y axis)' in text
    assert "Office chose this bound by itself" in text
    assert '(slide 2, chart "Chart 1", y axis)' in text
    assert f"{spec}:{line}:{column} (y axis)" in text
    assert f",line={line},col={column}," in run("check", spec, "--format=github").stdout
    (result,) = json.loads(run("check", spec, "--format=sarif").stdout)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"] == {"startLine": line, "startColumn": column}
    assert "<svg" in run("check", book, "--format=html").stdout.replace("\\u003c", "<")


@pytest.mark.parametrize(
    ("place", "is_allowed"),
    [('sheet = "Orders"', True), ('sheet = "Data"', False), ('chart = "Chart 1"', True), ("slide = 1", False)],
)
def test_an_allowance_names_a_place(tmp_path, place, is_allowed):
    office.workbook(CUT, tmp_path / "a.xlsx")
    (tmp_path / "chartlint.toml").write_text(f'[[allow]]\npath = "a.xlsx"\nrule = "truncated-axis"\n{place}\n')
    assert ("allowed" in records("check", tmp_path)["a.xlsx"]) == is_allowed


def test_accepting_one_chart_hides_no_other_of_the_same_title(tmp_path):
    def write(*columns):
        with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
            for values in columns:
                sheet, chart = book.add_worksheet(), book.add_chart({"type": "column"})
                sheet.write_column(0, 0, values)
                chart.add_series({"values": [sheet.name, 0, 0, 3, 0]})
                chart.set_title({"name": "Orders"})
                sheet.insert_chart("C1", chart)

    write(data.CLOSE, data.SPREAD)
    run("check", "--accept", cwd=tmp_path)
    (allowance,) = tomllib.loads((tmp_path / "chartlint.toml").read_text())["allow"]
    assert (allowance["sheet"], allowance["chart"]) == ("Sheet1", "Chart 1")
    write(data.CLOSE, data.CLOSE)
    assert [it["sheet"] for it in records("check", tmp_path)["a.xlsx"]["findings"]] == ["Sheet2"]


def test_pasted_pictures_are_read_once_and_as_they_are_cropped(tmp_path):
    deck, text = pptx.Presentation(), docx.Document()
    first, second, third = (deck.slides.add_slide(deck.slide_layouts[6]).shapes for _ in range(3))
    first.add_picture(str(BAD_PICTURE), 0, 0).crop_bottom = 0.97
    second.add_picture(str(BAD_PICTURE), 0, 0)
    third.add_picture(str(BAD_PICTURE), 0, 0)
    deck.save(tmp_path / "a.pptx")
    text.add_picture(str(CHARTS / "clean.bars.png"))
    text.add_picture(str(BAD_PICTURE))
    text.save(tmp_path / "a.docx")
    found = {
        name: [(it.get("slide"), it["picture"], "fix" in it) for it in record["findings"]]
        for name, record in records("check", tmp_path).items()
    }
    assert found == {"a.pptx": [(2, 1, False)], "a.docx": [(None, 2, False)]}


@pytest.mark.parametrize(("cells", "answer"), [(data.CLOSE, "truncated-axis"), (["=1+1"] * 4, "unreadable")])
def test_a_chart_with_no_copy_of_its_cells(tmp_path, cells, answer):
    book, chart = openpyxl.Workbook(), BarChart()
    book.active.title = "It's Q3"
    for row in zip(data.TEAMS, cells, strict=True):
        book.active.append(row)
    chart.add_data(Reference(book.active, 2, 1, 2, 4))
    chart.set_categories(Reference(book.active, 1, 1, 1, 4))
    book.active.add_chart(chart, "D1")
    book.save(tmp_path / "a.xlsx")
    assert outcome(records("check", tmp_path)["a.xlsx"]) == answer


def test_a_damaged_chart_is_named_and_a_bomb_is_refused(tmp_path):
    for name, change in {"cut": lambda xml: xml[:900], "bomb": lambda xml: xml + b" " * (65 << 20)}.items():
        office.workbook(CUT, tmp_path / f"{name}.xlsx")
        office.rewritten(tmp_path / f"{name}.xlsx", change)
    (tmp_path / "short.xlsx").write_bytes((tmp_path / "cut.xlsx").read_bytes()[:2000])
    (tmp_path / "~$cut.xlsx").write_bytes(b"\x05Owner")
    results = records("check", tmp_path)
    assert list(results) == ["bomb.xlsx", "cut.xlsx", "short.xlsx"]
    assert results["cut.xlsx"]["reason"].startswith("damaged XML: xl/charts/chart1.xml")
    assert "past the limit of 67108864 bytes in a member" in results["bomb.xlsx"]["error"]
    assert results["short.xlsx"]["error"].startswith("damaged archive")


def test_the_cells_of_a_workbook_are_never_unpacked(tmp_path):
    office.workbook(CUT, tmp_path / "a.xlsx")
    office.rewritten(tmp_path / "a.xlsx", lambda xml: b"no XML" if b"<sheetData" in xml else xml, "sheet")
    assert outcome(records("check", tmp_path)["a.xlsx"]) == "truncated-axis"


def test_the_names_of_members_may_differ_in_case(tmp_path):
    office.workbook(CUT, file := tmp_path / "a.xlsx")
    with zipfile.ZipFile(io.BytesIO(file.read_bytes())) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name.replace("chart1", "Chart1").replace("sheet1", "Sheet1"), old.read(name))
    assert len(records("check", "--fix", tmp_path)["a.xlsx"]["fixed"]) == 1


def test_opendocument(tmp_path):
    results = records("check", ROOT / "fixtures" / "opendocument")
    assert (len(results), wrong_answers(results)) == (3, {})
    assert results["truncated-axis.fixed.ods"]["findings"][0]["sheet"] == "Orders"
    assert results["3d.columns.odp"]["findings"][0]["slide"] == 2


ELSEWHERE = {"data": {"url": "data.json"}}
TIME, AMOUNT = {"field": "t", "type": "temporal"}, {"field": "v", "type": "quantitative"}


@pytest.mark.parametrize(
    ("mark", "x", "y", "answer", "is_named"),
    [
        ("bar", TIME, AMOUNT, "clean", False),
        ("bar", TIME, AMOUNT | {"scale": {"domain": [50, 90]}}, "truncated-axis", False),
        ("bar", TIME, AMOUNT | {"scale": {"domainMin": 50}}, "truncated-axis", False),
        ("line", TIME, AMOUNT | {"scale": {"reverse": True}}, "inverted-axis", False),
        ("line", TIME, AMOUNT | {"scale": {"zero": False}}, "clean", False),
        ("bar", TIME, AMOUNT | {"aggregate": "mean", "scale": {"zero": False}}, "clean", True),
        ("bar", {"field": "k"}, AMOUNT, "clean", True),
    ],
)
def test_data_that_is_elsewhere_is_never_opened(tmp_path, mark, x, y, answer, is_named):
    (tmp_path / "data.json").write_text(json.dumps([{"k": it, "v": 1} for it in data.SHUFFLED_MONTHS]))
    record = checked(tmp_path, "a.json", ELSEWHERE | {"mark": mark, "encoding": {"x": x, "y": y}})
    assert (outcome(record), "unreadable" in record) == (answer, is_named)


def test_a_filter_that_is_not_understood_accuses_nothing(tmp_path):
    chart = vega_lite.cases()["item-order.months"].transform_filter("indexof(['Jan', 'Mar'], datum.key) >= 0")
    record = checked(tmp_path, "a.json", chart.to_json())
    assert (outcome(record), "unreadable" in record) == ("clean", True)


def test_a_selection_with_a_value_counts_in_a_nested_view_too(tmp_path):
    spec = vega_lite.cases()["item-order.months"].to_dict()
    view = {key: spec.pop(key) for key in ("mark", "encoding")}
    view["params"] = [{"name": "picked", "select": {"type": "point", "fields": ["key"]}, "value": [{"key": "Jan"}]}]
    record = checked(tmp_path, "a.json", spec | {"vconcat": [view | {"transform": [{"filter": {"param": "picked"}}]}]})
    assert (outcome(record), "unreadable" in record) == ("clean", True)


@pytest.mark.parametrize(("mode", "reaches_below_zero"), [("stack", False), ("relative", True)])
def test_plotly_stacks_negative_values_by_its_barmode(tmp_path, mode, reaches_below_zero):
    traces = [{"type": "bar", "x": ["Oak", "Elm"], "y": values} for values in ([10, 20], [-4, -6])]
    (tmp_path / "a.json").write_text(json.dumps({"data": traces, "layout": {"barmode": mode}}))
    (panel,) = records("axes", tmp_path / "a.json")["a.json"]["panels"]
    assert (panel["scales"]["y1"]["domain"][0] < 0) == reaches_below_zero


def test_plotly_bars_on_a_second_category_axis_are_named(tmp_path):
    traces = [{"type": "bar", "orientation": "h", "x": [3, 5], "y": ["Oak", "Elm"], "yaxis": it} for it in ("y", "y2")]
    record = checked(tmp_path, "a.json", {"data": traces, "layout": {"yaxis2": {"overlaying": "y"}}})
    assert "second category axis" in record["unreadable"][0]["reason"]


def test_numbered_categories_are_listed_from_the_top(tmp_path):
    chart = vega_lite.chart([0, 1, 2, 3], data.SPREAD).mark_point().encode(x="value:Q", y="key:O")
    assert outcome(checked(tmp_path, "a.json", chart.to_json())) == "clean"


def test_repetition_without_end_is_refused(tmp_path):
    spec = {"mark": "bar", "encoding": {"y": AMOUNT}}
    for _ in range(12):
        spec = {"repeat": list("abcdefgh"), "spec": spec}
    assert "past the limit" in checked(tmp_path, "a.json", spec)["error"]


def page(body):
    return f"<!doctype html>\n<title>Report</title>\n<body>\n{body}\n</body>"


def pages():
    figure = plotly_figures.cases()["truncated-axis.range"]
    svg = "<svg" + (CHARTS / "truncated-axis.bars.svg").read_text().split("<svg", 1)[1]
    picture = base64.b64encode(BAD_PICTURE.read_bytes()).decode()
    traces = "[{type: 'bar', x: ['A', 'B'], y: [91, 94]}]"
    variables = f"var traces = {traces}; // a }} in a comment\nconst layout = {{yaxis: {{range: [90, 95]}},}};"
    call = "Plotly.newPlot('chart', traces, layout)"
    widget = f'<script type="application/json" data-for="w">{{"x": {figure.to_json()}}}</script>'
    return {
        "truncated-axis.whole-library": figure.to_html(),
        "truncated-axis.svg": page(svg.replace(' xmlns:xlink="http://www.w3.org/1999/xlink"', "")),
        "truncated-axis.picture": page(f"<img alt='a > b' src=\"data:image/png;base64,{picture}\">"),
        "truncated-axis.variables": page(f"<script>{variables}\n{call}</script>"),
        "truncated-axis.widget": page(f'<div id="w" class="plotly html-widget"></div>{widget}'),
        "unreadable.changed-variable": page(f"<script>{variables}\nlayout.yaxis.range[0] = 0; {call}</script>"),
        "unreadable.chart-js": page("<canvas id=c></canvas><script>new Chart(c, config)</script>"),
        "unreadable.library": page('<script src="d3.v7.min.js"></script><script src="draw.js"></script>'),
        "unreadable.widget": page('<div id="w" class="dygraphs html-widget"></div>'),
        "no-chart.comment": page(f"<!-- {svg.replace('--', '')} --><img src='figure.png'>"),
        "no-chart.icon": page('<svg viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'),
        "no-chart.template": "{# A comment #}\n<script>{{ code }}</script>",
        "no-chart.words": "Not found",
        "no-chart.report": run("check", BAD_PICTURE, "--format=html").stdout,
    }


def test_web_pages(tmp_path):
    for name, html in pages().items():
        (tmp_path / f"{name}.html").write_text(html)
    results = records("check", tmp_path)
    assert wrong_answers(results) == {}
    assert [name for name, it in results.items() if it["findings"] and "unreadable" in it] == []
    assert results["truncated-axis.variables.html"]["findings"][0]["line"] == 5


def test_json_of_other_kinds_is_no_chart(tmp_path):
    others = [{"data": [{"x": 1, "y": 2, "type": "bar"}]}, {"layout": "wide", "data": []}, {"mark": 1, "encoding": "x"}]
    assert {checked(tmp_path, "a.json", it)["status"] for it in others} == {"no-chart"}


def test_an_output_counts_once_and_is_not_edited(tmp_path):
    figure, chart = plotly_figures.cases()["truncated-axis.range"], vega_lite.cases()["truncated-axis.domain"]
    html = figure.to_html(full_html=False, include_plotlyjs=False)
    bundles = [
        {"application/vnd.plotly.v1+json": json.loads(figure.to_json()), "text/html": html},
        {"text/html": html},
        chart._repr_mimebundle_(),
        {"application/vnd.vegalite.v5.json": chart.to_dict()},
    ]
    cells = [{"cell_type": "code", "outputs": [{"output_type": "display_data", "data": it}]} for it in bundles]
    record = checked(tmp_path, "a.ipynb", notebook := json.dumps({"cells": cells, "nbformat": 4}))
    assert [(it["cell"], "fix" in it, "line" in it) for it in record["findings"]] == [
        (cell, False, False) for cell in range(1, 5)
    ]
    done = run("check", "--fix", tmp_path)
    assert (tmp_path / "a.ipynb").read_text() == notebook
    assert "cell 3: a rerun would undo an edit of the output, so change the code" in done.stderr
    assert "alt.Scale(zero=True)" in done.stderr
