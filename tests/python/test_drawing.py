"""Linting where charts are made: in a script, a test suite and a notebook."""

import json
import os
import subprocess
import sys

import chartlint
import nbclient
import nbformat
import pandas as pd
import pytest
import seaborn
from conftest import CHARTS, ROOT, commands_of, run_page
from matplotlib.figure import Figure

from fixtures.sources import data, plotly_figures, vega_lite

PLOTS = """import matplotlib.pyplot as plt

def draw(bottom):
    plt.figure()
    plt.bar(["Base", "Pruned", "Ours"], [0.925, 0.918, 0.938])
    plt.ylim(bottom=bottom)
"""


def python(folder, *arguments):
    variables = os.environ | {"PYTHONPATH": str(ROOT / "python")}
    return subprocess.run([sys.executable, *arguments], cwd=folder, env=variables, capture_output=True, text=True)


def test_the_manual(tmp_path):
    shown = (ROOT / "docs" / "python.md").read_text().split("```text\n")[1].split("```")[0]
    assert shown in run_page(tmp_path, commands_of("python.md"))
    assert (tmp_path / "accuracy.png").exists()


def test_a_finding_names_the_line_in_every_format(tmp_path):
    calls = ["draw(0.9)", "plt.savefig(sys.argv[1])", "plt.savefig('a.pdf')", "draw(0)", "draw(0.8)", "plt.show()"]
    (tmp_path / "plot.py").write_text(PLOTS + "import sys; print('Drawing')\n" + "\n".join(calls))
    printed = {
        form: python(tmp_path, "-m", "chartlint", f"--format={form}", "plot.py", "a.png")
        for form in ["jsonl", "sarif", "github", "csv", "html"]
    }
    assert {it.returncode for it in printed.values()} == {1}
    found = [
        (it["path"], [one["line"] for one in it["findings"]])
        for it in map(json.loads, printed["jsonl"].stdout.splitlines())
    ]
    assert found == [("plot.py", [9]), ("plot.py", []), ("plot.py", [13])]
    results = json.loads(printed["sarif"].stdout)["runs"][0]["results"]
    assert [it["locations"][0]["physicalLocation"]["region"]["startLine"] for it in results] == [9, 13]
    assert results[0]["partialFingerprints"] != results[1]["partialFingerprints"]
    assert "file=plot.py,line=9," in printed["github"].stdout
    assert printed["csv"].stdout.splitlines()[1].endswith(",9,1")
    assert '"where":"line 9, y axis"' in printed["html"].stdout


@pytest.mark.parametrize(
    ("code", "allowance", "status"),
    [
        ("draw(0.9); plt.show()", "line = 7", 0),
        ("draw(0.9); plt.show()", "line = 8", 1),
        ("draw(0.9); plt.savefig('a.png', metadata={'Keywords': 'chartlint:allow=truncated-axis'})", "line = 1", 0),
        ("draw(0); plt.show(); raise ValueError", "", 2),
        ("draw(0); plt.show(); raise SystemExit(0)", "", 0),
        ("draw(0)", "", 2),
    ],
)
def test_the_status_of_a_script(tmp_path, code, allowance, status):
    (tmp_path / "plot.py").write_text(PLOTS + code)
    (tmp_path / "chartlint.toml").write_text(f'[[allow]]\npath = "plot.py"\nrule = "truncated-axis"\n{allowance}')
    assert python(tmp_path, "-m", "chartlint", "plot.py").returncode == status


@pytest.mark.parametrize("workers", [[], ["-n2"]], ids=["alone", "xdist"])
def test_a_suite_starts_the_program_once(tmp_path, monkeypatch, workers):
    cases = "import pytest\n@pytest.mark.parametrize('bottom', [0, 0.9, 0])\ndef test_it(bottom, tmp_path):\n"
    (tmp_path / "test_plots.py").write_text(f"{PLOTS}{cases}    draw(bottom); plt.savefig(tmp_path / 'a.png')")
    (counter := tmp_path / "chartlint").write_text(
        f'#!/bin/sh\necho >> starts\nexec {ROOT}/target/release/chartlint "$@"'
    )
    counter.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    done = python(tmp_path, "-m", "pytest", "-p", "chartlint._pytest", "--chartlint", *workers)
    assert (done.returncode, (tmp_path / "starts").read_text()) == (1, "\n")
    assert "--> test_plots.py:10:1" in done.stdout and "Checked 3 charts" in done.stdout and "3 passed" in done.stdout


def test_findings_show_under_their_cell(tmp_path):
    cells = [
        "%matplotlib inline\n%load_ext chartlint",
        PLOTS,
        "draw(0)",
        "draw(0.9)",
        "%unload_ext chartlint",
        "draw(0.9)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.NotebookClient(notebook).execute(cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT / "python")})
    kinds = [[it.output_type for it in cell.outputs] for cell in notebook.cells[2:]]
    assert kinds == [["display_data"], ["display_data", "stream"], [], ["display_data"]]
    assert notebook.cells[3].outputs[1].text.startswith("error[truncated-axis]: the bars start at 0.90")


def charts():
    axes = Figure().subfigures(1, 1, squeeze=False)[0, 0].subplots()
    axes.bar(data.TEAMS, data.CLOSE)
    axes.set_ylim(bottom=880)
    grid = seaborn.catplot(x=data.TEAMS, y=data.CLOSE, kind="bar").set(ylim=(880, 950))
    return [axes, grid, vega_lite.cases()["truncated-axis.domain"], plotly_figures.cases()["truncated-axis.range"]]


def test_the_api_takes_the_charts_of_each_library():
    for chart in charts():
        assert [it.rule for it in chartlint.check(chart).findings] == ["truncated-axis"]
        assert sorted(chartlint.table(chart).tables[0].keys) == sorted(data.TEAMS)
    assert len(chartlint.check(pd.Series([CHARTS / "clean.bars.svg", CHARTS / "clean.line.svg"])).results) == 2


def test_help_on_a_shared_axis_spares_the_other_panels():
    bars, line = Figure((8, 4)).subplots(1, 2, sharey=True)
    bars.bar(data.TEAMS, data.CLOSE)
    line.plot(range(4), data.CLOSE)
    line.set_ylim(880, 950)
    (finding,) = chartlint.check(bars).findings
    assert "sharey=False" in finding.help
