"""Finds the program, and runs it on paths or a chart in memory."""

from __future__ import annotations

import io
import json
import os
import shutil
import subprocess
from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from importlib import metadata
from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class Figure(Protocol):
    """A matplotlib figure, or anything that saves like one."""

    def savefig(self, fname: Any, /, **options: Any) -> Any: ...


@runtime_checkable
class Axes(Protocol):
    """matplotlib's axes, which stand for their whole figure."""

    def get_figure(self) -> Any: ...


class Spec(Protocol):
    """An Altair chart or a Plotly figure."""

    def to_json(self) -> Any: ...


Path = str | os.PathLike[str]
#: Files and folders, which one run of the program works through on all cores.
Paths = Path | Iterable[Path]
#: A chart in memory.
Chart = Figure | Axes | Spec
#: One chart.
Target = Path | Chart

#: Whether chartlint itself is saving a figure, which is then none of the user's.
is_saving = ContextVar("is_saving", default=False)


class ChartlintError(Exception):
    """The run itself failed, as it does for a mistake in the configuration."""


@cache
def program() -> str:
    try:
        installed = metadata.files("chartlint") or []
    except metadata.PackageNotFoundError:
        installed = []
    own = (str(file.locate()) for file in installed if file.name in ("chartlint", "chartlint.exe"))
    found = next((path for path in own if os.path.isfile(path)), None) or shutil.which("chartlint")
    if found is None:
        raise ChartlintError("the chartlint program is not installed")
    return found


def _flags(options: dict[str, object]) -> Iterable[str]:
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            yield flag
        elif value is not None and value is not False:
            yield from (f"{flag}={it}" for it in (value if isinstance(value, list) else [value]))


def as_svg(figure: Figure, **options: object) -> bytes:
    """SVG keeps the labels and the geometry exact."""
    saving, file = is_saving.set(True), io.BytesIO()
    try:
        figure.savefig(file, format="svg", bbox_inches="tight", **options)
    finally:
        is_saving.reset(saving)
    return file.getvalue()


def content_of(target: Any) -> bytes | None:
    """A chart in memory as a file, or `None` for paths. A series of paths has `to_json` too, so its library tells."""
    if any(it.__module__.partition(".")[0] in ("altair", "plotly") for it in type(target).__mro__):
        return target.to_json().encode()
    if isinstance(target, Figure):
        return as_svg(target)
    # Axes may be in a subfigure, whose own `figure` is the whole one.
    return as_svg(target.get_figure().figure) if isinstance(target, Axes) else None


def run(command: str, target: Any, /, *after: str, **options: object) -> list[dict[str, Any]]:
    """The JSON objects that a command prints. One file's failure is the `error` of its object, and is not raised."""
    if isinstance(target, str | os.PathLike):
        paths, given = [os.fspath(target)], b""
    elif (content := content_of(target)) is not None:
        # A figure that lives only in memory would only fill the cache.
        paths, given, options = ["-"], content, {**options, "no_cache": command == "check" or None}
    else:
        # A command line holds only so many.
        paths, given = [], b"".join(os.fsencode(path) + b"\0" for path in target)
        options = {**options, "files_from": "-"}
    arguments = [program(), command, *_flags(options), "--", *paths, *after]
    done = subprocess.run(arguments, input=given, capture_output=True, check=False)
    records = [json.loads(line) for line in done.stdout.splitlines()] if done.returncode in (0, 1, 2) else []
    if done.returncode not in (0, 1) and not any("error" in record for record in records):
        raise ChartlintError(done.stderr.decode(errors="replace").strip() or f"it ended with status {done.returncode}")
    return records
