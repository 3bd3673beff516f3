"""Runs a script, and lints each matplotlib figure that it saves or shows.

usage: python -m chartlint [OPTION]... SCRIPT.py [ARGUMENT]...

The options are those of `chartlint check`. The arguments are the script's own.
"""

from __future__ import annotations

import os
import runpy
import sys
import tempfile
import traceback
from contextlib import redirect_stdout
from pathlib import Path

from chartlint._capture import Capture

FAILED = 2


def _run(script: str, arguments: list[str]) -> bool:
    """Runs a script with `sys.argv` and `sys.path` as under `python SCRIPT`. Returns whether it succeeded."""
    path = os.path.abspath(script)
    sys.argv, sys.path[0] = [script, *arguments], os.path.dirname(path)
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            print(f"error: {script} ended with: {stop.code}", file=sys.stderr)
        return not stop.code
    except Exception:
        traceback.print_exc()
        return False
    return True


def main() -> int:
    arguments = sys.argv[1:]
    at = next((at for at, it in enumerate(arguments) if it.endswith(".py") and not it.startswith("-")), None)
    if at is None or not os.path.isfile(arguments[at]):
        print(__doc__ if at is None else f"error: {arguments[at]}: there is no such script", file=sys.stderr)
        return 0 if {"-h", "--help"} & set(arguments) else FAILED
    options = arguments[:at]
    # A non-interactive backend keeps `show()` from opening a window and blocking.
    os.environ.setdefault("MPLBACKEND", "agg")
    with tempfile.TemporaryDirectory() as folder:
        capture = Capture(Path(folder))
        # The script's output goes to stderr, so that stdout holds only the findings and can be parsed.
        with capture.watching(), redirect_stdout(sys.stderr):
            succeeded = _run(arguments[at], arguments[at + 1 :])
        done = capture.check(options)
    if done is None and "--allow-empty" not in options:
        print(f"error: {arguments[at]} saved and showed no figure, so nothing was checked", file=sys.stderr)
        return FAILED
    return max(done.returncode if done else 0, 0 if succeeded else FAILED, key=abs)


if __name__ == "__main__":
    sys.exit(main())
