"""Times every command and output format, the pre-commit hook and the Python API, on one core."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.program import ROOT, add_option
from benchmarks.timing import timed

HOOK = """repos:
  - repo: local
    hooks: [{id: chartlint, name: chartlint, language: system, entry: chartlint check --isolated}]
"""


def calls(folder: str) -> dict[str, list[str]]:
    formats = ["text", "jsonl", "json", "sarif", "github", "csv", "html"]
    python = [sys.executable, "-c"]
    return {
        **{f"check, {it}": ["chartlint", "check", "--isolated", "--format", it, folder] for it in formats},
        "axes": ["chartlint", "axes", folder],
        "table": ["chartlint", "table", folder],
        "redraw, svg": ["chartlint", "redraw", "--force", "-o", "redrawn/", folder],
        "redraw, png": ["chartlint", "redraw", "--force", "--format", "png", "-o", "redrawn/", folder],
        "the hook": ["pre-commit", "run", "--files", *map(str, Path(folder).iterdir())],
        "Python, check": [*python, f"import chartlint; chartlint.check({folder!r}, isolated=True)"],
        "Python, tables": [*python, f"import chartlint; chartlint.table_each({folder!r})"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "fixtures" / "charts")
    parser.add_argument("--count", type=int, default=40, help="the most files to take from it")
    add_option(parser)
    args = parser.parse_args()
    sources = sorted(path for path in args.folder.resolve().glob("*") if path.suffix in (".png", ".jpg"))[: args.count]
    if not sources:
        raise SystemExit(f"{args.folder} holds no PNG or JPEG file")
    if not (program := shutil.which(args.program)):
        raise SystemExit(f"{args.program} was not found")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    os.environ["PATH"] = f"{Path(program).absolute().parent}{os.pathsep}{os.environ['PATH']}"
    os.environ["PYTHONPATH"] = str(ROOT / "python")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for folder, paths in [("one", sources[:1]), ("many", sources)]:
            Path(folder).mkdir()
            for path in paths:
                shutil.copy(path, folder)
        Path(".pre-commit-config.yaml").write_text(HOOK, encoding="utf-8")
        subprocess.run("git init -q && git add .", shell=True, check=True)
        print(f"{'milliseconds':16} {'one file':>10} {f'each of {len(sources)}':>12}")
        for (name, one), many in zip(calls("one").items(), calls("many").values(), strict=True):
            alone, each = timed([one] * 3) / 3, timed([many]) / len(sources)
            print(f"{name:16} {1000 * alone:10.0f} {1000 * each:12.1f}", flush=True)


if __name__ == "__main__":
    main()
