"""Charts in the less usual places of notebooks and folders."""

import base64
import io
import json
import shutil
import zlib

import pytest
from conftest import CHARTS, outcome, records
from PIL import Image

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
