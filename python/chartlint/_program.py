"""Finds the `chartlint` executable, and runs it on paths or on an in-memory chart."""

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
    """A matplotlib `Axes`. The whole figure that contains it is used."""

    def get_figure(self) -> Any: ...


class Spec(Protocol):
    """An Altair chart or a Plotly figure."""

    def to_json(self) -> Any: ...


Path = str | os.PathLike[str]
#: Files and folders, processed in parallel by a single run of the executable.
Paths = Path | Iterable[Path]
#: A chart in memory.
Chart = Figure | Axes | Spec
#: One chart.
Target = Path | Chart

#: True while chartlint itself is saving a figure, so that `Capture` ignores that save.
is_saving = ContextVar("is_saving", default=False)


class ChartlintError(Exception):
    """chartlint could not do its job, for example because the configuration is invalid."""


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
    """Saves a figure as SVG, which keeps its labels and geometry exact."""
    saving, file = is_saving.set(True), io.BytesIO()
    try:
        figure.savefig(file, format="svg", bbox_inches="tight", **options)
    finally:
        is_saving.reset(saving)
    return file.getvalue()


def content_of(target: Any) -> bytes | None:
    """Serialises an in-memory chart as JSON or SVG. Returns `None` if `target` is not a chart.

    Altair and Plotly charts are recognised by their module, because a pandas Series of paths has `to_json` too.
    """
    if any(it.__module__.partition(".")[0] in ("altair", "plotly") for it in type(target).__mro__):
        return target.to_json().encode()
    if isinstance(target, Figure):
        return as_svg(target)
    # Axes may be in a subfigure, whose own `figure` is the whole one.
    return as_svg(target.get_figure().figure) if isinstance(target, Axes) else None


def run(command: str, target: Any, /, *after: str, **options: object) -> list[dict[str, Any]]:
    """Runs a subcommand and parses its JSON Lines. A per-file failure is not raised: see that record's `error`."""
    if isinstance(target, str | os.PathLike):
        paths, given = [os.fspath(target)], b""
    elif (content := content_of(target)) is not None:
        # In-memory charts are seldom checked twice, so caching their results would only waste space.
        paths, given, options = ["-"], content, {**options, "no_cache": command == "check" or None}
    else:
        # The paths go through standard input, because a command line's length is limited.
        paths, given = [], b"".join(os.fsencode(path) + b"\0" for path in target)
        options = {**options, "files_from": "-"}
    arguments = [program(), command, *_flags(options), "--", *paths, *after]
    done = subprocess.run(arguments, input=given, capture_output=True, check=False)
    records = [json.loads(line) for line in done.stdout.splitlines()] if done.returncode in (0, 1, 2) else []
    if done.returncode not in (0, 1) and not any("error" in record for record in records):
        raise ChartlintError(done.stderr.decode(errors="replace").strip() or f"it ended with status {done.returncode}")
    return records
