import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import chartlint
import matplotlib
import pytest
from conftest import CHARTS, commands_of, run_page
from matplotlib.figure import Figure

from fixtures.gallery import figure
from fixtures.sources import office


@pytest.mark.parametrize("fonts", ["path", "none"])
def test_a_figure_is_checked(fonts):
    with matplotlib.rc_context({"svg.fonttype": fonts}):
        (finding,) = chartlint.check(figure("truncated-axis.bars")).findings
    assert (finding.rule, finding.severity, finding.axis) == ("truncated-axis", "error", "y1")
    assert "set_ylim" in finding.help


def test_a_folder_is_checked():
    report = chartlint.check(CHARTS, select=["dual-axis"])
    assert [finding.rule for finding in report.findings] == ["dual-axis"] * 3
    assert {result.status for result in report.results} == {"checked", "no-chart"}


def test_assert_clean():
    chartlint.assert_clean(figure("clean.bars"))
    chartlint.assert_clean(figure("dual-axis.lines"), fail_on="error")
    chartlint.assert_clean(figure("dual-axis.lines"), ignore="dual-axis")
    with pytest.raises(AssertionError, match=r"warning\[dual-axis\]"):
        chartlint.assert_clean(figure("dual-axis.lines"))


def test_what_was_not_read_is_not_clean():
    unlabelled = figure("truncated-axis.bars")
    unlabelled.axes[0].set_yticks([])
    for target, message in [
        (unlabelled, "could not be read"),
        (Figure(), "no chart"),
        ("-absent.png", "cannot be read"),
    ]:
        with pytest.raises(AssertionError, match=message):
            chartlint.assert_clean(target)


def test_a_panel_that_was_not_read_is_not_clean():
    half = Figure()
    above, below = half.subplots(2)
    above.plot([3, 1, 4, 1, 5])
    below.bar(["Oak", "Elm", "Ash"], [91, 94, 97])
    below.set(ylim=(90, 98), yticks=[])
    (result,) = chartlint.check(half).results
    assert (result.status, result.has_unreadable) == ("checked", True)


def test_a_failed_run_raises():
    with pytest.raises(chartlint.ChartlintError, match="did you mean `dual-axis`"):
        chartlint.check(CHARTS, select=["dual"])


@pytest.mark.parametrize(
    ("extension", "keywords"),
    [
        ("png", "chartlint:allow=dual-axis"),
        ("pdf", "trade, chartlint:allow=dual-axis"),
        ("svg", ["chartlint:allow=dual-axis"]),
    ],
)
def test_a_figure_carries_its_own_allowance(tmp_path, extension, keywords):
    path = tmp_path / f"a.{extension}"
    figure("dual-axis.lines").savefig(path, metadata={"Keywords": keywords})
    assert not chartlint.check(path).findings
    assert chartlint.check(path, isolated=True).findings


def test_a_figure_gives_its_table_and_is_redrawn(tmp_path):
    truncated = figure("truncated-axis.bars")
    read = chartlint.table(truncated)
    (table,) = read.tables
    assert (table.keys[-1], table.columns[0].name, read.gaps) == ("Ours", "Accuracy", ())
    assert table.columns[0].cells == pytest.approx([0.925, 0.918, 0.931, 0.938], abs=1e-4)
    assert chartlint.redraw(truncated, tmp_path / "new.svg") == ()
    chartlint.assert_clean(tmp_path / "new.svg", fail_on="note")
    with pytest.raises(chartlint.ChartlintError, match="exists"):
        chartlint.redraw(truncated, tmp_path / "new.svg")
    chartlint.redraw(figure("clean.line"), tmp_path / "new.svg", force=True)
    assert "Accidents" in (tmp_path / "new.svg").read_text()
    with pytest.raises(chartlint.ChartlintError, match="no chart"):
        chartlint.table(Figure())


def test_two_scales_are_redrawn_as_two_panels_of_one_table(tmp_path):
    dual = Figure(layout="constrained")
    left, years = dual.subplots(), ["2019", "2020", "2021", "2022"]
    left.bar(years, [310, 380, 360, 390], label="Imports")
    right = left.twinx()
    right.plot(years, [4.2, 3.1, 5.5, 4.8], "C1", label="Rainfall")
    left.set(ylabel="Imports", title="Trade and weather")
    right.set(ylabel="Rainfall")
    dual.legend(loc="outside right upper")
    chartlint.redraw(dual, tmp_path / "new.svg")
    chartlint.assert_clean(tmp_path / "new.svg", fail_on="note")
    (table,) = chartlint.table(tmp_path / "new.svg").tables
    assert (table.panels, [column.name for column in table.columns]) == ((0, 1), ["Imports", "Rainfall"])
    assert table.columns[1].cells == pytest.approx([4.2, 3.1, 5.5, 4.8], abs=0.03)


def test_many_files_go_through_one_run(tmp_path):
    paths = [CHARTS / name for name in ["truncated-axis.bars.svg", "no-chart.diagram.svg", "clean.line.svg"]]
    assert [result.status for result in chartlint.check(iter(paths)).results] == ["checked", "no-chart", "checked"]

    bars, diagram, line = chartlint.table_each(paths)
    assert (bars, line) == (chartlint.table(paths[0]), chartlint.table(paths[2]))
    assert (diagram.path, diagram.tables, diagram.error) == (str(paths[1]), (), "it holds no chart")

    bars, diagram, _ = chartlint.redraw_each(paths, tmp_path / "new")
    assert (bars.written, bars.error) == ((str(tmp_path / "new" / "truncated-axis.bars.svg.redrawn.svg"),), None)
    assert diagram.written == () and "no chart" in diagram.error
    assert [it.tables[0].keys[-1] for it in chartlint.table_each(tmp_path / "new")] == [line.tables[0].keys[-1], "Ours"]
    with pytest.raises(chartlint.ChartlintError, match="no file to look at"):
        chartlint.table_each([])


class Echo(BaseHTTPRequestHandler):
    """A model that replies with its prompt."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": request["messages"][0]}]}).encode())


def test_a_question_is_asked_of_the_table_of_a_misleading_figure(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Echo) as server:
        Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setenv("CHARTLINT_MLLM_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("CHARTLINT_MLLM_MODEL", "echo")
        answer = chartlint.ask(figure("truncated-axis.bars"), "-Which is best?")
    assert (answer.method, answer.findings[0].rule) == ("table-only", "truncated-axis")
    assert "Ours,0.938" in answer.text and "-Which is best?" in answer.text


def test_the_manual_on_mending(tmp_path):
    assert "'Ours': 0.93" in run_page(tmp_path, commands_of("mending.md"))
    assert chartlint.check(tmp_path / "redrawn").findings == ()
    assert len(list((tmp_path / "redrawn").glob("*.redrawn.png"))) == 2


def test_a_workbook_is_checked_and_mended(tmp_path):
    office.workbook(office.CASES["truncated-axis.automatic"], path := tmp_path / "a.xlsx")
    (finding,) = chartlint.check(path).findings
    assert (finding.sheet, finding.chart, finding.fix) == ("Orders", "Chart 1", "zero-baseline")
    assert chartlint.check(path, fix=True).results[0].fixed == (finding,)
    chartlint.assert_clean(path)
