"""Outputs in the programs that consume them: a browser, and validators of JSON Schema."""

import json
import shutil
import subprocess

import jsonschema
import pytest
import tomllib
from conftest import CHARTS, ROOT
from playwright.sync_api import sync_playwright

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


def test_the_page_shows_and_filters_the_findings(audited, browse):
    page = browse(printed(audited, "check", "--format=html"))
    assert page.inner_text("#lead").startswith("Of 4 charts checked, 3 may mislead.")
    assert page.locator("article .path").all_inner_texts() == [
        f"news/{HOSTILE}",
        "news/trade.svg",
        "reports/orders.pdf",
    ]
    assert page.locator("article figure .mark").count() == page.locator("#counts tr").count() == 3
    assert page.locator("figure:not(.redrawn) img").evaluate_all("all => all.map(it => it.naturalWidth)") == [720] * 3
    redrawn = page.locator("article").first.locator("figure + .redrawn img")
    assert redrawn.evaluate("image => image.naturalWidth > 0 && decodeURIComponent(image.src).includes('0.938')")
    assert "the file is empty" in page.inner_text("#gaps")
    for control, value, expected in [
        ("#rule", "item-order", "reports/orders.pdf"),
        ("#severity", "warning", "news/trade.svg"),
        ("#folder", "reports/", "reports/orders.pdf"),
    ]:
        page.select_option(control, value)
        assert page.locator("article .path").all_inner_texts() == [expected]
        page.select_option(control, "")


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
