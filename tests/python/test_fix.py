"""`check --fix` and `--diff`."""

import json
import shutil
import subprocess
import zipfile

import pytest
from conftest import ROOT, outcome, records, run

from fixtures.sources import data, office, plotly_figures, vega_lite

FIXABLE = ("truncated-axis", "inverted-axis", "3d", "item-order")
OFFICE = ("xlsx", "pptx", "docx")


def cells(folder):
    """The data of each file, whatever the order of its rows."""
    return {
        name: [
            sorted(zip(table["keys"], it["cells"], strict=True))
            for table in record["tables"]
            for it in table["columns"]
        ]
        for name, record in records("table", folder).items()
    }


def test_each_remedy_mends_its_fault_and_leaves_the_data(sources, tmp_path):
    folder = shutil.copytree(sources, tmp_path / "copy")
    shutil.copytree(ROOT / "fixtures" / "opendocument", folder, dirs_exist_ok=True)
    before, old_cells = records("check", folder), cells(folder)
    old_bytes = {path.name: path.read_bytes() for path in folder.iterdir()}
    # Office cannot sort an axis without moving the data.
    fixable = {it for it in before if it.startswith(FIXABLE) and not (it.startswith("item") and it.endswith(OFFICE))}
    assert {name for name, it in before.items() if any("fix" in one for one in it["findings"])} == fixable
    assert {name for name, it in records("check", "--fix", folder).items() if "fixed" in it} == fixable
    assert {name for name, old in old_bytes.items() if (folder / name).read_bytes() != old} == fixable
    assert {outcome(it) for name, it in records("check", folder).items() if name in fixable} == {"clean"}
    assert cells(folder) == old_cells


def test_only_the_bound_of_a_workbook_changes(tmp_path):
    def members():
        with zipfile.ZipFile(path) as archive:
            return {it.filename: (it.date_time, archive.read(it)) for it in archive.infolist()}

    office.workbook(office.CASES["truncated-axis.automatic"], path := tmp_path / "a.xlsx")
    path.chmod(0o640)
    old = members()
    done = run("check", "--fix", path)
    assert (done.returncode, "no findings, 1 fixed" in done.stderr) == (0, True)
    when, xml = old["xl/charts/chart1.xml"]
    head, tail = xml.rsplit(b"</c:scaling>", 1)
    old["xl/charts/chart1.xml"] = (when, head + b'<c:min val="0"/></c:scaling>' + tail)
    assert list(members().items()) == list(old.items())
    assert (path.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o640, [path])


SPEC = """{
\t// Bestellungen für März
\t"data": {"values": [{"k": "A", "v": 91.0}, {"k": "B", "v": 9.4e1}]},
\t"mark": "bar",
\t"encoding": {"x": {"field": "k"}, "y": {"field": "v", "type": "quantitative", "scale": {"domain": [ 90 , 95 ]}}}
}
"""


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_every_other_byte_of_a_text_stays(tmp_path, encoding, line_end):
    (path := tmp_path / "a.json").write_text("\n" + SPEC, encoding, newline=line_end)
    run("check", "--fix", path)
    assert path.read_bytes() == ("\n" + SPEC).replace("[ 90 ,", "[ 0 ,").replace("\n", line_end).encode(encoding)


def test_text_that_could_not_be_written_back_is_left(tmp_path):
    (path := tmp_path / "a.json").write_text(SPEC, "latin-1")
    assert run("check", "--fix", path).returncode == 1
    assert path.read_text("latin-1") == SPEC


def test_the_diff_is_a_patch_and_writes_nothing(tmp_path):
    (path := tmp_path / "a.json").write_text(SPEC)
    office.workbook(office.CASES["inverted-axis.line"], tmp_path / "b.xlsx")
    done = run("check", "--diff", "a.json", cwd=tmp_path)
    assert (done.returncode, path.read_text()) == (1, SPEC)
    assert "1 error, which --fix can mend" in done.stderr
    subprocess.run(["git", "apply", "-p0"], input=done.stdout, text=True, cwd=tmp_path, check=True)
    assert path.read_text() == SPEC.replace("[ 90 ,", "[ 0 ,")
    changed = [it for it in run("check", "--diff", "b.xlsx", cwd=tmp_path).stdout.splitlines() if it[0] in "+-"]
    assert changed[1:] == [
        "+++ b.xlsx/xl/charts/chart1.xml",
        '-<c:orientation val="maxMin"/>',
        '+<c:orientation val="minMax"/>',
    ]


def test_two_faults_of_one_range_are_both_mended(tmp_path):
    plotly_figures.bars(data.TEAMS, data.CLOSE).update_yaxes(range=[950, 880]).write_json(path := tmp_path / "a.json")
    assert len(records("check", "--fix", path)["a.json"]["fixed"]) == 2
    assert json.loads(path.read_text())["layout"]["yaxis"]["range"] == [0, 950]


@pytest.mark.parametrize("option", [["--ignore=truncated-axis"], []], ids=["ignored", "allowed"])
def test_a_finding_that_does_not_count_is_not_mended(tmp_path, option):
    (path := tmp_path / "a.json").write_text(SPEC)
    (tmp_path / "chartlint.toml").write_text(
        "" if option else '[[allow]]\npath = "*"\nrule = "truncated-axis"\nline = 5'
    )
    assert (run("check", "--fix", *option, path).returncode, path.read_text()) == (0, SPEC)


def test_a_remedy_that_does_not_help_is_not_written(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "own.toml").write_text(
        'id = "own"\nseverity = "error"\nsummary = "Bars"\n[[check]]\neach = "axis"\n'
        'when = "axis.measures_length"\nmessage = "bars"\nremedy = "zero-baseline"'
    )
    (path := tmp_path / "a.json").write_text(SPEC)
    record = records("check", "--fix", "--select=own", "--rule-dir", tmp_path / "rules", path)["a.json"]
    assert ([it.get("fix") for it in record["findings"]], path.read_text()) == ([None], SPEC)


def test_a_chart_with_shapes_over_it_is_only_advised_on(tmp_path):
    office.workbook(office.CASES["truncated-axis.fixed"], path := tmp_path / "a.xlsx")
    office.rewritten(path, lambda xml: xml.replace(b"</c:chartSpace>", b'<c:userShapes r:id="rId1"/></c:chartSpace>'))
    assert ["fix" in it for it in records("check", "--fix", path)["a.xlsx"]["findings"]] == [False]


def test_a_label_stays_text_in_the_script_that_it_is_written_into(tmp_path):
    spec = vega_lite.chart(["<5", "10-14", "5-9", "15-19"], data.SPREAD).mark_bar().encode(x="key:N", y="value:Q")
    (path := tmp_path / "a.html").write_text(spec.to_html())
    assert len(records("check", "--fix", path)["a.html"]["fixed"]) == 1
    assert '"sort": ["\\u003c5", "5-9", "10-14", "15-19"]' in path.read_text()


def test_standard_input_cannot_be_mended_in_place():
    done = run("check", "--fix", "-", input=SPEC)
    assert (done.returncode, "pass --diff" in done.stderr) == (2, True)
