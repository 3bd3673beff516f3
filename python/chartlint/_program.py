"""Finds the program, and runs it on paths or a figure."""

from __future__ import annotations

import io
import json
import os
import shutil
import subprocess
from collections.abc import Iterable
from functools import cache
from importlib import metadata
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class Figure(Protocol):
    """A matplotlib figure, or anything that saves like one."""

    def savefig(self, fname: Any, /, **options: Any) -> Any: ...


Path = str | os.PathLike[str]
#: Files and folders, which one run of the program works through on all cores.
Paths = Path | Iterable[Path]
#: One chart.
Target = Path | Figure


class ChartlintError(Exception):
    """The run itself failed, as it does for a mistake in the configuration."""


@cache
def _program() -> str:
    try:
        installed = metadata.files("chartlint") or []
    except metadata.PackageNotFoundError:
        installed = []
    own = (str(file.locate()) for file in installed if file.name in ("chartlint", "chartlint.exe"))
    program = next((path for path in own if os.path.isfile(path)), None) or shutil.which("chartlint")
    if program is None:
        raise ChartlintError("the chartlint program is not installed")
    return program


def _flags(options: dict[str, object]) -> Iterable[str]:
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            yield flag
        elif value is not None and value is not False:
            yield from (f"{flag}={it}" for it in (value if isinstance(value, list) else [value]))


def run(command: str, target: Paths | Figure, /, *after: str, **options: object) -> list[dict[str, Any]]:
    """The JSON objects that a command prints. One file's failure is the `error` of its object, and is not raised."""
    given = io.BytesIO()
    if isinstance(target, str | os.PathLike):
        paths = [os.fspath(target)]
    elif isinstance(target, Figure):
        # SVG keeps the labels and the geometry exact.
        target.savefig(given, format="svg", bbox_inches="tight")
        paths = ["-"]
    else:
        # A command line holds only so many.
        given.writelines(os.fsencode(path) + b"\0" for path in target)
        paths, options = [], {**options, "files_from": "-"}
    arguments = [_program(), command, *_flags(options), "--", *paths, *after]
    done = subprocess.run(arguments, input=given.getvalue(), capture_output=True, check=False)
    records = [json.loads(line) for line in done.stdout.splitlines()] if done.returncode in (0, 1, 2) else []
    if done.returncode not in (0, 1) and not any("error" in record for record in records):
        raise ChartlintError(done.stderr.decode(errors="replace").strip() or f"it ended with status {done.returncode}")
    return records
