"""The colours that charting tools give their series and their scales."""

import colorsys
from random import Random

from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgb

SERIES = {
    name: [f"#{code}" for code in codes.split()]
    for name, codes in {
        "tab10": "1f77b4 ff7f0e 2ca02c d62728 9467bd 8c564b e377c2 7f7f7f bcbd22 17becf",
        "office": "4472c4 ed7d31 a5a5a5 ffc000 5b9bd5 70ad47 264478 9e480e 636363 997300",
        "office-2007": "4f81bd c0504d 9bbb59 8064a2 4bacc6 f79646 2c4d75 772c2a 5f7530 4d3b62",
        "office-97": "9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff 000080 ff00ff",
        "calc": "004586 ff420e ffd320 579d1c 7e0021 83caff 314004 aecf00 4b1f6f ff950e",
        "set1": "e41a1c 377eb8 4daf4a 984ea3 ff7f00 a65628 f781bf 999999",
        "set2": "66c2a5 fc8d62 8da0cb e78ac3 a6d854 ffd92f e5c494 b3b3b3",
        "sheets": "4285f4 ea4335 fbbc04 34a853 ff6d01 46bdc6 7baaf7 f07b72 fcd04f 71c287",
        "dark2": "1b9e77 d95f02 7570b3 e7298a 66a61e e6ab02 a6761d 666666",
        "okabe-ito": "0072b2 e69f00 009e73 cc79a7 56b4e9 d55e00 f0e442 888888",
        "plotly": "636efa ef553b 00cc96 ab63fa ffa15a 19d3f3 ff6692 b6e880 ff97ff fecb52",
    }.items()
}
RAMPS = "Blues Reds Greens YlOrRd viridis Purples YlGnBu Oranges RdPu plasma BuGn OrRd cividis".split()


def on_ramp(ramp: str, share: float) -> str:
    """The colour at `share` along a colour map. The palest end is left out, since it vanishes on white paper."""
    return to_hex(colormaps[ramp](0.12 + 0.88 * share))


def shaded(colour: str, shade: float) -> str:
    """Darkens the colour if `shade` is below 1, and lightens it if above."""
    red, green, blue = (it * shade if shade < 1 else it + (1 - it) * min(1, shade - 1) for it in to_rgb(colour))
    return to_hex((red, green, blue))


def lightness(colour: str) -> float:
    red, green, blue = to_rgb(colour)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def legible_on(colour: str) -> str:
    return "#000000" if lightness(colour) > 0.55 else "#ffffff"


def any_colour(rng: Random, darkest: float = 0.2, lightest: float = 0.75) -> str:
    """A random colour. One in four is a grey."""
    hue, light = rng.random(), rng.uniform(darkest, lightest)
    return to_hex(colorsys.hls_to_rgb(hue, light, rng.choice([0, *[rng.random()] * 3])))
