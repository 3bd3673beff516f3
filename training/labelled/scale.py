"""A value axis: its ticks, and where each stands between 0 and 1."""

import math
from bisect import bisect_right
from dataclasses import dataclass, replace


def nice_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(it * power for it in (1, 2, 5, 10) if it * power >= rough * 0.999)


@dataclass(frozen=True)
class Scale:
    """Values between two ticks are placed in proportion, so ticks that fit no one scale bend the data with them."""

    ticks: tuple[float, ...]
    places: tuple[float, ...]
    log: bool = False

    def place(self, value: float) -> float:
        at = min(max(bisect_right(self.ticks, value), 1), len(self.ticks) - 1)
        low, high, value = (math.log(it) if self.log else it for it in (self.ticks[at - 1], self.ticks[at], value))
        return self.places[at - 1] + (value - low) / (high - low) * (self.places[at] - self.places[at - 1])

    @property
    def floor(self) -> float:
        """The value that bars start from."""
        return max(0, self.ticks[0])

    def inverted(self) -> "Scale":
        return replace(self, places=tuple(1 - place for place in self.places))

    def labels(self, grouped: bool) -> list[str]:
        if self.log:
            return [f"{tick:,.0f}" if tick >= 1 else f"{tick:g}" for tick in self.ticks]
        decimals = next(it for it in range(12) if all(abs(round(tick, it) - tick) < 1e-11 for tick in self.ticks))
        return [f"{tick:{',' if grouped else ''}.{decimals}f}" for tick in self.ticks]


def evenly(ticks: list[float], margins: tuple[float, float] = (0, 0), log: bool = False) -> Scale:
    """Ticks at equal distances, whatever their values."""
    pitch = (1 - sum(margins)) / (len(ticks) - 1)
    places = tuple(margins[0] + pitch * at for at in range(len(ticks)))
    return Scale(tuple(round(tick, 10) + 0.0 for tick in ticks), places, log)


def covering(low: float, high: float, gaps: int, margins: tuple[float, float] = (0, 0)) -> Scale:
    """A linear scale of round ticks, with at most about `gaps` gaps."""
    step = nice_step((high - low) / gaps)
    return evenly([step * it for it in range(math.floor(low / step), math.ceil(high / step) + 1)], margins)
