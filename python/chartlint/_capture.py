"""Captures each matplotlib figure that is saved or shown, with its source line, to lint them all in one run."""

from __future__ import annotations

import hashlib
import json
import os
import re
import site
import subprocess
import sys
import sysconfig
import tempfile
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any
from weakref import WeakKeyDictionary

from chartlint._program import as_svg, is_saving, program

LIST = "figures.jsonl"
#: The formats in which an animation saves each of its frames.
FRAME_FORMATS = ("raw", "rgba")


def _caller() -> tuple[str, int]:
    """The file and line of the innermost stack frame in the user's code, as opposed to a library's."""
    libraries = (os.path.dirname(__file__), sysconfig.get_path("stdlib"), site.getusersitepackages())
    starts = tuple(os.path.join(it, "") for it in (*libraries, *site.getsitepackages()))
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename.startswith((*starts, "<frozen")):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("figure", 1)


class Capture:
    """Collects figures as SVG files in `folder`, which several processes may share.

    A figure is reported under `script` if given, or else under its caller's path, relative to the initial working
    folder.
    """

    def __init__(self, folder: Path, script: str | None = None) -> None:
        self.folder, self.script, self.start = folder, script, Path.cwd()
        self.last: WeakKeyDictionary[Any, bytes] = WeakKeyDictionary()

    def keep(self, figure: Any, metadata: object = None) -> None:
        """Stores a figure unless it is unchanged since it was last stored, as when it is saved and then shown."""
        import matplotlib

        script, line = _caller()
        allowances = re.findall(r"chartlint:allow=[\w,-]+", str(metadata))
        with matplotlib.rc_context({"svg.hashsalt": "chartlint"}), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            svg = as_svg(figure, metadata={"Date": None, "Keywords": allowances})
        digest = hashlib.sha256(svg).digest()
        if self.last.get(figure) == digest:
            return
        self.last[figure] = digest
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".svg", delete=False) as file:
            file.write(svg)
        named = Path(script).relative_to(self.start) if Path(script).is_relative_to(self.start) else script
        with open(self.folder / LIST, "a", encoding="utf-8") as listing:
            listing.write(json.dumps({"figure": file.name, "script": self.script or str(named), "line": line}) + "\n")

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Captures figures by patching `show` and `print_figure`, which all saving and notebook display go through."""
        from matplotlib import _pylab_helpers, pyplot
        from matplotlib.backend_bases import FigureCanvasBase
        from matplotlib.figure import Figure

        def printed(canvas: Any, *_: object, **options: object) -> None:
            if not is_saving.get() and options.get("format") not in FRAME_FORMATS:
                self.keep(canvas.figure, options.get("metadata"))

        def shown(*_: object, **__: object) -> None:
            for manager in _pylab_helpers.Gcf.get_all_fig_managers():
                self.keep(manager.canvas.figure)

        with ExitStack() as hooks:
            hooks.enter_context(_hooked(FigureCanvasBase, "print_figure", printed))
            hooks.enter_context(_hooked(Figure, "show", lambda figure, *_, **__: self.keep(figure)))
            hooks.enter_context(_hooked(pyplot, "show", shown))
            yield

    def check(self, options: Sequence[str], **how: Any) -> subprocess.CompletedProcess[str] | None:
        """Runs `chartlint check` on the captured figures, then deletes them. Returns `None` if there are none."""
        if not (self.folder / LIST).exists():
            return None
        command = [program(), "check", f"--drawn-by={self.folder / LIST}", *options]
        done = subprocess.run(command, cwd=self.start, encoding="utf-8", errors="replace", check=False, **how)
        for path in self.folder.iterdir():
            path.unlink()
        return done


@contextmanager
def _hooked(owner: Any, name: str, hook: Callable[..., None]) -> Iterator[None]:
    """Temporarily patches `owner.name` so that each call first calls `hook` with the same arguments."""
    original = getattr(owner, name)

    @wraps(original)
    def wrapper(*arguments: object, **options: object) -> object:
        hook(*arguments, **options)
        return original(*arguments, **options)

    setattr(owner, name, wrapper)
    try:
        yield
    finally:
        setattr(owner, name, original)
