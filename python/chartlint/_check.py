"""`check` and `assert_clean`, with their result types."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Literal

from chartlint._program import Chart, Paths, run

Severity = Literal["note", "warning", "error"]
_SEVERITIES = ("note", "warning", "error")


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
    title: str | None = None
    caption: str | None = None
    sheet: str | None = None
    slide: int | None = None
    chart: str | None = None
    line: int | None = None
    column: int | None = None
    #: The remedy that `fix=True` would apply, if there is one.
    fix: str | None = None

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.rule}]: {self.message}", *self.evidence]
        return "\n  ".join([*lines, f"help: {self.help}"] if self.help else lines)


@dataclass(frozen=True)
class Result:
    """The result for one file. The path of an in-memory chart is `-`."""

    path: str
    status: Literal["checked", "no-chart", "unreadable", "error"]
    findings: tuple[Finding, ...]
    error: str | None
    #: Whether any chart in the file could not be read, even if others could.
    has_unreadable: bool
    #: The findings that `fix=True` fixed.
    fixed: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class Report:
    """The results of a run, in a stable order."""

    results: tuple[Result, ...]

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The findings in all files. An unreadable chart has none, so check each result's `status` too."""
        return tuple(finding for result in self.results for finding in result.findings)


def finding_of(record: dict[str, Any]) -> Finding:
    known = {field.name: record[field.name] for field in fields(Finding) if field.name in record}
    known.update({name: tuple(value) for name, value in known.items() if isinstance(value, list)})
    return Finding(**known)


def check(
    target: Paths | Chart,
    *,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    isolated: bool = False,
    fix: bool = False,
) -> Report:
    """Lints files, folders or a chart in memory. The options are those of `chartlint check`."""
    select, ignore = ([rules] if isinstance(rules, str) else list(rules) for rules in (select, ignore))
    options = {"select": select, "ignore": ignore, "isolated": isolated, "fix": fix}
    records = run("check", target, format="jsonl", **options)
    results = (
        Result(
            path=record["path"],
            status=record["status"],
            findings=tuple(map(finding_of, record["findings"])),
            error=record.get("error"),
            has_unreadable=record["status"] == "unreadable" or "unreadable" in record,
            fixed=tuple(map(finding_of, record.get("fixed", ()))),
        )
        for record in records
    )
    return Report(tuple(results))


def assert_clean(
    target: Paths | Chart,
    *,
    fail_on: Severity = "warning",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    isolated: bool = False,
) -> None:
    """Raises `AssertionError` on a finding of severity `fail_on` or above, on an unread chart, or on no chart."""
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
