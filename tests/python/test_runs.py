"""Runs that are cut short, run twice at once, or run where resources are few. Nothing is lost."""

import json
import os
import shutil
import subprocess

import pypdf
import pytest
import tomllib
from conftest import CHARTS, ROOT, records
from matplotlib.figure import Figure

BAD = CHARTS / "truncated-axis.bars.svg"


def run(folder, *arguments, **options):
    return subprocess.run(["chartlint", *arguments], cwd=folder, capture_output=True, **options)


def copies(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(BAD, folder / name)


def test_report_refuses_a_part_that_was_cut_at_the_end_of_a_line(tmp_path):
    copies(tmp_path, "a.svg", "b.svg", "c.svg")
    lines = run(tmp_path, "check", "--format=jsonl").stdout.splitlines(keepends=True)
    cut = run(tmp_path, "report", "--exit-zero", "-", input=b"".join(lines[:2]))
    assert (cut.returncode, cut.stdout) == (2, b"") and b"2 of the 3 records" in cut.stderr
    joined = run(tmp_path, "report", "--format=jsonl", "-", input=b"".join(lines * 2))
    assert [json.loads(it)["total"] for it in joined.stdout.splitlines()] == [6] * 6
    empty = run(tmp_path, "report", "-", input=b"")
    assert empty.returncode == 0 and b"holds no records" in empty.stderr


def test_checking_printed_axes_keeps_the_files_that_had_failed(tmp_path):
    copies(tmp_path, "c.svg")
    for name, content in [("a.png", ""), ("b.png", ""), ("d.eps", "%!PS")]:
        (tmp_path / name).write_text(content)
    (record,) = records("check", "-", input=run(tmp_path, "axes", "--format=jsonl").stdout).values()
    assert record["error"].startswith("a.png: ") and [it["source"] for it in record["findings"]] == ["c.svg"]
    assert [(it["source"], it["reason"][:3]) for it in record["unreadable"]] == [("b.png", "it "), ("d.eps", "EPS")]


def allowances(folder):
    return tomllib.loads((folder / "chartlint.toml").read_text())["allow"]


def test_runs_that_accept_at_once_each_keep_their_allowance(tmp_path):
    names = [f"{at}.svg" for at in range(6)]
    copies(tmp_path, *names)
    runs = [subprocess.Popen(["chartlint", "check", "--accept", name], cwd=tmp_path) for name in names]
    assert [it.wait() for it in runs] == [0] * 6
    assert sorted(it["path"] for it in allowances(tmp_path)) == names


def test_a_name_that_is_not_utf_8(tmp_path):
    copies(tmp_path, os.fsdecode(b"caf\xe9.svg"))
    assert run(tmp_path, "check", "--files-from=-", input=b"caf\xe9.svg\n").returncode == 1
    assert [run(tmp_path, "check", *it).returncode for it in (["--accept"], [])] == [0, 0]


@pytest.mark.parametrize(("key", "words"), [("caption", "Height of trees"), ("title", "Trees")])
def test_an_allowance_outlives_an_inserted_page(tmp_path, key, words):
    def write(number):
        page = Figure((6, 6))
        axes = page.add_axes((0.15, 0.3, 0.7, 0.55), ylim=(90, 98), title="Trees")
        axes.bar(["Oak", "Elm", "Ash"], [91, 94, 97])
        page.text(0.15, 0.15, f"Figure {number}: Height of trees" * (key == "caption"))
        page.savefig(tmp_path / "a.pdf")
        paper = pypdf.PdfWriter(tmp_path / "a.pdf")
        for _ in range(1, number):
            paper.insert_blank_page()
        paper.write(tmp_path / "a.pdf")

    write(1)
    assert b'"Trees", y axis)' in run(tmp_path, "check").stdout
    run(tmp_path, "check", "--accept")
    assert (allowances(tmp_path)[0].get(key), allowances(tmp_path)[0].get("page")) == (words, None)
    write(2)
    assert [it["page"] for it in records("check", cwd=tmp_path)["a.pdf"]["allowed"]] == [2]


def test_shards_give_files_of_one_name_different_redrawings(tmp_path):
    copies(tmp_path, *[f"{folder}/fig.svg" for folder in "abcd"])
    for shard in ("1/2", "2/2"):
        assert run(tmp_path, "redraw", *"abcd", "--shard", shard, "-o", "new/").returncode == 0
    assert len(list((tmp_path / "new").iterdir())) == 4


def test_few_open_files_mean_fewer_workers(tmp_path):
    copies(tmp_path, *[f"{at}.svg" for at in range(12)])
    command = "ulimit -n 32; chartlint check --isolated --threads 8 --format jsonl"
    done = subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True)
    assert [json.loads(it)["status"] for it in done.stdout.splitlines()] == ["checked"] * 12


def test_a_worker_starts_though_the_program_was_replaced(tmp_path):
    program = shutil.copy(ROOT / "target" / "release" / "chartlint", tmp_path)
    with subprocess.Popen([program, "check", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as waiting:
        os.remove(program)
        assert b"truncated-axis" in waiting.communicate(BAD.read_bytes())[0]


def test_services_get_paths_from_the_root_of_the_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    drawn = Figure((7, 3))
    for axes in drawn.subplots(1, 2, subplot_kw={"ylim": (90, 98)}):
        axes.bar(["Oak", "Elm", "Ash"], [91, 94, 97])
    (folder := tmp_path / "figures").mkdir()
    drawn.savefig(folder / "a.svg")
    assert b"::figures/a.svg: truncated-axis: the bars" in run(folder, "check", "--format=github").stdout
    (sarif,) = json.loads(run(folder, "check", "--format=sarif").stdout)["runs"]
    assert {it["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for it in sarif["results"]} == {
        "figures/a.svg"
    }
    assert len({it["partialFingerprints"]["primaryLocationLineHash"] for it in sarif["results"]}) == 2
    assert "length" in sarif["tool"]["driver"]["rules"][0]["fullDescription"]["text"]


def test_sarif_explains_a_teams_own_rule(tmp_path):
    (tmp_path / "own.toml").write_text(
        'id = "own"\nseverity = "note"\nsummary = "Bars"\nexplanation = "We draw dots."\n'
        '[[check]]\neach = "panel"\nwhen = "panel.has_bars"\nmessage = "it has bars"'
    )
    printed = subprocess.check_output(
        ["chartlint", "check", "--format=sarif", "--rule-dir", tmp_path, CHARTS / "clean.bars.svg"]
    )
    (rule,) = json.loads(printed)["runs"][0]["tool"]["driver"]["rules"]
    assert (rule["shortDescription"]["text"], rule["fullDescription"]["text"]) == ("Bars", "We draw dots.")
