"""Finds the program, and runs it on a path or a figure."""

from __future__ import annotations

import io
import os
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from typing import Any, Protocol


class Figure(Protocol):
    """A matplotlib figure, or anything that saves like one."""

    def savefig(self, fname: Any, /, **options: Any) -> Any: ...


Target = str | os.PathLike[str] | Figure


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


def run(arguments: Sequence[str], target: Target, *after: str) -> subprocess.CompletedProcess[bytes]:
    drawing = io.BytesIO()
    if isinstance(target, str | os.PathLike):
        path = os.fspath(target)
    else:
        # SVG keeps the labels and the geometry exact.
        target.savefig(drawing, format="svg", bbox_inches="tight")
        path = "-"
    command = [_program(), *arguments, "--", path, *after]
    return subprocess.run(command, input=drawing.getvalue(), capture_output=True, check=False)


def failure(done: subprocess.CompletedProcess[bytes]) -> ChartlintError:
    return ChartlintError(done.stderr.decode(errors="replace").strip())
