"""`pytest --chartlint`: lints each matplotlib figure that the tests save or show, in one run after the last test."""

from __future__ import annotations

import shlex
import tempfile
from contextlib import ExitStack
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

import pytest

from chartlint._capture import Capture


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("chartlint")
    group.addoption("--chartlint", action="store_true", help="lint each matplotlib figure that is saved or shown")
    group.addoption("--chartlint-options", default="", metavar="OPTIONS", help="those of `chartlint check`, quoted")
    group.addoption("--chartlint-output", metavar="FILE", help="write the findings there, and not to the terminal")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("chartlint"):
        config.pluginmanager.register(Linter(config))


class Linter:
    def __init__(self, config: pytest.Config) -> None:
        resources = ExitStack()
        config.add_cleanup(resources.close)
        # The workers of pytest-xdist put their figures in the folder of the process that started them.
        shared = getattr(config, "workerinput", {}).get("chartlint")
        self.is_worker = shared is not None
        self.capture = Capture(Path(shared or resources.enter_context(tempfile.TemporaryDirectory())))
        self.done: CompletedProcess[str] | None = None
        resources.enter_context(self.capture.watching())

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["chartlint"] = str(self.capture.folder)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.is_worker:
            return
        self.done = self.capture.check(shlex.split(session.config.getoption("chartlint_options")), capture_output=True)
        if self.done and self.done.returncode and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        findings, summary = (self.done.stdout, self.done.stderr) if self.done else ("", "No figure was drawn.\n")
        if output := config.getoption("chartlint_output"):
            Path(config.invocation_params.dir, output).write_text(findings, encoding="utf-8")
        terminalreporter.section("chartlint")
        terminalreporter.write(summary if output else findings + summary)
