"""Runs the program that is measured."""

import argparse
import json
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent

Record = dict[str, Any]


def add_option(parser: argparse.ArgumentParser) -> None:
    built = ROOT / "target" / "release" / "chartlint"
    parser.add_argument("--program", default=str(built), help="the chartlint to measure (default: the release build)")


def run(command: Sequence[str], given: str = "", stdout: int = subprocess.PIPE) -> str:
    """What a command prints. Findings and files that fail are results, but a crash or a wrong call stops the run."""
    try:
        done = subprocess.run(command, input=given.encode(), stdout=stdout, stderr=subprocess.PIPE)
    except FileNotFoundError:
        raise SystemExit(f"{command[0]} was not found") from None
    said = done.stderr.decode(errors="replace")
    if done.returncode not in (0, 1, 2) or "Usage:" in said or "Traceback" in said:
        raise SystemExit(f"{command[0]} failed with status {done.returncode}:\n{said}")
    return (done.stdout or b"").decode()


@dataclass
class Program:
    """chartlint, with options for all its commands."""

    path: str
    options: Sequence[str] = ()

    def over(self, files: Iterable[Path], *arguments: str) -> str:
        command = [self.path, *arguments, "--isolated", "--allow-empty", "--files-from=-", *self.options]
        return run(command, "\n".join(map(str, files)))

    def records(self, command: str, files: Iterable[Path]) -> dict[Path, Record]:
        lines = self.over(files, command, "--format=jsonl").split("\n")
        return {Path(record["path"]): record for record in map(json.loads, filter(None, lines))}
