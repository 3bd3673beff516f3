"""The page that a figure is laid out on, with its title and legend."""

from random import Random

from training import palettes
from training.labelled.figure import Figure
from training.labelled.style import THEMES, Style
from training.spec import Axis, Finish, Panel, Series, Spec

# A thin line any lighter than this is lost on light paper.
PALEST = 0.7


class Page:
    def __init__(self, figure: Figure, style: Style) -> None:
        self.figure, self.table, self.style = figure, figure.table, style
        rng = self.lot("page")
        width = rng.randint(620, 900)
        height, self.em = round(width * rng.uniform(0.62, 0.78)), rng.uniform(11.5, 15.5)
        self.finish = Finish(rng.choice(["right", "right", "top", "bottom"]))
        self.spec = Spec(width, height, 1, style.font, self.em, *THEMES[style.theme], terse=False, finish=self.finish)
        title = self.table.title if rng.random() < 0.85 else ""
        self.panel = Panel(figure.kind, Axis([], [], ""), Axis([], [], ""), None, [], title, legend=False)
        self.spec.panels = [self.panel]
        self.grouped = rng.random() < 0.5
        colours = palettes.SERIES[style.palette]
        start = rng.choice([0, 0, rng.randrange(len(colours))])
        self.colours = 2 * (colours[start:] + colours[:start])
        if style.theme == "night":
            self.colours = [palettes.shaded(colour, 1.2) for colour in self.colours]
        else:
            self.colours = [palettes.shaded(it, min(1, PALEST / palettes.lightness(it))) for it in self.colours]

    def lot(self, about: str) -> Random:
        """The same choices for every chart of the style, whatever else has been chosen."""
        return Random(f"{self.style.seed} {about}")

    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.spec.frames()[0]
        return right - left, bottom - top

    def number(self, value: float) -> str:
        return f"{value:{',' if self.grouped else ''}.{self.table.decimals}f}"

    def make_room_for_legend(self, names: list[str]) -> None:
        widths = [self.spec.text_width(name) + 4 * self.em for name in names]
        if sum(widths) > 0.7 * self.spec.width:
            self.finish.legend = "right"
        self.finish.room = max(widths) if self.finish.legend == "right" else 2 * self.em
        self.panel.legend = True

    def list_in_legend(self, names: list[str], colours: list[str]) -> None:
        """For marks that are free shapes."""
        self.make_room_for_legend(names)
        self.panel.series += [Series("boxes", [], colour, name) for name, colour in zip(names, colours, strict=False)]
