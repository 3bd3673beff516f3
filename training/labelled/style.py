"""How the charts of one table look. The test split has tools, fonts and palettes that the training split lacks."""

from dataclasses import dataclass
from random import Random

from training import fonts, palettes
from training.tools.render import FRAMED_TOOLS

TOOLS = {
    "train": {"freehand": 58, "matplotlib": 26, "gnuplot": 10, "ggplot2": 6},
    "val": {"freehand": 35, "matplotlib": 25, "gnuplot": 8, "ggplot2": 8, "vega": 12, "echarts": 12},
    "test": {"freehand": 25, "matplotlib": 25, "vega": 25, "echarts": 25},
}
TEST_FONTS = {"Nimbus Sans", "Open Sans", "Lato", "Inter", "DejaVu Serif", "PT Sans", "Caladea", "Cabin"}
TEST_PALETTES = {"sheets", "dark2", "okabe-ito", "plotly", "Purples", "YlGnBu", "Oranges", "plasma"}
# The colours of the paper, the panel, the pen and the grid.
THEMES: dict[str, tuple[str, str, str, str | None]] = {
    "plain": ("#ffffff", "#ffffff", "#000000", None),
    "ruled": ("#ffffff", "#ffffff", "#404040", "#d9d9d9"),
    "grey-panel": ("#ffffff", "#ebebeb", "#333333", "#ffffff"),
    "newsprint": ("#f0f0f0", "#f0f0f0", "#3c3c3c", "#cbcbcb"),
    "salmon": ("#fff1e5", "#fff1e5", "#33302e", "#e0d3c5"),
    "night": ("#1c2230", "#1c2230", "#e8e8e8", "#3c4456"),
}
THEME_SHARES = [5, 6, 2, 1, 1, 1]


@dataclass(frozen=True)
class Style:
    """`seed` settles the smaller choices, so that a chart and its twin differ in the misleader alone.

    `shape_tool` draws what `tool` cannot: pies, maps, colour bars and anything with depth.
    """

    tool: str
    shape_tool: str
    family: str
    font: str
    theme: str
    palette: str
    ramp: str
    seed: int

    @property
    def name(self) -> str:
        return f"{self.theme}, {self.family}, {self.palette}"


def pick(split: str, allowed: list[str], rng: Random) -> Style:
    """With only the `allowed` tools. A split that this or the installed fonts leave nothing takes what there is."""

    def tool(among: list[str]) -> str:
        own = [name for name in among if name in TOOLS[split]]
        return rng.choices(own, [TOOLS[split][name] for name in own])[0] if own else rng.choice(among)

    def kept(names: list[str], for_test: set[str]) -> list[str]:
        return [name for name in names if (name in for_test) == (split == "test")] or names

    families = kept([name for name in fonts.families() if name in fonts.COMMON or name in TEST_FONTS], TEST_FONTS)
    family = rng.choices(families, [fonts.COMMON.get(name, 2) for name in families])[0]
    face = max(fonts.families()[family], key=lambda face: face.plain)
    first = tool(allowed)
    framed = [it for it in FRAMED_TOOLS if it in allowed] or ["matplotlib"]
    shape_tool = first if first in FRAMED_TOOLS else tool(framed)
    theme = rng.choices(list(THEMES), THEME_SHARES)[0] if first in FRAMED_TOOLS else rng.choice(["plain", "ruled"])
    # The oldest office palette has colours that vanish on white.
    series = [name for name in palettes.SERIES if name != "office-97"]
    palette, ramp = (rng.choice(kept(names, TEST_PALETTES)) for names in (series, palettes.RAMPS))
    return Style(first, shape_tool, family, face.path, theme, palette, ramp, rng.getrandbits(32))
