"""Charts drawn afresh, in forms that the committed fixtures do not have."""

import io
import subprocess

import matplotlib
import matplotlib.style
import numpy as np
import pypdf
import pytest
from conftest import outcome, records, wrong_answers
from matplotlib.figure import Figure
from PIL import Image

from benchmarks.scaling import multiplying_pdf
from fixtures.gallery import CHARTS, figure


@pytest.mark.parametrize(
    ("style", "extensions", "dpi"),
    [("default", ["png", "svg", "pdf"], 100), ("ggplot", ["png"], 200), ("dark_background", ["png", "svg"], 90)],
)
def test_each_chart_gets_the_findings_in_its_name(tmp_path, style, extensions, dpi):
    with matplotlib.style.context(style):
        for name in CHARTS:
            drawn = figure(name, seed=dpi)
            for extension in extensions:
                drawn.savefig(tmp_path / f"{name}.{extension}", dpi=dpi)
    results = records("check", tmp_path)
    assert len(results) == len(CHARTS) * len(extensions)
    assert wrong_answers(results) == {}


@pytest.mark.parametrize("name", ["truncated-axis.bars", "clean.gains", "clean.negative"])
def test_saved_in_ordinary_ways(tmp_path, name):
    drawn = figure(name)
    for dpi in (60, 600):
        drawn.savefig(tmp_path / f"{name}.{dpi}.png", dpi=dpi)
    with matplotlib.rc_context({"pdf.fonttype": 42, "svg.fonttype": "none"}):
        drawn.savefig(tmp_path / f"{name}.type-42.pdf")
        drawn.savefig(tmp_path / f"{name}.live.svg")
    picture = Image.open(tmp_path / f"{name}.600.png").convert("RGB").reduce(5)
    picture.convert("CMYK").save(tmp_path / f"{name}.cmyk.jpg")
    picture.save(tmp_path / f"{name}.poor.jpg", quality=40, progressive=True)
    picture.save(tmp_path / f"{name}.wrapped.pdf")
    assert wrong_answers(records("check", tmp_path)) == {}


def test_a_sparse_heatmap_with_no_row_labels(tmp_path):
    drawn = Figure()
    axes = drawn.subplots()
    axes.pcolor(np.random.default_rng(0).random((40, 4)) > 0.9, cmap="Reds")
    axes.set(xticks=[0.5, 1.5, 2.5, 3.5], xticklabels=["Oak", "Elm", "Ash", "Fir"], yticks=[])
    for extension in ("svg", "png"):
        drawn.savefig(tmp_path / f"a.{extension}")
    assert {name: outcome(it) for name, it in records("check", tmp_path).items()} == {
        "a.svg": "clean",
        "a.png": "clean",
    }


def as_page(drawn, extension="pdf"):
    file = io.BytesIO()
    drawn.savefig(file, format=extension, dpi=150)
    if extension == "png":
        Image.open(file).convert("RGB").save(file := io.BytesIO(), "PDF", resolution=150)
    return pypdf.PdfReader(file).pages[0]


def text_page(number):
    """Two columns of body text with numbered lines, a table and a page number, around the places of four figures."""
    page = Figure((8.5, 11))
    sentence = "The mean rose by {} points in 2019, as Table 2 shows, and fell again"
    for column in (0.08, 0.52):
        for line in range(12):
            page.text(column, 0.95 - line * 0.014, sentence.format(line * 3), size=7.5, family="serif")
            page.text(0.04, 0.95 - line * 0.014, str(10 * line), size=6)
        for caption in (0.535, 0.27):
            page.text(column, caption, f"Figure {number}: Results on 4 sets, from 0 to 100.", size=7.5)
    axes = page.add_axes((0.1, 0.07, 0.8, 0.16))
    axes.axis("off")
    cells = [[str(90 + 2 * row), *(f"{70 + row * 3.1 + column:.1f}" for column in range(4))] for row in range(7)]
    axes.table(cells, colLabels=["Size", "2021", "2019", "2022", "2020"], loc="center", edges="horizontal")
    page.text(0.5, 0.03, str(number))
    return as_page(page)


def test_a_paper_gives_the_findings_of_its_figures(tmp_path):
    misleading = [name for name in CHARTS if not name.startswith(("clean", "no-chart"))]
    names = [*misleading[:14], *[name for name in CHARTS if name.startswith("clean")][:6]]
    np.random.default_rng(0).shuffle(names)
    paper, expected = pypdf.PdfWriter(), []
    for index, name in enumerate(names):
        if index % 4 == 0:
            paper.add_page(text_page(index // 4 + 1))
        place = pypdf.Transformation().scale(0.62).translate(45 + index % 2 * 270, 435 - index // 2 % 2 * 208)
        paper.pages[-1].merge_transformed_page(as_page(figure(name), "png" if index % 5 == 4 else "pdf"), place)
        figure(name).savefig(tmp_path / "alone.pdf")
        expected += [
            (index // 4 + 1, it["rule"]) for it in records("check", tmp_path / "alone.pdf")["alone.pdf"]["findings"]
        ]
    paper.add_page(text_page(6))
    paper.write(tmp_path / "paper.pdf")
    record = records("check", tmp_path / "paper.pdf")["paper.pdf"]
    assert len(expected) == 14
    assert sorted((it["page"], it["rule"]) for it in record["findings"]) == sorted(expected)
    assert (record["charts"], record.get("unreadable")) == (5, None)
    assert {it["caption"] for it in record["findings"] if it["page"] == 2} == {
        "Figure 2: Results on 4 sets, from 0 to 100."
    }


def test_an_encrypted_pdf_is_named_as_such(tmp_path):
    writer = pypdf.PdfWriter()
    writer.add_page(as_page(figure("clean.bars")))
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(tmp_path / "a.pdf")
    assert "encrypted" in records("check", tmp_path)["a.pdf"]["error"]


def test_forms_that_multiply_are_refused(tmp_path):
    multiplying_pdf(tmp_path / "a.pdf")
    assert "drawing steps" in records("check", tmp_path)["a.pdf"]["error"]


@pytest.mark.parametrize(
    ("expected", "plot"),
    [
        ("truncated-axis", "set yrange [50:70]; plot $data using 2:xtic(1) with boxes"),
        ("clean", "set yrange [0:70]; plot $data using 2:xtic(1) with boxes"),
        ("inverted-axis", "set yrange [70:50]; set ylabel 'Sales'; plot $data using 0:2 with lines"),
        ("dual-axis", "set y2tics; plot $data using 0:2 with lines, $data using 0:($2**2) axes x1y2 with lines"),
    ],
)
@pytest.mark.parametrize(("terminal", "extension"), [("svg", "svg"), ("pngcairo", "png"), ("pdfcairo", "pdf")])
def test_gnuplot(tmp_path, expected, plot, terminal, extension):
    script = f"set terminal {terminal}; set output 'a.{extension}'; set style fill solid; set boxwidth 0.7; unset key\n"
    script += f"$data << END\nOak 55\nElm 61\nAsh 58\nFir 66\nEND\n{plot}\n"
    subprocess.run(["gnuplot"], input=script, text=True, cwd=tmp_path, check=True)
    assert outcome(records("check", tmp_path)[f"a.{extension}"]) == expected
