"""Time and memory on very large inputs, on bombs, over many files, and with a warm cache."""

import argparse
import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

import matplotlib
import numpy as np
import pypdf
from matplotlib.figure import Figure
from pypdf.generic import DictionaryObject, NameObject, RectangleObject, StreamObject

from benchmarks.program import ROOT, add_option, run
from benchmarks.timing import peak_megabytes, timed
from fixtures.draw import FOLDER
from fixtures.gallery import figure
from fixtures.sources import office

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">{}</svg>'


def picture(path: Path, megapixels: int) -> None:
    drawn = figure("truncated-axis.bars")
    drawn.savefig(path, dpi=(megapixels * 1e6 / drawn.get_size_inches().prod()) ** 0.5)


def scatter(path: Path, points: int) -> None:
    drawn = Figure()
    axes = drawn.subplots()
    x, y = np.random.default_rng(0).normal(50, 9, (2, points))
    axes.scatter(x, y, s=1)
    axes.set(ylim=(100, 0), ylabel="Sales")
    drawn.savefig(path)


def line(path: Path, points: int) -> None:
    drawn = Figure()
    with matplotlib.rc_context({"path.simplify": False}):
        drawn.subplots().plot(np.random.default_rng(0).normal(0, 1, points).cumsum())
        drawn.savefig(path)


def bars(path: Path, count: int) -> None:
    drawn = Figure((count / 20, 5))
    axes = drawn.subplots()
    axes.bar_label(axes.bar(range(count), np.random.default_rng(0).integers(60, 99, count)), fontsize=2)
    axes.set(ylim=(50, 100), xlim=(-1, count))
    drawn.savefig(path)


def document(path: Path, pages: int) -> None:
    writer, page = pypdf.PdfWriter(), pypdf.PdfReader(FOLDER / "truncated-axis.bars.pdf").pages[0]
    for _ in range(pages):
        writer.add_page(page)
    writer.write(path)


def inflating_pdf(path: Path) -> None:
    writer, packer, stream = pypdf.PdfWriter(), zlib.compressobj(1), StreamObject()
    stream._data = b"".join(packer.compress(b" " * 2**20) for _ in range(2000)) + packer.flush()
    stream[NameObject("/Filter")] = NameObject("/FlateDecode")
    writer.add_blank_page(99, 99)[NameObject("/Contents")] = writer._add_object(stream)
    writer.write(path)


def multiplying_pdf(path: Path) -> None:
    """Twelve forms, each of which draws the one before it ten times."""
    writer, box = pypdf.PdfWriter(), RectangleObject((0, 0, 99, 99))
    inner = DictionaryObject()
    for level in range(12):
        form = StreamObject()
        form.set_data(b"/Inner Do " * 10 if level else b"0 0 9 9 re f")
        form.update(
            {NameObject("/Subtype"): NameObject("/Form"), NameObject("/BBox"): box, NameObject("/Resources"): inner}
        )
        reference = writer._add_object(form)
        inner = DictionaryObject({NameObject("/XObject"): DictionaryObject({NameObject("/Inner"): reference})})
    writer.add_blank_page(99, 99).update(
        {NameObject("/Resources"): form["/Resources"], NameObject("/Contents"): reference}
    )
    writer.write(path)


def multiplying_svg(path: Path) -> None:
    groups = "".join(f'<g id="u{level + 1}">' + f'<use href="#u{level}"/>' * 10 + "</g>" for level in range(11))
    path.write_text(SVG.format(f'<path id="u0" d="M0 0h9v9z"/>{groups}'))


