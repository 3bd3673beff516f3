"""Runs the shell steps of the GitHub Action as a runner would."""

import os
import re
import subprocess

import yaml
from conftest import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


def run_action(workspace, temporary, **given):
    """The last step that ran, and the job's summary."""
    inputs = {name: it["default"] for name, it in ACTION["inputs"].items()} | given
    files = {f"GITHUB_{name}": temporary / name for name in ["OUTPUT", "PATH", "STEP_SUMMARY"]}
    for path in files.values():
        path.write_text("")
    runner = {"GITHUB_ACTION_PATH": ROOT, "RUNNER_TEMP": temporary, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"}
    for step in (it for it in ACTION["runs"]["steps"] if "run" in it):
        own = {name: inputs[re.fullmatch(r"\$\{\{ inputs\.(.+) }}", it)[1]] for name, it in step.get("env", {}).items()}
        path = os.pathsep.join([*files["GITHUB_PATH"].read_text().splitlines(), os.environ["PATH"]])
        variables = {name: str(it) for name, it in (os.environ | files | runner | own | {"PATH": path}).items()}
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(command, cwd=workspace, env=variables, capture_output=True, text=True)
        if done.returncode:
            break
    assert re.fullmatch("key=chartlint-Linux-X64-[0-9a-f]+\n", files["GITHUB_OUTPUT"].read_text())
    return done, files["GITHUB_STEP_SUMMARY"].read_text()
