"""A chart's data, its honest redrawing, and a language model's answers about it."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from typing import Any, Literal

from chartlint._check import Finding, finding_of
from chartlint._program import ChartlintError, Target, failure, run

Extractor = Literal["builtin", "deplot"]
Method = Literal["none", "warning", "axes", "table", "axes-table", "table-only", "redraw", "auto"]


@dataclass(frozen=True)
class Column:
    """One series, with a cell for each key of its table: `None` where it has no mark, or none could be read."""

    name: str
    title: str
    percent: bool
    cells: tuple[float | None, ...]


@dataclass(frozen=True)
class Table:
    """The data of one panel, or of several over the same keys."""

    title: str
    key_title: str
    keys: tuple[str, ...]
    columns: tuple[Column, ...]
    panels: tuple[int, ...]
    page: int | None
    cell: int | None


@dataclass(frozen=True)
class Tables:
    """The tables of one file, and what could not be read of it."""

    tables: tuple[Table, ...]
    gaps: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """A model's answer, with the method that was used in the end and what the rules found."""

    text: str
    method: Method
    findings: tuple[Finding, ...]
    gaps: tuple[str, ...]


def _output(command: str, target: Target, after: tuple[str, ...] = (), /, **options: object) -> tuple[bytes, str]:
    """What a command prints of one file, on each stream."""
    if isinstance(target, str | os.PathLike) and os.path.isdir(target):
        raise ChartlintError(f"{target} is a folder, not a chart")
    given = {
        name.replace("_", "-"): value for name, value in options.items() if value is not None and value is not False
    }
    done = run(
        [command, *(f"--{name}" if it is True else f"--{name}={it}" for name, it in given.items())], target, *after
    )
    if done.returncode != 0:
        raise failure(done)
    return done.stdout, done.stderr.decode(errors="replace")


def _table(record: dict[str, Any]) -> Table:
    columns = tuple(Column(it["name"], it["title"], it["percent"], tuple(it["cells"])) for it in record["columns"])
    keys, panels = tuple(record["keys"]), tuple(record["panels"])
    return Table(record["title"], record["key_title"], keys, columns, panels, record.get("page"), record.get("cell"))


def table(target: Target, *, extractor: Extractor = "builtin") -> Tables:
    """Reads the data of a file or a matplotlib figure. Raises `ChartlintError` if none can be read."""
    line = json.loads(_output("table", target, format="jsonl", extractor=extractor)[0])
    return Tables(tuple(map(_table, line["tables"])), tuple(line["gaps"]))


def redraw(
    target: Target,
    output: str | os.PathLike[str],
    *,
    force: bool = False,
    page: int | None = None,
    cell: int | None = None,
    chart: int | None = None,
    extractor: Extractor = "builtin",
) -> tuple[str, ...]:
    """Draws the same data honestly, into an `.svg` or `.png` file. Returns the warnings of what it lacks."""
    choice = {"page": page, "cell": cell, "chart": chart}
    _, told = _output("redraw", target, output=os.fspath(output), force=force, extractor=extractor, **choice)
    return tuple(line.removeprefix("warning: ") for line in told.splitlines() if line.startswith("warning: "))


def ask(
    target: Target,
    question: str,
    *,
    method: Method = "auto",
    table_from: Literal["builtin", "deplot", "model"] | None = None,
    page: int | None = None,
    cell: int | None = None,
    chart: int | None = None,
) -> Answer:
    """Sends a chart or its data, with a question, to the language model that the environment names."""
    choice = {"page": page, "cell": cell, "chart": chart}
    it = json.loads(
        _output("ask", target, (question,), format="json", method=method, table_from=table_from, **choice)[0]
    )
    return Answer(it["answer"], it["method"], tuple(map(finding_of, it["findings"])), tuple(it["gaps"]))
