"""Charts in the less usual places of files and folders. What is not read is named."""

import base64
import io
import itertools
import json
import shutil
import subprocess
import zlib

import docx
import pypdf
import pytest
from conftest import CHARTS, outcome, records
from matplotlib.figure import Figure
from PIL import Image

from fixtures.gallery import figure

BAD = CHARTS / "truncated-axis.bars.png"
PNG = base64.b64encode(BAD.read_bytes()).decode()
CLEAN = base64.b64encode((CHARTS / "clean.bars.png").read_bytes()).decode()
SVG = "<svg" + (CHARTS / "truncated-axis.bars.svg").read_text().split("<svg", 1)[1]


def saved_as(kind):
    Image.open(BAD).convert("RGB").save(file := io.BytesIO(), kind, lossless=True)
    return base64.b64encode(file.getvalue()).decode()


def checked(folder, *cells, **notebook):
    (folder / "a.ipynb").write_text(json.dumps(notebook or {"cells": cells, "nbformat": 4}))
    return records("check", folder)["a.ipynb"]


def showing(*bundles):
    return {"outputs": [{"output_type": "display_data", "data": bundle} for bundle in bundles]}


def image(encoded):
    return f'<img alt="A chart" src="data:image/png;base64,{encoded}">'


@pytest.mark.parametrize(
    ("cell", "place"),
    [
        ({"attachments": {"a.png": {"image/png": CLEAN}, "b.png": {"image/png": PNG}}}, (None, 2)),
        (showing({"image/webp": saved_as("WEBP")}), (1, None)),
        (showing({"image/gif": saved_as("GIF")}), (1, None)),
        (showing({"text/html": [image(CLEAN), image(PNG)]}), (1, 2)),
        (showing({"text/html": f"<script>icon = '<svg >'</script><div>{SVG}</div>"}), (1, 1)),
        (showing({"image/svg+xml": "<svg>&nbsp;</svg>", "image/png": PNG}), (1, None)),
    ],
    ids=["attachment", "webp", "gif", "data-uri", "inline-svg", "png-beside-bad-svg"],
)
def test_a_chart_is_found_wherever_a_cell_holds_it(tmp_path, cell, place):
    record = checked(tmp_path, cell)
    (finding,) = record["findings"]
    assert (finding["rule"], finding.get("output"), finding.get("picture")) == ("truncated-axis", *place)
    assert "unreadable" not in record


def test_version_3_of_the_notebook_format(tmp_path):
    cells = [{"cell_type": "markdown"}, {"outputs": [{"output_type": "display_data", "png": PNG}]}]
    record = checked(tmp_path, nbformat=3, worksheets=[{"cells": cells}])
    assert [(it["rule"], it["cell"]) for it in record["findings"]] == [("truncated-axis", 2)]


def test_a_damaged_output_is_named_and_costs_only_itself(tmp_path):
    record = checked(tmp_path, showing({"image/png": PNG[:400]}), showing({"image/png": PNG}))
    (gap,) = record["unreadable"]
    assert (outcome(record), gap["cell"]) == ("truncated-axis", 1)
    assert gap["reason"].startswith("damaged PNG")


@pytest.mark.parametrize("name", [".ignore", ".gitignore"])
def test_a_folder_cannot_hide_its_charts_from_an_isolated_run(tmp_path, name):
    shutil.copy(BAD, tmp_path / "hidden.png")
    Image.open(BAD).convert("RGB").save(tmp_path / "shown.jfif", "JPEG")
    (tmp_path / name).write_text("*.png\n")
    assert list(records("check", tmp_path)) == ["shown.jfif"]
    assert list(records("check", "--isolated", tmp_path)) == ["hidden.png", "shown.jfif"]


