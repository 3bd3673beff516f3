"""A linter for misleading charts. This package runs the `chartlint` program that is installed with it."""

from chartlint._check import Finding, Report, Result, Severity, assert_clean, check
from chartlint._ipython import load_ipython_extension, unload_ipython_extension
from chartlint._mend import Answer, Column, Redrawn, Table, Tables, ask, redraw, redraw_each, table, table_each
from chartlint._program import ChartlintError

__all__ = [
    "Answer",
    "ChartlintError",
    "Column",
    "Finding",
    "Redrawn",
    "Report",
    "Result",
    "Severity",
    "Table",
    "Tables",
    "ask",
    "assert_clean",
    "check",
    "load_ipython_extension",
    "redraw",
    "redraw_each",
    "table",
    "table_each",
    "unload_ipython_extension",
]
