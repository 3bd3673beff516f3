"""A linter for misleading charts. This package runs the `chartlint` program that is installed with it."""

from __future__ import annotations

import io
import json
import os
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache
from importlib import metadata
from typing import Any, Literal, Protocol

__all__ = ["ChartlintError", "Finding", "Report", "Result", "assert_clean", "check"]

Severity = Literal["note", "warning", "error"]
_SEVERITIES = ("note", "warning", "error")


class Figure(Protocol):
    """A matplotlib figure, or anything that saves like one."""

    def savefig(self, fname: Any, /, **options: Any) -> Any: ...


class ChartlintError(Exception):
    """The run itself failed, as it does for a mistake in the configuration."""


@dataclass(frozen=True)
class Finding:
    """One fault in one chart."""

    rule: str
    severity: Severity
    confidence: float
    message: str
    panel: int
    region: tuple[float, float, float, float] | None
    evidence: tuple[str, ...] = ()
    help: str | None = None
    axis: str | None = None
    page: int | None = None
    cell: int | None = None

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.rule}]: {self.message}", *self.evidence]
        return "\n  ".join([*lines, f"help: {self.help}"] if self.help else lines)


@dataclass(frozen=True)
class Result:
    """The result for one file. A figure's path is `-`."""

    path: str
    status: Literal["checked", "no-chart", "unreadable", "error"]
    findings: tuple[Finding, ...]
    error: str | None
    #: Whether it holds a chart that could not be read, even beside others that could.
    has_unreadable: bool


@dataclass(frozen=True)
class Report:
    """The results of a run, in a stable order."""

    results: tuple[Result, ...]

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The findings in all files. None does not mean clean: see each result's `status`."""
        return tuple(finding for result in self.results for finding in result.findings)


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


def _finding(record: dict[str, Any]) -> Finding:
    known = {field.name: record[field.name] for field in fields(Finding) if field.name in record}
    known.update({name: tuple(value) for name, value in known.items() if isinstance(value, list)})
    return Finding(**known)


def check(
    target: str | os.PathLike[str] | Figure,
    *,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    isolated: bool = False,
) -> Report:
    """Lints a file, a folder or a matplotlib figure. The options are those of `chartlint check`."""
    command = [_program(), "check", "--format=jsonl", *["--isolated"] * isolated]
    for option, rules in [("select", select), ("ignore", ignore)]:
        command += [f"--{option}={rule}" for rule in ([rules] if isinstance(rules, str) else rules)]
    drawing = io.BytesIO()
    if isinstance(target, str | os.PathLike):
        command += ["--", os.fspath(target)]
    else:
        # SVG keeps the labels and the geometry exact.
        target.savefig(drawing, format="svg", bbox_inches="tight")
        command += ["--no-cache", "-"]
    done = subprocess.run(command, input=drawing.getvalue(), capture_output=True, check=False)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode not in (0, 1) and not any(record["status"] == "error" for record in records):
        raise ChartlintError(done.stderr.decode(errors="replace").strip())
    results = (
        Result(
            path=record["path"],
            status=record["status"],
            findings=tuple(map(_finding, record["findings"])),
            error=record.get("error"),
            has_unreadable=record["status"] == "unreadable" or "unreadable" in record,
        )
        for record in records
    )
    return Report(tuple(results))


def assert_clean(
    target: str | os.PathLike[str] | Figure,
    *,
    fail_on: Severity = "warning",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    isolated: bool = False,
) -> None:
    """Raises `AssertionError` on a finding of severity `fail_on` or above, and unless every chart was read."""
    __tracebackhide__ = True
    failing = _SEVERITIES[_SEVERITIES.index(fail_on) :]
    report = check(target, select=select, ignore=ignore, isolated=isolated)
    faults = []
    for result in report.results:
        name = "the figure" if result.path == "-" else result.path
        faults += [f"{name}: {finding}" for finding in result.findings if finding.severity in failing]
        if result.error or result.has_unreadable:
            faults.append(f"{name}: {result.error or 'a chart could not be read, so it was not checked'}")
    if not faults and all(result.status != "checked" for result in report.results):
        faults.append("no chart was found, so nothing was checked")
    if faults:
        raise AssertionError("\n".join(faults))
