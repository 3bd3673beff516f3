"""`%load_ext chartlint`: shows the findings of a cell's matplotlib figures under its output."""

from __future__ import annotations

import json
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from chartlint._capture import Capture
from chartlint._check import finding_of

_loaded = ExitStack()


def _report(capture: Capture) -> None:
    done = capture.check(["--format=jsonl", "--no-cache"], capture_output=True)
    if done is None:
        return
    records = [json.loads(line) for line in done.stdout.splitlines()]
    lines = [] if records else [done.stderr.strip()]
    for record in records:
        gaps = [record.get("error"), record.get("reason"), *(it["reason"] for it in record.get("unreadable", ()))]
        lines += [str(finding_of(it)) for it in record["findings"]]
        lines += [f"not checked: {gap.partition(': ')[2]}" for gap in gaps if gap]
    for line in lines:
        # Drop control characters, so that a chart's text cannot inject terminal escape sequences.
        print("".join(it for it in line if it.isprintable() or it == "\n"), file=sys.stderr)


def load_ipython_extension(shell: Any) -> None:
    # A cell has no file. A relative name makes the search for a configuration start in the working folder.
    capture = Capture(Path(_loaded.enter_context(tempfile.TemporaryDirectory())), script="cell")
    _loaded.enter_context(capture.watching())

    def after_cell(_: object) -> None:
        _report(capture)

    shell.events.register("post_run_cell", after_cell)
    _loaded.callback(shell.events.unregister, "post_run_cell", after_cell)


def unload_ipython_extension(_: object) -> None:
    _loaded.close()