def tables(path: Path, count: int) -> None:
    table = {"axis": ["y1"] * 2, "label": ["90", "95"], "relative_position": [0, 1], "chart_type": "bar"}
    for index in range(count):
        (path / str(index // 1000)).mkdir(parents=True, exist_ok=True)
        (path / str(index // 1000) / f"{index}.json").write_text(json.dumps(table))


def workbook(path: Path, cells: int) -> None:
    """A chart of four values, beside a sheet of many others."""
    office.workbook(office.CASES["truncated-axis.automatic"], path)
    numbers = np.random.default_rng(0).integers(0, 10**6, (cells // 10, 10))
    rows = "".join("<row>" + "".join(f"<c><v>{it}</v></c>" for it in row) + "</row>" for row in numbers)
    office.rewritten(path, lambda xml: xml.replace(b"</sheetData>", f"{rows}</sheetData>".encode()), "sheet2")


def vega_points(path: Path, count: int) -> None:
    rows = [{"x": x, "y": y} for x, y in np.random.default_rng(0).normal(50, 9, (count, 2)).round(3).tolist()]
    x, y = ({"field": name, "type": "quantitative"} for name in "xy")
    encoding = {"x": x, "y": y | {"scale": {"reverse": True}}}
    path.write_text(json.dumps({"data": {"values": rows}, "mark": "point", "encoding": encoding}))


def plotly_page(path: Path, count: int) -> None:
    """On one line, as a minifier leaves it."""
    call = "Plotly.newPlot('a', [{type: 'bar', x: ['A', 'B'], y: [91, 94]}], {yaxis: {range: [90, 95]}})"
    path.write_text("<html>" + f"<p>{'word ' * 400}<script>{call}</script>" * count)


def inflating_workbook(path: Path) -> None:
    office.workbook(office.CASES["clean.columns"], path)
    office.rewritten(path, lambda xml: xml + b" " * 2**29)


INPUTS: dict[str, Callable[[Path], object]] = {
    "2-megapixels.png": lambda path: picture(path, 2),
    "20-megapixels.png": lambda path: picture(path, 20),
    "190-megapixels.png": lambda path: picture(path, 190),
    "50000-points.svg": lambda path: scatter(path, 50_000),
    "500000-points.svg": lambda path: scatter(path, 500_000),
    "50000-points.pdf": lambda path: scatter(path, 50_000),
    "500000-points.pdf": lambda path: scatter(path, 500_000),
    "50000-steps.svg": lambda path: line(path, 50_000),
    "500000-steps.svg": lambda path: line(path, 500_000),
    "500-bars.svg": lambda path: bars(path, 500),
    "5000-bars.svg": lambda path: bars(path, 5000),
    "100-pages.pdf": lambda path: document(path, 100),
    "1000-pages.pdf": lambda path: document(path, 1000),
    "10000-tables": lambda path: tables(path, 10_000),
    "100000-tables": lambda path: tables(path, 100_000),
    "100000-cells.xlsx": lambda path: workbook(path, 100_000),
    "1000000-cells.xlsx": lambda path: workbook(path, 1_000_000),
    "50000-points.json": lambda path: vega_points(path, 50_000),
    "500000-points.json": lambda path: vega_points(path, 500_000),
    "100-charts.html": lambda path: plotly_page(path, 100),
    "1000-charts.html": lambda path: plotly_page(path, 1000),
    "bomb-inflating.xlsx": inflating_workbook,
    "bomb-inflating.pdf": inflating_pdf,
    "bomb-inflating.svgz": lambda path: path.write_bytes(gzip.compress(b" " * 2**30, 1)),
    "bomb-nesting.svg": lambda path: path.write_text(SVG.format("<g>" * 10**6)),
    "bomb-multiplying.pdf": multiplying_pdf,
    "bomb-multiplying.svg": multiplying_svg,
}


def cache(folder: Path, program: str, extension: str) -> None:
    """A thousand figures that differ in their last bytes, checked twice."""
    sources = [path.read_bytes() for path in sorted(FOLDER.glob(f"*.{extension}"))]
    folder.mkdir()
    for index in range(1000):
        (folder / f"{index}.{extension}").write_bytes(sources[index % len(sources)] + b"\n" * index)
    first, second = (timed([[program, "check", str(folder)]]) for _ in range(2))
    print(f"1000 {extension} files: {first:.2f} s, then {second:.3f} s from the cache, {first / second:.0f}x")


def own_rules(folder: Path, program: str, count: int) -> None:
    """Copies of a built-in rule, each with a regular expression of its own, on the committed SVG charts."""
    folder.mkdir()
    source = (ROOT / "rules" / "line-misuse.toml").read_text(encoding="utf-8")
    for index in range(count):
        copy = source.replace('"line-misuse"', f'"own-{index}"').replace("parallel|", f"parallel|word{index}|")
        (folder / f"{index}.toml").write_text(copy, encoding="utf-8")
    command = [program, "check", "--isolated", "--threads=1", f"--rule-dir={folder}", *map(str, FOLDER.glob("*.svg"))]
    print(f"{count} rules: {timed([command]):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only", nargs="?", default="", help="only the inputs whose name has this in it, `cache` or `rules`"
    )
    add_option(parser)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CHARTLINT_CACHE_DIR"] = f"{scratch}/cache"
        for name, make in INPUTS.items():
            if args.only in name:
                make(Path(scratch, name))
                command = [args.program, "check", "--isolated", "--format=jsonl", f"{scratch}/{name}"]
                record = json.loads(run(command).partition("\n")[0])
                rules = sorted({it["rule"] for it in record["findings"]})
                said = record.get("error") or ", ".join(rules) or record["status"]
                print(f"{name:22} {timed([command]):6.2f} s {peak_megabytes(command):5.0f} MB  {said}", flush=True)
        for extension in ("png", "svg") if args.only in "cache" else ():
            cache(Path(scratch, extension), args.program, extension)
        for count in (300, 1000) if args.only in "rules" else ():
            own_rules(Path(scratch, f"{count}-rules"), args.program, count)


if __name__ == "__main__":
    main()
