from benchmarks.generated import measure
from benchmarks.program import Program


def test_unseen_generated_charts(tmp_path):
    figures = measure(tmp_path, 120, Program("chartlint"))
    assert figures.median_position_error < 0.01
    assert figures.labels_found > 0.7
    assert figures.findings > 0
    assert figures.same_findings_from_tables
