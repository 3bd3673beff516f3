import chartlint
import matplotlib
import pytest
from conftest import CHARTS
from matplotlib.figure import Figure

from fixtures.gallery import figure


@pytest.mark.parametrize("fonts", ["path", "none"])
def test_a_figure_is_checked(fonts):
    with matplotlib.rc_context({"svg.fonttype": fonts}):
        (finding,) = chartlint.check(figure("truncated-axis.bars")).findings
    assert (finding.rule, finding.severity, finding.axis) == ("truncated-axis", "error", "y1")
    assert "set_ylim" in finding.help


def test_a_folder_is_checked():
    report = chartlint.check(CHARTS, select=["dual-axis"])
    assert [finding.rule for finding in report.findings] == ["dual-axis"] * 3
    assert {result.status for result in report.results} == {"checked", "no-chart"}


def test_assert_clean():
    chartlint.assert_clean(figure("clean.bars"))
    chartlint.assert_clean(figure("dual-axis.lines"), fail_on="error")
    chartlint.assert_clean(figure("dual-axis.lines"), ignore="dual-axis")
    with pytest.raises(AssertionError, match=r"warning\[dual-axis\]"):
        chartlint.assert_clean(figure("dual-axis.lines"))


def test_what_was_not_read_is_not_clean():
    unlabelled = figure("truncated-axis.bars")
    unlabelled.axes[0].set_yticks([])
    for target, message in [
        (unlabelled, "could not be read"),
        (Figure(), "no chart"),
        ("-absent.png", "cannot be read"),
    ]:
        with pytest.raises(AssertionError, match=message):
            chartlint.assert_clean(target)


def test_a_panel_that_was_not_read_is_not_clean():
    half = Figure()
    above, below = half.subplots(2)
    above.plot([3, 1, 4, 1, 5])
    below.bar(["Oak", "Elm", "Ash"], [91, 94, 97])
    below.set(ylim=(90, 98), yticks=[])
    (result,) = chartlint.check(half).results
    assert (result.status, result.has_unreadable) == ("checked", True)


def test_a_failed_run_raises():
    with pytest.raises(chartlint.ChartlintError, match="did you mean `dual-axis`"):
        chartlint.check(CHARTS, select=["dual"])


@pytest.mark.parametrize(
    ("extension", "keywords"),
    [
        ("png", "chartlint:allow=dual-axis"),
        ("pdf", "trade, chartlint:allow=dual-axis"),
        ("svg", ["chartlint:allow=dual-axis"]),
    ],
)
def test_a_figure_carries_its_own_allowance(tmp_path, extension, keywords):
    path = tmp_path / f"a.{extension}"
    figure("dual-axis.lines").savefig(path, metadata={"Keywords": keywords})
    assert not chartlint.check(path).findings
    assert chartlint.check(path, isolated=True).findings