@pytest.mark.parametrize("is_last", [False, True])
def test_an_allowance_in_a_compressed_chunk_of_a_png(tmp_path, is_last):
    body, whole = b"zTXtKeywords\0\0" + zlib.compress(b"chartlint:allow=truncated-axis"), BAD.read_bytes()
    chunk = (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)
    at = whole.rindex(b"IEND") - 4 if is_last else whole.index(b"IDAT") - 4
    (tmp_path / "a.png").write_bytes(whole[:at] + chunk + whole[at:])
    record = records("check", tmp_path)["a.png"]
    assert (record["findings"], len(record["allowed"])) == ([], 1)


def pictures():
    return [Image.open(CHARTS / f"{name}.bars.png").convert("RGB") for name in ("clean", "truncated-axis")]


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("P", {}),
        ("LA", {}),
        ("RGB", {"big_tiff": True}),
        ("RGB", {"compression": "jpeg"}),
        ("YCbCr", {"compression": "jpeg"}),
    ],
)
def test_each_page_of_a_tiff_is_read(tmp_path, mode, options):
    first, second = (it.quantize(64) if mode == "P" else it.convert(mode) for it in pictures())
    first.save(tmp_path / "a.tif", save_all=True, append_images=[second], **options)
    record = records("check", tmp_path)["a.tif"]
    assert (record["charts"], [(it["rule"], it["page"]) for it in record["findings"]]) == (2, [("truncated-axis", 2)])


@pytest.mark.parametrize("extension", ["gif", "png", "webp"])
def test_the_last_frame_of_an_animation_is_read(tmp_path, extension):
    first, last = pictures()
    between = Image.new("RGB", first.size, "white")
    first.save(tmp_path / f"a.{extension}", save_all=True, append_images=[between, last], lossless=True)
    record = records("check", tmp_path)[f"a.{extension}"]
    assert (record["charts"], [(it["rule"], it["frame"]) for it in record["findings"]]) == (2, [("truncated-axis", 3)])


@pytest.mark.parametrize(("side", "strips"), [(8, 12), (40, 1)])
def test_a_bitmap_in_a_pdf_is_read_once_however_small_or_cut_up(tmp_path, side, strips):
    page, pixels = Figure((side, side)), pictures()[1]
    for line in range(6):
        page.text(0.1, 0.9 - line / 40, "Some lines of prose stand above the figure.")
    axes = page.add_axes((0.2, 0.2, 4 / side, 4 / side * pixels.height / pixels.width))
    edges = [round(pixels.height * at / strips) for at in range(strips + 1)]
    for top, bottom in itertools.pairwise(edges):
        strip = pixels.crop((0, top, pixels.width, bottom))
        axes.imshow(strip, extent=(0, pixels.width, bottom, top), interpolation="none")
    axes.set(xlim=(0, pixels.width), ylim=(pixels.height, 0))
    axes.axis("off")
    page.savefig(tmp_path / "a.pdf")
    assert [it["rule"] for it in records("check", tmp_path)["a.pdf"]["findings"]] == ["truncated-axis"]


def as_eps():
    figure("clean.bars").savefig(file := io.BytesIO(), format="eps")
    return file.getvalue()


def notebook(bundle):
    return json.dumps({"cells": [showing(bundle)], "nbformat": 4}).encode()


UNREAD = {
    "a.eps": (as_eps(), "save it as PDF"),
    "a.pgf": (b"%% Creator: Matplotlib, PGF backend\n\\begin{pgfpicture}", "save it as PDF"),
    "a.emf": (b"\1\0\0\0" + bytes(36) + b" EMF" + bytes(44), "save it as SVG"),
    "a.avif": (b"\0\0\0\x1cftypavif" + bytes(20), "save it as PNG"),
    "a.heic": (b"\0\0\0\x18ftypheic" + bytes(20), "save it as PNG"),
    "a.pptx": (b"\xd0\xcf\x11\xe0" + bytes(600), "with no password"),
    "a.html": (b"<!DOCTYPE html><script>Plotly.newPlot('a', await load())</script>", "is not run"),
    "a.json": (b'{"$schema": "https://vega.github.io/schema/vega/v5.json", "marks": []}', "Vega is not read"),
    "a.ipynb": (notebook({"application/vnd.bokehjs_exec.v0+json": ""}), "interactive"),
    "a.svg": (b'<svg xmlns="http://www.w3.org/2000/svg"><image href="b.png" width="600" height="400"/></svg>', "links"),
}


