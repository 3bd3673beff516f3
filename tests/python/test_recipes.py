"""The GitHub Action with its program already cached, and the recipes as the manual prints them."""

import shutil
import subprocess

import pytest
from action import run_action
from conftest import CHARTS, ROOT, recipe, records


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project" / "figures").mkdir(parents=True)
    shutil.copy(CHARTS / "dual-axis.lines.svg", folder / "my ``` chart.svg")
    return folder.parent


@pytest.mark.parametrize(
    ("inputs", "status", "is_found"),
    [
        ({}, 0, True),
        ({"paths": "figures\n", "fail-on": "warning", "strict": "true"}, 1, True),
        ({"options": "--ignore dual-axis", "fail-on": "warning"}, 0, False),
        ({"options": "--ignore no-such-rule"}, 2, False),
    ],
)
def test_the_action(project, tmp_path, inputs, status, is_found):
    (cached := tmp_path / "chartlint" / "program" / "bin").mkdir(parents=True)
    (cached / "chartlint").symlink_to(ROOT / "target" / "release" / "chartlint")
    done, summary = run_action(project, tmp_path, **inputs)
    assert done.returncode == status, done.stderr
    assert ("::warning file=figures/my ``` chart.svg," in done.stdout) == is_found
    assert ("\n    warning[dual-axis]" in summary) == is_found
    assert (tmp_path / "chartlint" / "results").exists() == (status < 2)


def test_make(project):
    (project / "figures" / "my ``` chart.svg").unlink()
    (project / "Makefile").write_text(recipe("make"))
    for chart, status in {"truncated-axis.bars.svg": 2, "clean.bars.svg": 0}.items():
        shutil.copy(CHARTS / chart, project / "figures" / "a.svg")
        assert subprocess.run(["make"], cwd=project).returncode == status
        assert (project / "figures.checked").exists() == (status == 0)


@pytest.mark.parametrize(("chart", "status"), [("truncated-axis.bars.svg", 1), ("clean.bars.svg", 0)])
def test_npm(project, chart, status):
    (project / "package.json").write_text(recipe("json"))
    (project / "build.js").write_text(f"require('fs').cpSync('{CHARTS / chart}', 'dist/a.svg')")
    assert subprocess.run(["npm", "run", "--no-update-notifier", "build"], cwd=project).returncode == status


def test_a_file_whose_name_starts_with_a_dash(tmp_path):
    shutil.copy(CHARTS / "clean.bars.svg", tmp_path / "-1.svg")
    assert records("check", "--strict", "-1.svg", cwd=tmp_path)["-1.svg"]["status"] == "checked"
