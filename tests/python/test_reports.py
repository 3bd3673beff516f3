"""Outputs in the programs that consume them: a browser, and validators of JSON Schema."""

import itertools
import json
import shutil
import subprocess
from datetime import date

import jsonschema
import matplotlib
import pytest
import tomllib
from conftest import CHARTS, ROOT, run
from matplotlib.figure import Figure
from playwright.sync_api import expect, sync_playwright

from fixtures.gallery import figure

HOSTILE = "<img src=x onerror=alert(1)>.png"


@pytest.fixture
def audited(tmp_path):
    """A folder with findings of two severities in two folders, a damaged file, and a name that looks like markup."""
    for source, target in [
        ("truncated-axis.bars.png", f"news/{HOSTILE}"),
        ("dual-axis.lines.svg", "news/trade.svg"),
        ("item-order.months.pdf", "reports/orders.pdf"),
        ("clean.bars.png", "reports/fine.png"),
    ]:
        (tmp_path / target).parent.mkdir(exist_ok=True)
        shutil.copy(CHARTS / source, tmp_path / target)
    (tmp_path / "news" / "empty.png").touch()
    return tmp_path


def printed(folder, *arguments):
    return subprocess.run(["chartlint", *arguments], cwd=folder, stdout=subprocess.PIPE).stdout


@pytest.fixture
def browse(tmp_path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        troubles = []
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: troubles.append(dialog))
        page.on("request", lambda request: request.url.startswith(("data:", "file:")) or troubles.append(request))

        def show(html):
            (tmp_path / "report.html").write_bytes(html)
            page.goto((tmp_path / "report.html").as_uri())
            return page

        yield show
        assert not troubles


def shown(page):
    return page.locator("#charts .path").all_inner_texts()


def test_the_page_shows_the_worst_first_with_its_reason_and_its_redrawing(audited, browse):
    page = browse(printed(audited, "check", "--format=html"))
    assert page.inner_text("#lead").startswith("Of 4 charts checked, 3 may mislead.")
    assert page.locator("#tally a").all_inner_texts()[:3] == ["2 errors", "1 warning", "0 notes"]
    assert page.inner_text("#about").startswith(audited.name)
    assert str(date.today().year) in page.inner_text("#about")
    assert shown(page) == [f"news/{HOSTILE}", "reports/orders.pdf", "news/trade.svg"]
    assert page.locator(".why").first.inner_text().startswith("Readers compare bars by their length")
    # Both axes of the dual axis have a box.
    assert [it.locator(".mark").count() for it in page.locator("#charts article").all()] == [1, 1, 2]
    redrawn = page.locator("article").first.locator("figure + .redrawn img")
    assert redrawn.evaluate("image => image.naturalWidth > 0 && decodeURIComponent(image.src).includes('0.938')")
    assert page.is_hidden("#incomplete")


def test_files_that_were_not_checked_are_listed_with_pictures_and_reasons(audited, browse):
    shutil.copy(CHARTS / "no-chart.diagram.png", audited)
    (page := Figure()).subplots(subplot_kw={"yticks": []}).bar(list("ABCDEFGH"), [31, 52, 44, 68, 25, 57, 49, 61])
    page.savefig(audited / "bare.png")
    page = browse(printed(audited, "check", "--format=html"))
    assert "the file is empty" in page.inner_text("#gaps")
    assert "no value axis" in page.inner_text("#gaps")
    assert (page.locator("#gaps img").count(), page.locator("#others img").count()) == (1, 1)
    page.click("text=1 file with no chart")
    expect(page.locator("#others")).to_be_in_viewport()


def test_filters_live_in_the_address(audited, browse):
    page = browse(printed(audited, "check", "--format=html"))
    for control, value, expected in [
        ("#rule", "item-order", "reports/orders.pdf"),
        ("#severity", "warning", "news/trade.svg"),
        ("#folder", "reports/", "reports/orders.pdf"),
    ]:
        page.select_option(control, value)
        page.reload()
        assert shown(page) == [expected]
        assert page.input_value(control) == value
        page.go_back()
        expect(page.locator("#charts article")).to_have_count(3)
    page.locator("#name").press_sequentially("TRADE")
    assert shown(page) == ["news/trade.svg"]
    page.go_back()
    expect(page.locator("#charts article")).to_have_count(3)


