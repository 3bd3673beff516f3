"""For each thing that docs/limits.md lists as named, a run says that it was not read."""

import io
import random

import numpy as np
import pypdf
import pytest
from conftest import CHARTS, records, run
from matplotlib.figure import Figure
from PIL import Image

from fixtures.sources import office

YEARS, VALUES = range(2016, 2024), [31, 52, 44, 68, 25, 57, 49, 61]


def reasons(path):
    record = records("check", path)[path.name]
    assert run("check", "--strict", path).returncode != 0
    return " ".join(
        [record.get("reason", ""), record.get("error", ""), *(it["reason"] for it in record.get("unreadable", []))]
    )


def second_horizontal_axis(figure):
    axes = figure.subplots()
    axes.plot(YEARS, VALUES)
    axes.twiny().plot(range(100, 900, 100), VALUES[::-1], "C1")


def third_vertical_axis(figure):
    axes = figure.subplots()
    axes.plot(YEARS, VALUES)
    axes.twinx().plot(YEARS, [it / 10 for it in VALUES[::-1]], "C1")
    (third := axes.twinx()).plot(YEARS, [100 * it for it in sorted(VALUES)], "C2")
    third.spines.right.set_position(("axes", 1.12))


def three_variables(figure):
    x, y = np.meshgrid(np.linspace(-2, 2, 30), np.linspace(-2, 2, 30))
    figure.add_subplot(projection="3d").plot_surface(x, y, np.exp(-x * x - y * y), cmap="viridis")


def bars_with_no_scale(figure):
    axes = figure.subplots()
    axes.bar(list("ABCDEFGH"), VALUES)
    axes.set_yticks([])


@pytest.mark.parametrize("form", ["png", "svg"])
@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (second_horizontal_axis, "a second horizontal axis is not read"),
        (third_vertical_axis, "a third vertical axis is not read"),
        (three_variables, ""),
        (bars_with_no_scale, "no value axis"),
    ],
)
def test_a_part_of_a_picture(tmp_path, draw, reason, form):
    draw(figure := Figure(layout="constrained"))
    figure.savefig(path := tmp_path / f"a.{form}")
    assert reason in reasons(path)


def test_the_middle_frames_of_a_chart_but_not_of_a_cartoon(tmp_path):
    first, middle = (Image.open(CHARTS / f"{it}.bars.png").convert("RGB") for it in ["clean", "truncated-axis"])
    first.save(path := tmp_path / "a.gif", append_images=[middle.resize(first.size), first])
    assert "frames between" in reasons(path)
    red, *others = (Image.new("RGB", (300, 200), it) for it in ["red", "green", "blue"])
    red.save(path, append_images=others)
    assert records("check", path)["a.gif"]["status"] == "no-chart"


@pytest.mark.parametrize("seed", range(4))
def test_a_jpeg_that_is_corrupt_in_the_middle(tmp_path, seed):
    Image.open(CHARTS / "clean.bars.png").convert("RGB").save(file := io.BytesIO(), "JPEG")
    whole = file.getvalue()
    middle = len(whole) // 2
    (path := tmp_path / "a.jpg").write_bytes(
        whole[:middle] + random.Random(seed).randbytes(2048) + whole[middle + 2048 :]
    )
    assert "damaged JPEG" in reasons(path)


def test_a_damaged_image_in_a_pdf(tmp_path):
    (figure := Figure()).figimage(np.asarray(Image.open(CHARTS / "truncated-axis.bars.png").convert("RGB")))
    figure.savefig(path := tmp_path / "a.pdf")
    objects = pypdf.PdfReader(path).pages[0]["/Resources"]["/XObject"].values()
    pixels = max((it.get_object()._data for it in objects), key=len)
    path.write_bytes(path.read_bytes().replace(pixels, pixels[:200].ljust(len(pixels), b"\0")))
    assert "damaged" in reasons(path)


def test_an_encrypted_pdf(tmp_path):
    (writer := pypdf.PdfWriter(CHARTS / "clean.bars.pdf")).encrypt("secret")
    writer.write(path := tmp_path / "a.pdf")
    assert "encrypted" in reasons(path)


def test_a_chart_of_office_2016(tmp_path):
    office.workbook(office.CASES["clean.columns"], path := tmp_path / "a.xlsx")
    office.rewritten(path, lambda xml: xml.replace(b'relationships/chart"', b'relationships/chartEx"'), "drawing")
    assert "Office 2016" in reasons(path)
