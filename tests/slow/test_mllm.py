"""The chat protocol, against a real server. Its model is too small to be right, so no answer is judged."""

import json
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest
from matplotlib.figure import Figure

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
# The model is downloaded on the first run.
STARTUP_SECONDS = 900


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("server") / "log"
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--host=127.0.0.1", f"--port={port}"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        log.open("w") as out,
        subprocess.Popen([*command, "--device=cpu", "--dtype=float32"], stdout=out, stderr=out) as process,
    ):
        try:
            deadline = time.monotonic() + STARTUP_SECONDS
            while True:
                try:
                    direct.open(f"http://127.0.0.1:{port}/health", timeout=10).close()
                    break
                except OSError:
                    assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                    time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


@pytest.fixture
def run(server, monkeypatch, tmp_path):
    # The model cuts a picture into tiles, and a low one makes few.
    figure = Figure(figsize=(9, 2.2), layout="tight")
    axes = figure.subplots()
    axes.bar(["Oak", "Elm", "Ash"], [91, 94, 97])
    axes.set(ylim=(90, 98), title="Height of trees")
    figure.savefig(tmp_path / "trees.svg")
    monkeypatch.setenv("CHARTLINT_MLLM_URL", server)
    monkeypatch.setenv("CHARTLINT_MLLM_MODEL", MODEL)

    def run(command, *arguments):
        patient = ["--mllm-timeout=600", "--mllm-retries=0"]
        call = ["chartlint", command, "trees.svg", *arguments, *patient]
        return subprocess.run(call, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("method", ["none", "table-only"])
def test_a_question_is_answered_with_and_without_a_picture(run, method):
    done = run("ask", "Which tree is the tallest?", f"--method={method}", "--format=json", "--mllm-max-tokens=60")
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    assert answer["answer"] and (answer["method"], answer["model"]) == (method, MODEL)


def test_a_reply_that_is_cut_off_fails_the_chart_and_keeps_what_was_measured(run):
    done = run("check", "--mllm", "--select=truncated-axis,3d", "--format=jsonl", "--mllm-max-tokens=1")
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"]) == (2, "error")
    assert "cut off" in record["error"]
    assert [finding["rule"] for finding in record["findings"]] == ["truncated-axis"]