def test_a_picture_is_enlarged_and_a_page_is_cropped_to_its_figure(tmp_path, browse):
    paper = Figure((8.3, 11.7))
    paper.add_axes((0.15, 0.7, 0.3, 0.18), ylim=(80, 100)).bar(["Oak", "Elm", "Ash"], [91, 95, 88])
    for line in range(30):
        paper.text(0.1, 0.55 - 0.015 * line, "The trees of the northern wood were counted twice in that year. ")
    paper.savefig(tmp_path / "paper.pdf")
    page = browse(printed(tmp_path, "check", "--format=html", "paper.pdf"))
    picture = page.locator("figure:not(.redrawn) img")
    assert page.locator(".mark").bounding_box()["height"] > 0.5 * picture.bounding_box()["height"]
    picture.click()
    assert page.locator("dialog img").bounding_box()["width"] > 1.3 * picture.bounding_box()["width"]
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_be_hidden()


def test_badges_hide_neither_each_other_nor_the_chart(audited, browse):
    record = json.loads(printed(audited, "check", "--format=jsonl", "reports/orders.pdf"))
    (audited / "run.jsonl").write_text(json.dumps(record | {"findings": 3 * record["findings"]}))
    page = browse(printed(audited, "report", "--format=html", "run.jsonl"))
    boxes = [it.bounding_box() for it in page.locator(".picture .number, figure:not(.redrawn) img").all()]
    assert len(boxes) == 4
    for a, b in itertools.combinations(boxes, 2):
        assert any(
            a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in [("x", "width"), ("y", "height")]
        )


def test_text_that_the_built_in_font_lacks_is_left_to_the_browser(tmp_path, browse):
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure("truncated-axis.bars").savefig(tmp_path / "a.svg")
    (tmp_path / "a.svg").write_text((tmp_path / "a.svg").read_text().replace(">Pruned<", ">剪枝<"))
    picture = browse(printed(tmp_path, "check", "--format=html")).locator("figure:not(.redrawn) img")
    assert picture.evaluate("image => image.naturalWidth > 0 && decodeURIComponent(image.src).includes('剪枝')")


def test_the_dark_theme_follows_the_system(audited, browse):
    page = browse(printed(audited, "check", "--format=html"))
    for scheme, is_dark in [("dark", True), ("light", False)]:
        page.emulate_media(color_scheme=scheme)
        red = page.evaluate("+getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
        assert (red < 128) == is_dark


def test_every_chart_is_printed_and_has_a_link(audited, browse):
    for index in range(40):
        shutil.copy(CHARTS / "dual-axis.lines.svg", audited / f"copy-{index:02}.svg")
    page = browse(printed(audited, "check", "--format=html"))
    page.pdf(path=audited / "printed.pdf")
    assert subprocess.check_output(["pdftotext", "printed.pdf", "-"], cwd=audited, text=True).count("copy-") == 40
    assert subprocess.check_output(["pdfimages", "-list", "printed.pdf"], cwd=audited, text=True).count(" image ") >= 43
    assert page.locator(".mark").first.evaluate("it => getComputedStyle(it).backgroundColor") == "rgba(0, 0, 0, 0)"
    page.locator("article", has_text="copy-39").locator("text=link").click()
    page.reload()
    expect(page.locator("article", has_text="copy-39").locator(".linked")).to_be_in_viewport()


def test_an_interrupted_run_says_so(audited, browse):
    whole = printed(audited, "check", "--format=html")
    page = browse(whole[: whole.index(b"reports/orders.pdf")])
    assert page.is_visible("#incomplete")
    assert shown(page) == [f"news/{HOSTILE}", "news/trade.svg"]


def test_a_report_from_another_folder_says_that_it_lacks_the_pictures(audited, browse):
    (audited / "run.jsonl").write_bytes(printed(audited, "check", "--format=jsonl"))
    done = run("report", "--format=html", "../run.jsonl", cwd=audited / "news")
    assert "3 of the files were not found from this folder" in done.stderr
    assert "The pictures of 3 files are missing" in browse(done.stdout.encode()).inner_text("#pictureless")


def test_thousands_of_charts_are_shown_a_screenful_at_a_time(audited, browse):
    record = json.loads(printed(audited, "check", "--format=jsonl", "news/trade.svg"))
    lines = (json.dumps(record | {"path": f"part{index % 50}/{index}.svg"}) for index in range(5000))
    (audited / "run.jsonl").write_text("\n".join(lines))
    page = browse(printed(audited, "report", "--format=html", "run.jsonl"))
    assert (page.inner_text("#shown"), page.locator("article").count()) == ("5,000 charts", 30)
    page.click("#more")
    assert page.locator("article").count() == 60


def test_the_published_schemas_accept_real_files_and_refuse_mistakes():
    rule, config = (
        json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text()) for name in ("rule", "chartlint")
    )
    for path in (ROOT / "rules").rglob("*.toml"):
        jsonschema.validate(tomllib.loads(path.read_text()), rule)
    example = (ROOT / "docs" / "configuration.md").read_text().split("```toml\n")[1].split("```")[0]
    jsonschema.validate(tomllib.loads(example), config)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"severity": {"dual-axis": "loud"}}, config)
