"""Text in pixels that is not English: read in its own script, or marked as unread, and never taken for Latin."""

import matplotlib
import pytest
from conftest import records
from matplotlib import font_manager
from matplotlib.figure import Figure

UNREAD = "\ufffd"


def labels_read(folder, names, values=(10, 20, 30, 40), family="DejaVu Sans"):
    """The labels of both axes of a bar chart, as they are read from its PNG file."""
    with matplotlib.rc_context({"font.family": family, "font.size": 12}):
        page = Figure((7, 4), layout="constrained")
        axes = page.subplots()
        axes.bar(names, [1.2, 2.9, 0.7, 2.2])
        axes.set_yticks(range(4), list(map(str, values)))
        page.savefig(folder / "a.png", dpi=120)
    (panel,) = records("axes", folder / "a.png")["a.png"]["panels"]
    return [
        [label for axis, label in zip(panel["axis"], panel["label"], strict=True) if axis == it] for it in ("x", "y1")
    ]


@pytest.fixture(scope="module")
def square_family():
    font_manager.fontManager.addfont(path := next(it for it in font_manager.findSystemFonts() if "wqy-microhei" in it))
    return font_manager.FontProperties(fname=path).get_name()


@pytest.mark.parametrize(
    "names",
    [
        ["Москва", "Казань", "Самара", "Пермь"],
        ["Αθήνα", "Πάτρα", "Λάρισα", "Βόλος"],
        ["Gdańsk", "São Paulo", "Malmö", "Zürich"],
        pytest.param(["Brno", "Plzeň"], marks=pytest.mark.xfail(strict=True, reason="a small caron reads as a tilde")),
    ],
)
def test_alphabets_are_read(tmp_path, names):
    assert labels_read(tmp_path, names)[0] == names


@pytest.mark.parametrize(
    ("names", "values"),
    [
        (["2019年", "2020年", "2021年", "2022年"], ["300万", "400万", "500万", "600万"]),
        (["1월", "2월", "3월", "4월"], ["20억", "40억", "60억", "80억"]),
        (["一月", "二月", "三月", "四月"], ["5億円", "10億円", "15億円", "20億円"]),
    ],
)
def test_the_numerals_units_and_dates_of_east_asia_are_read(tmp_path, square_family, names, values):
    assert labels_read(tmp_path, names, values, square_family) == [names, values]
    (finding,) = records("check", tmp_path / "a.png")["a.png"]["findings"]
    assert finding["message"] == f"the bars start at {values[0]}, not at 0"


@pytest.mark.parametrize("names", [["北京市", "上海市", "広島県", "부산시"], ["תל אביב", "חיפה", "Երևան", "თბილისი"]])
def test_other_text_is_marked_as_unread(tmp_path, square_family, names):
    for label in labels_read(tmp_path, names, family=["DejaVu Sans", square_family])[0]:
        assert not any(char.isascii() and char.isalnum() for char in label), label
        assert UNREAD in label or not label
