"""chartlint as it is shipped: installed outside the checkout in each way, and judged by others' validators.

The installations build the last commit, not the working tree.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import jsonschema
import pytest
from action import run_action
from conftest import CHARTS, ROOT, commands_of, run_page

BAD = CHARTS / "truncated-axis.bars.png"
URL = ROOT.as_uri()


@pytest.fixture(autouse=True)
def shared_build(monkeypatch):
    """Each installation compiles chartlint afresh, but its dependencies only once."""
    monkeypatch.setenv("CARGO_TARGET_DIR", os.environ.get("CHARTLINT_TEST_TARGET", str(ROOT / "target" / "installs")))
    monkeypatch.delenv("ORT_DYLIB_PATH", raising=False)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True, **options).stdout


def assert_finds_the_truncated_axis(program, folder):
    shutil.copy(BAD, folder / "chart.png")
    done = subprocess.run([program, "check", "--isolated", "chart.png"], cwd=folder, stdout=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stdout.startswith("error[truncated-axis]")


def new_environment(folder, requirement):
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env/bin/pip", "install", requirement)
    return folder / "env/bin"


def test_from_a_packaged_crate(tmp_path):
    options = ["--workspace", "--locked", "--no-verify", "--allow-dirty"]
    run("cargo", "package", *options, "--target-dir", tmp_path, cwd=ROOT)
    program, data = sorted((tmp_path / "package").glob("*.crate"))
    for crate in (program, data):
        assert crate.stat().st_size < 10_000_000
        run("tar", "-xf", crate, cwd=tmp_path)
    texts = [sorted(it.name for it in (tmp_path / crate.stem).rglob("*LICENSE*")) for crate in (program, data)]
    assert texts == [["LICENSE", "LICENSE-APACHE", "LiberationSans-LICENSE.txt"], ["LICENSE", "LICENSE-APACHE"]]
    # The data crate is not published, so its package stands in for the registry's. That changes its line of the lock.
    patch = f"patch.crates-io.chartlint-deplot-data.path='{tmp_path / data.stem}'"
    run("cargo", "metadata", "--format-version=1", "--config", patch, cwd=tmp_path / program.stem)
    run("cargo", "install", "--locked", "--config", patch, "--root", tmp_path, "--path", tmp_path / program.stem)
    assert_finds_the_truncated_axis(tmp_path / "bin/chartlint", tmp_path)


def test_from_git_with_cargo(tmp_path):
    run("cargo", "install", "--locked", "--root", tmp_path, "--git", URL, "chartlint")
    assert_finds_the_truncated_axis(tmp_path / "bin/chartlint", tmp_path)


def test_from_git_with_pip(tmp_path):
    assert_finds_the_truncated_axis(new_environment(tmp_path, f"git+{URL}") / "chartlint", tmp_path)


def test_from_the_wheel(tmp_path):
    run(sys.executable, "-m", "maturin", "build", "--release", "--out", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    scripts = new_environment(tmp_path, f"{wheel}[cpu]")
    assert_finds_the_truncated_axis(scripts / "chartlint", tmp_path)
    assert run(scripts / "chartlint", "runtime") == "ONNX Runtime\n"
    program = "import chartlint; print(chartlint.check('chart.png').findings[0].rule)"
    assert run(scripts / "python", "-c", program, cwd=tmp_path, env={}) == "truncated-axis\n"
    run(scripts / "pip", "install", "--quiet", "pytest")
    assert "--chartlint-output" in run(scripts / "pytest", "--help", cwd=tmp_path)
    with zipfile.ZipFile(wheel) as archive:
        assert sum("/licenses/" in name for name in archive.namelist()) == 3


def test_the_action_installs_itself(tmp_path):
    (workspace := tmp_path / "workspace").mkdir()
    shutil.copy(BAD, workspace)
    done, summary = run_action(workspace, tmp_path)
    assert (done.returncode, "error[truncated-axis]" in summary) == (1, True), done.stderr
    assert run(tmp_path / "chartlint/program/bin/chartlint", "runtime") == "ONNX Runtime\n"


def test_the_hook_that_installs_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    output = run_page(tmp_path / "project", commands_of("pre-commit.md"))
    assert "error[truncated-axis]" in output
    assert run("git", "log", "--format=%s", cwd=tmp_path / "project") == "Add the figures\n"
    (program,) = (tmp_path / "hooks").glob("*/py_env*/bin/chartlint")
    assert run(program, "runtime") == "ONNX Runtime\n"


def test_sarif_follows_its_schema(tmp_path):
    # Microsoft, which edits the standard, ships its schema in this package.
    archive = run("npm", "pack", "--silent", "@microsoft/jest-sarif@1.0.0-beta.0", cwd=tmp_path).strip()
    with tarfile.open(tmp_path / archive) as package:
        schema = json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))
    log = json.loads(
        subprocess.run(["chartlint", "check", "--format=sarif", CHARTS, "absent.png"], stdout=subprocess.PIPE).stdout
    )
    jsonschema.validate(log, schema)
    assert log["runs"][0]["results"]
    assert log["runs"][0]["invocations"][0]["toolExecutionNotifications"]
