"""Times `chartlint check` over Office files and specifications on one core, beside the program that draws them."""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import plotly
import vl_convert
from playwright.sync_api import sync_playwright

from benchmarks.program import add_option, run
from benchmarks.timing import timed
from fixtures.sources import write_all


def by_libreoffice(files: list[Path], scratch: Path) -> float:
    """One process converts them all, and its profile exists already."""
    convert = ["soffice", "--headless", "--convert-to", "pdf", "--outdir", str(scratch)]
    run([*convert, str(files[0])])
    return timed([[*convert, *map(str, files)]])


def once_warm(draw: Callable[[str], object], files: list[Path]) -> float:
    specs = [path.read_text(encoding="utf-8") for path in files]
    draw(specs[0])
    start = time.perf_counter()
    for spec in specs:
        draw(spec)
    return time.perf_counter() - start


def by_vega(files: list[Path], _: Path) -> float:
    return once_warm(lambda spec: vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]), files)


def by_plotly(files: list[Path], _: Path) -> float:
    """As Kaleido does it: `Plotly.toImage` in a page of Chromium that stays open."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_script_tag(path=Path(plotly.__file__).parent / "package_data" / "plotly.min.js")
        return once_warm(lambda spec: page.evaluate("(it) => Plotly.toImage(JSON.parse(it))", spec), files)


PEERS = {
    "soffice --convert-to pdf": ((".xlsx", ".pptx", ".docx", ".ods", ".odp", ".odt"), by_libreoffice),
    "vl-convert": ((".vl.json",), by_vega),
    "plotly.js": ((".plotly.json",), by_plotly),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="default: the charts of fixtures.sources")
    add_option(parser)
    args = parser.parse_args()
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory() as own, tempfile.TemporaryDirectory() as scratch:
        if not args.folder:
            write_all(Path(own))
        for peer, (endings, draw) in PEERS.items():
            files = [path for path in sorted((args.folder or Path(own)).rglob("*")) if path.name.endswith(endings)]
            if files:
                theirs = draw(files, Path(scratch))
                ours = timed([[args.program, "check", "--isolated", "--threads=1", *map(str, files)]])
                each = [f"{1000 * seconds / len(files):.1f} ms" for seconds in (theirs, ours)]
                print(f"{len(files)} files: {peer} {each[0]}, chartlint {each[1]} a file, {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
