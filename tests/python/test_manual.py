"""The commands in the manual, run as they are printed."""

import json
import re
import subprocess

import yaml
from conftest import ROOT, commands_of, run_page


def test_build_step(tmp_path):
    output = run_page(tmp_path, commands_of("build-step.md"))
    assert "::warning file=figures/trade.svg" in output
    assert "truncated-axis" in (tmp_path / "chartlint.toml").read_text()
    assert json.loads((tmp_path / "charts.sarif").read_text())["version"] == "2.1.0"


def test_audit(tmp_path):
    run_page(tmp_path, commands_of("audit.md"))
    merged, whole = ((tmp_path / f"{name}.html").read_text() for name in ("merged", "audit"))
    # The two runs may start in different seconds.
    assert re.sub(r':\d{10},"version', "", merged) == re.sub(r':\d{10},"version', "", whole)
    assert "figures/accuracy.png,checked,truncated-axis" in (tmp_path / "audit.csv").read_text()


def test_writing_rules(tmp_path):
    output = run_page(tmp_path, commands_of("writing-rules.md"))
    assert "2 passed, 0 failed" in output and "\naxis.max = 10.0\n" in output
    shown = (ROOT / "docs" / "writing-rules.md").read_text().split("```text\n")[1].split("```")[0]
    assert shown in output and output.count("warning[untitled-axis]") == 1


def test_pre_commit_with_the_installed_program(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    script = re.sub("id: chartlint\n.*", "id: chartlint-system", commands_of("pre-commit.md"))
    output = run_page(tmp_path / "project", script)
    stopped, passed = output.split("Mend the chart")
    assert "Failed" in stopped and "error[truncated-axis]" in stopped
    assert "Passed" in passed and "warning[dual-axis]" in passed
    assert subprocess.check_output(["git", "log", "--format=%s"], cwd=tmp_path / "project") == b"Add the figures\n"


def test_the_hook_joins_those_that_a_project_has(tmp_path):
    own = "repos:\n  - repo: meta\n    hooks:\n      - id: identity\n"
    (tmp_path / ".pre-commit-config.yaml").write_text(own)
    run_page(tmp_path, commands_of("pre-commit.md").split("git add")[0])
    repositories = yaml.safe_load((tmp_path / ".pre-commit-config.yaml").read_text())["repos"]
    assert [it["hooks"][0]["id"] for it in repositories] == ["identity", "chartlint"]
