"""The recipe for Quarto, on a page with a chart of Plotly."""

import subprocess

import pytest
from conftest import recipe

from fixtures.sources import plotly_figures


@pytest.mark.parametrize(("case", "fails"), [("truncated-axis.range", True), ("clean.bars", False)])
def test_a_misleading_chart_fails_the_render(tmp_path, case, fails):
    html = plotly_figures.cases()[case].to_html(full_html=False, include_plotlyjs=False)
    (tmp_path / "_quarto.yml").write_text(recipe("yml"))
    (tmp_path / "index.qmd").write_text(f"# Orders\n\n```{{=html}}\n{html}\n```\n")
    done = subprocess.run(
        ["quarto", "render"], cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert (done.returncode != 0, "error[truncated-axis]" in done.stdout) == (fails, fails), done.stdout
    assert "Checked 1 chart" in done.stdout
