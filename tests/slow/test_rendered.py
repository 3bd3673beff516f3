"""Each source as its own application draws it, before and after `--fix`. The picture must get the source's findings."""

import shutil
import subprocess
from pathlib import Path

import plotly
import pypdf
import pytest
import vl_convert
from conftest import outcome, records
from playwright.sync_api import sync_playwright

OPEN_FORMS = {"xlsx": "ods", "pptx": "odp", "docx": "odt"}


# What the reader of pictures is known to miss: steps that are painted as one gradient. Mending that must end its entry.
KNOWN_MISSES = {"discretized-scale.grid.plotly"}


def convert(paths, form, folder):
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", form, "--outdir", folder, *paths], check=True)


def by_libreoffice(paths, folder):
    """As PNG, since its PDFs hold solid marks as a bitmap, apart from their legend."""
    convert(paths, "pdf", pages := folder.with_name(f"{folder.name}-pages"))
    for path in pages.iterdir():
        last = str(len(pypdf.PdfReader(path).pages))
        subprocess.run(
            ["pdftoppm", "-r", "130", "-f", last, "-singlefile", "-png", path, folder / path.stem], check=True
        )


def by_vega(paths, folder):
    for path in paths:
        (folder / f"{path.stem}.svg").write_text(vl_convert.vegalite_to_svg(path.read_text(), allowed_base_urls=[]))


def by_plotly(paths, folder):
    draw = """async (json) => {
        const address = await Plotly.toImage(JSON.parse(json), {format: "svg", width: 700, height: 450});
        return decodeURIComponent(address.slice(address.indexOf(",") + 1));
    }"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_script_tag(path=Path(plotly.__file__).parent / "package_data" / "plotly.min.js")
        for path in paths:
            (folder / f"{path.stem}.svg").write_text(page.evaluate(draw, path.read_text()))


FORMS = dict.fromkeys([*OPEN_FORMS, *OPEN_FORMS.values()], by_libreoffice) | {
    "vl.json": by_vega,
    "plotly.json": by_plotly,
}


def outcomes(folder):
    return {Path(name).stem: outcome(record) for name, record in records("check", folder).items()}


@pytest.mark.parametrize("form", FORMS)
def test_a_picture_gets_the_findings_of_its_source(sources, tmp_path, form):
    (folder := tmp_path / "sources").mkdir()
    if form in OPEN_FORMS.values():
        convert(sources.glob(f"*.{next(it for it in OPEN_FORMS if OPEN_FORMS[it] == form)}"), form, folder)
    for path in sources.glob(f"*.{form}"):
        shutil.copy(path, folder)
    before = outcomes(folder)
    assert before == {name: name.split(".")[0] for name in before}
    (drawn := tmp_path / "before").mkdir()
    FORMS[form](sorted(folder.iterdir()), drawn)
    fixed = [folder / name for name, record in records("check", "--fix", folder).items() if "fixed" in record]
    assert len(fixed) >= 6
    (redrawn := tmp_path / "after").mkdir()
    FORMS[form](fixed, redrawn)
    assert {name for name, it in outcomes(drawn).items() if it != before[name]} == KNOWN_MISSES & set(before)
    assert (set(outcomes(drawn)), outcomes(redrawn)) == (set(before), {path.stem: "clean" for path in fixed})