@pytest.mark.parametrize("name", UNREAD)
def test_what_is_not_read_is_named_and_fails_a_strict_run(tmp_path, name):
    (tmp_path / name).write_bytes(UNREAD[name][0])
    record = records("check", tmp_path)[name]
    assert record["status"] == "unreadable" and UNREAD[name][1] in record["reason"]
    assert subprocess.run(["chartlint", "check", "--strict", tmp_path]).returncode == 1


def test_files_that_plainly_hold_no_chart(tmp_path):
    docx.Document().save(tmp_path / "a.docx")
    (tmp_path / "b.html").write_text("<html><p>Prose</p></html>")
    (tmp_path / "c.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"><symbol/></svg>')
    (tmp_path / "d.html").write_bytes(subprocess.run(["chartlint", "check", "--format=html", BAD], stdout=-1).stdout)
    assert [it["status"] for it in records("check", tmp_path).values()] == ["no-chart"] * 4


def test_a_file_with_a_twin_is_left_out_and_listed_only_if_verbose(tmp_path):
    (tmp_path / "a.eps").write_bytes(UNREAD["a.eps"][0])
    shutil.copy(CHARTS / "clean.stacked-panels.svg", tmp_path / "a.svg")
    assert list(records("check", tmp_path)) == ["a.svg"]
    alone = subprocess.run(["chartlint", "check", "--strict", "a.eps"], cwd=tmp_path, capture_output=True, text=True)
    assert (alone.returncode, "a.eps" in alone.stderr) == (0, False)
    said = subprocess.run(["chartlint", "check", "--verbose"], cwd=tmp_path, capture_output=True, text=True).stderr
    twin, file, first, second, summary = said.splitlines()
    assert (twin, file) == ("a.eps: left out: its format is not read, and a.svg has the same name", "a.svg: checked")
    assert first.endswith("line") and second.startswith("  panel 2") and summary.startswith("Checked 2 charts")


def test_a_notebook_that_is_cut_short_is_an_error(tmp_path):
    (tmp_path / "a.ipynb").write_text('{\n"cells": [\n{"cell_type": "code", "outputs": [], "source": []}')
    assert "damaged notebook" in records("check", tmp_path)["a.ipynb"]["error"]


def test_a_pdf_that_is_cut_after_an_earlier_end_is_an_error(tmp_path):
    (tmp_path / "a.pdf").write_bytes((CHARTS / "clean.bars.pdf").read_bytes() + b"\n90 0 obj\n<< /Type /Pa")
    assert "cut short" in records("check", tmp_path)["a.pdf"]["error"]


def test_a_page_whose_content_is_damaged_is_named(tmp_path):
    whole = (CHARTS / "clean.bars.pdf").read_bytes()
    content = pypdf.PdfReader(io.BytesIO(whole)).pages[0]["/Contents"]._data
    (tmp_path / "a.pdf").write_bytes(whole.replace(content, content[:300].ljust(len(content), b"\0")))
    assert "damaged" in records("check", tmp_path)["a.pdf"]["unreadable"][0]["reason"]


def test_the_end_of_a_thumbnail_is_not_that_of_its_jpeg(tmp_path):
    pictures()[0].save(thumbnail := io.BytesIO(), "JPEG", quality=30)
    pictures()[1].save(whole := io.BytesIO(), "JPEG", exif=b"Exif\0\0" + thumbnail.getvalue())
    (tmp_path / "a.jpg").write_bytes(whole.getvalue()[:-4000])
    assert "cut short" in records("check", tmp_path)["a.jpg"]["error"]
