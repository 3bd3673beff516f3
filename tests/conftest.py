import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
CHARTS = ROOT / "fixtures" / "charts"


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path_factory):
    """The release build on the path, and a cache of the test's own."""
    monkeypatch.setenv("PATH", f"{ROOT / 'target' / 'release'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("CHARTLINT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    """A folder with each chart of `fixtures.sources`. Tests must leave it as it is."""
    from fixtures.sources import write_all

    write_all(folder := tmp_path_factory.mktemp("sources"))
    return folder


def run(*arguments, **options):
    return subprocess.run(["chartlint", *map(str, arguments)], capture_output=True, text=True, **options)


def records(*arguments, **options):
    """What a command prints as JSON Lines, by file name."""
    done = subprocess.run(["chartlint", *map(str, arguments), "--format=jsonl"], stdout=subprocess.PIPE, **options)
    assert done.stdout, f"chartlint printed nothing, and exited with {done.returncode}"
    return {Path(record["path"]).name: record for record in map(json.loads, done.stdout.splitlines())}


def outcome(record):
    """A record as the start of a gallery chart's name: its rules, `clean`, or the status."""
    if record["status"] != "checked":
        return record["status"]
    return "+".join(sorted({finding["rule"] for finding in record["findings"]})) or "clean"


def wrong_answers(results):
    return {name: outcome(record) for name, record in results.items() if outcome(record) != name.split(".")[0]}


def commands_of(page):
    """The shell and Python blocks of a page of the manual, as one script, with this checkout as the repository."""
    blocks = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    script = "".join(code if kind == "sh" else f"python - <<'PYTHON'\n{code}PYTHON\n" for kind, code in blocks)
    revision = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    return script.replace("CHARTLINT_GIT_URL", ROOT.as_uri()).replace("CHARTLINT_REVISION", revision)


def recipe(language):
    """The block of the manual's recipes that is in a language."""
    return (ROOT / "docs" / "recipes.md").read_text().split(f"```{language}\n")[1].split("```")[0]


def run_page(folder, script):
    """Runs a script in a new git repository that has figures. Any command that fails stops it."""
    for source, target in [
        ("truncated-axis.bars.png", "figures/accuracy.png"),
        ("dual-axis.lines.svg", "figures/trade.svg"),
        ("clean.line.pdf", "figures/accidents.pdf"),
        ("clean.bars.png", "accuracy-from-zero.png"),
    ]:
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHARTS / source, folder / target)
    start = "git init -q; git config user.name Test; git config user.email test@example.com\n"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "PYTHONPATH": str(ROOT / "python")}
    done = subprocess.run(
        ["bash", "-ec", start + script],
        cwd=folder,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout
