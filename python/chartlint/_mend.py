"""`table`, `redraw` and `ask`: extract a chart's data, redraw it honestly, or ask a language model about it."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any, Literal

from chartlint._check import Finding, finding_of
from chartlint._program import ChartlintError, Path, Paths, Target, run

Extractor = Literal["builtin", "deplot"]
Method = Literal["none", "warning", "axes", "table", "axes-table", "table-only", "redraw", "auto"]


@dataclass(frozen=True)
class Column:
    """One series, with a cell for each of the table's `keys`. A cell is `None` if its mark is absent or unreadable."""

    name: str
    title: str
    percent: bool
    cells: tuple[float | None, ...]


@dataclass(frozen=True)
class Table:
    """The data of one panel, or of several that share their `keys` (the categories or x values)."""

    title: str
    key_title: str
    keys: tuple[str, ...]
    columns: tuple[Column, ...]
    panels: tuple[int, ...]
    page: int | None
    cell: int | None


@dataclass(frozen=True)
class Tables:
    """The tables of one file. `gaps` says what could not be read. The path of an in-memory chart is `-`."""

    path: str
    tables: tuple[Table, ...]
    gaps: tuple[str, ...]
    #: Why no table could be read from the file.
    error: str | None


@dataclass(frozen=True)
class Redrawn:
    """The files written for one input file's charts, with warnings about what the new charts leave out."""

    path: str
    written: tuple[str, ...]
    warnings: tuple[str, ...]
    #: Why some or all of its charts were not drawn.
    error: str | None


@dataclass(frozen=True)
class Answer:
    """A model's answer, with the method actually used (after any fallback) and the rules' findings."""

    text: str
    method: Method
    findings: tuple[Finding, ...]
    gaps: tuple[str, ...]


def _run_on_one(command: str, target: Target, /, *after: str, **options: object) -> dict[str, Any]:
    if isinstance(target, str | os.PathLike) and os.path.isdir(target):
        raise ChartlintError(f"{target} is a folder, not a chart")
    (record,) = run(command, target, *after, **options)
    if "error" in record:
        raise ChartlintError(f"{record['path']}: {record['error']}")
    return record


def _table(record: dict[str, Any]) -> Table:
    columns = tuple(Column(it["name"], it["title"], it["percent"], tuple(it["cells"])) for it in record["columns"])
    keys, panels = tuple(record["keys"]), tuple(record["panels"])
    return Table(record["title"], record["key_title"], keys, columns, panels, record.get("page"), record.get("cell"))


def _tables(record: dict[str, Any]) -> Tables:
    return Tables(record["path"], tuple(map(_table, record["tables"])), tuple(record["gaps"]), record.get("error"))


def table(target: Target, *, extractor: Extractor = "builtin") -> Tables:
    """Reads the data of a file or a matplotlib figure. Raises `ChartlintError` if none can be read."""
    return _tables(_run_on_one("table", target, format="jsonl", extractor=extractor))


def table_each(paths: Paths, *, extractor: Extractor = "builtin") -> tuple[Tables, ...]:
    """Reads the data of many files and folders in one run. A file that yields none has an `error`."""
    return tuple(map(_tables, run("table", paths, format="jsonl", extractor=extractor)))


def redraw(
    target: Target,
    output: Path,
    *,
    force: bool = False,
    page: int | None = None,
    cell: int | None = None,
    chart: int | None = None,
    extractor: Extractor = "builtin",
) -> tuple[str, ...]:
    """Redraws a chart honestly into an `.svg` or `.png` file. Returns warnings, such as about omitted data."""
    options = {"output": os.fspath(output), "force": force, "page": page, "cell": cell, "chart": chart}
    return tuple(_run_on_one("redraw", target, jsonl=True, extractor=extractor, **options)["warnings"])


def redraw_each(
    paths: Paths,
    folder: Path,
    *,
    format: Literal["svg", "png"] = "svg",
    force: bool = False,
    extractor: Extractor = "builtin",
) -> tuple[Redrawn, ...]:
    """Redraws each chart of many files and folders in one run, into `folder`. A file that fails has an `error`."""
    output = os.path.join(os.fspath(folder) or os.curdir, "")
    records = run("redraw", paths, jsonl=True, output=output, format=format, force=force, extractor=extractor)
    return tuple(Redrawn(it["path"], tuple(it["written"]), tuple(it["warnings"]), it.get("error")) for it in records)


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
    """Sends a question, with the chart or its data, to the language model at `CHARTLINT_MLLM_URL`."""
    choice = {"page": page, "cell": cell, "chart": chart}
    it = _run_on_one("ask", target, question, format="json", method=method, table_from=table_from, **choice)
    return Answer(it["answer"], it["method"], tuple(map(finding_of, it["findings"])), tuple(it["gaps"]))
