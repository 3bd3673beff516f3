"""Programs that are slow to start, kept running: one line in, one line out."""

import os
import subprocess
from functools import cache
from pathlib import Path

from training import ROOT


def example(name: str) -> list[str]:
    """The command that runs one of the crate's examples, from the folder `CHARTLINT_EXAMPLES` if that is set."""
    if built := os.environ.get("CHARTLINT_EXAMPLES"):
        return [str(Path(built) / name)]
    return ["cargo", "run", "--quiet", "--release", "--manifest-path", str(ROOT / "Cargo.toml"), "--example", name]


@cache
def running(*command: str) -> subprocess.Popen[str]:
    try:
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    except FileNotFoundError:
        raise SystemExit(f"{command[0]} is not installed: see training/setup.sh") from None


def ask(command: list[str], request: str) -> str:
    process = running(*command)
    assert process.stdin and process.stdout
    print(request, file=process.stdin, flush=True)
    answer = process.stdout.readline()
    if not answer:
        raise SystemExit(f"{command[0]} stopped: see training/setup.sh for what it needs")
    return answer
