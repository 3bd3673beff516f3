"""Text as charts print it: numbers, times, bins, names and titles. `10^3` marks a raised exponent."""

import string
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random

WORD_LIST = Path("/usr/share/dict/american-english")
TERMS = """Accuracy Loss Time Epoch Count Frequency Density Value Score Rate Year Month Week Age Depth Rank Pressure
Temperature Distance Speed Size Price Sales Revenue Profit Cost Share Percent Total Mean Median Number
Error Precision Recall Iterations Steps Threads Latency Throughput Probability Proportion Population
Income Group Control Treatment Baseline Ours Model Method Train Test Other None Male Female North South
East West Magnitude Wavenumber Cumulative Level Index Height Weight Length Energy Growth Deaths Cases
Users Q1 Q2 Q3 Q4 USA UK EU China India Germany France Japan Brazil Canada Italy Spain Low Medium High
Agree Disagree Neutral Strongly Yes No of of of the the in in per by and vs. to for with log ago""".split()
UNITS = (
    """% % s ms µs ns m km cm mm kg g °C °F K Hz GHz MB GB MB/s dB $ € £ USD ppm hPa mi mph m^2 cm^-1 δ n h""".split()
)
CYCLES = [
    line.split()
    for line in """Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec
January February March April May June July August September October November December
Mon Tue Wed Thu Fri Sat Sun
Monday Tuesday Wednesday Thursday Friday Saturday Sunday
janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc. Jän März Okt Dez Mié Sáb año março
J F M A M J J A S O N D
XS S M L XL XXL I II III IV V VI""".splitlines()
]
TIME_FORMATS = [
    "%Y", "%Y", "%Y", "%Y", "'%y", "’%y", "FY%y", "%Y-%m", "%Y-%m-%d", "%b %Y", "%b-%y", "%b '%y", "%d %b", "%b %d",
    "%m/%d/%Y", "%-m/%-d/%y", "%d.%m.%Y", "%-m/%-d", "%H:%M", "%H:%M:%S", "%-I %p", "%-d-%b", "%a %d", "%m-%d %H",
]  # fmt: skip
SYMBOLS = string.punctuation.replace("`", "").replace("^", "") + "°±×µ€£¥₹≤≥…πδΔαβσλéèäöüñçáíóûà"


@cache
def dictionary() -> list[str]:
    if not WORD_LIST.exists():
        raise SystemExit(f"{WORD_LIST} is missing: run training/setup.sh")
    words = WORD_LIST.read_text(encoding="utf-8").split()
    return [word for word in words if word.isascii() and "'" not in word and len(word) < 11]


def word(rng: Random) -> str:
    return rng.choice(TERMS if rng.random() < 0.3 else dictionary())


def code(rng: Random) -> str:
    """An identifier such as `HMM-3` or `k=10`, which no dictionary helps to read."""
    letters = rng.choice([string.ascii_uppercase, string.ascii_lowercase, string.ascii_letters + string.digits])
    head = "".join(rng.choices(letters, k=rng.randint(1, 4)))
    joint = rng.choice(["", "", "-", "-", "_", "=", " ", "+", ".", "/", rng.choice(SYMBOLS)])
    return head + rng.choice(["", joint + str(rng.randint(0, 10 ** rng.randint(1, 3))), joint + word(rng)])


def name(rng: Random) -> str:
    if rng.random() < 0.25:
        return code(rng)
    text = rng.choice([" ", " ", " ", " ", "_", "-", ", ", " & "]).join(word(rng) for _ in range(rng.choice([1, 1, 2])))
    return rng.choice([text, text.title(), text.title(), text.capitalize(), text.upper()])


def title(rng: Random) -> str:
    text = " ".join(word(rng) for _ in range(rng.choice([1, 1, 2, 2, 3, 4]))).capitalize()
    return text + rng.choice(["", "", f" ({rng.choice(UNITS)})", f" ({rng.choice(UNITS)})", f" [{rng.choice(UNITS)}]"])


def number_format(rng: Random, step: float) -> Callable[[float], str]:
    """One of the ways to print the multiples of `step`."""
    decimals = next(d for d in range(9) if abs(round(step, d) - step) < 1e-9 * step) + (rng.random() < 0.1)
    minus = rng.choice("-−")
    style = rng.choices(["fixed", "short", "comma", "local", "suffix", "exponent"], [8, 6, 4, 2.5, 2, 0.7])[0]
    before, after = rng.choice(
        [("", "")] * 18
        + [("", "%"), ("", "%"), ("$", ""), ("", rng.choice(["", " "]) + rng.choice(UNITS)), (rng.choice("€£¥₹$+"), "")]
        + [("", rng.choice(["k", "K", "M", "m", "B", "bn", "x", "°", " %"]))]
    )
    local = str.maketrans(",.", rng.choice([".,", " ,", " .", " ."]))
    exponent = rng.choice(["{:.0e}", "{:.1e}", "{:.1E}", "{:.2E}"])
    suffixes = rng.choice(["kM", "KM", "km"])

    def show(value: float) -> str:
        size = abs(value)
        text = f"{size:,.{decimals}f}" if style in ("comma", "local") else f"{size:.{decimals}f}"
        if style == "local":
            text = text.translate(local)
        elif style == "exponent":
            text = exponent.format(size)
        elif style == "suffix" and size >= 1000:
            text = f"{size / 1e3:g}{suffixes[0]}" if size < 1e6 else f"{size / 1e6:g}{suffixes[1]}"
        elif style != "fixed" and "." in text:
            text = text.rstrip("0").rstrip(".")
        return (minus if value < -step / 1e6 else "") + before + text + after

    return show


def numbers(rng: Random, count: int) -> list[str]:
    power = rng.choice([-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6])
    step = rng.choice([1, 1, 1, 2, 2, 2, 5, 5, 5, 2.5, 3, 4, rng.randint(1, 99) / 10]) * 10.0**power
    first = rng.choice([0, 0, 0, 1, -rng.randint(1, count), rng.randint(1, 20), rng.randint(1, 99)])
    show = number_format(rng, step)
    return [show((first + i) * step) for i in range(count)]


def values(rng: Random, count: int) -> list[str]:
    """Numbers as they are printed on marks or in a table: in one format, and not evenly spaced."""
    step, most = 10.0 ** rng.choice([-3, -2, -2, -1, -1, 0, 0, 0, 0]), 10 ** rng.choice([2, 2, 2, 3, 3, 4, 5, 6])
    show, least = number_format(rng, step), rng.choice([0.05, 0.05, 0.05, 0.6, -0.5])
    return [show(step * round(most * rng.uniform(least, 1))) for _ in range(count)]


def sentence(rng: Random, characters: float) -> str:
    words = [word(rng).capitalize()]
    while sum(map(len, words)) + len(words) + 5 < characters:
        words.append(word(rng).lower() if rng.random() < 0.94 else rng.choice([str(rng.randint(1, 2030)), code(rng)]))
    return " ".join(words)[: max(2, int(characters))].strip()


def powers(rng: Random, count: int) -> list[str]:
    first = rng.randint(-9, 5)
    form = rng.choice(["10^{}", "10^{}", "10^{}", "2^{}", "1e{:+03}", "doubling", f"{rng.randint(1, 9)}×10^{{}}"])
    if form == "doubling":
        return [str(2 ** (abs(first) + i)) for i in range(count)]
    return [form.format(first + i).replace("^-", "^−") for i in range(count)]


def times(rng: Random, count: int) -> list[str]:
    if rng.random() < 0.3:
        cycle = rng.choice(CYCLES)
        first, shout = rng.randrange(len(cycle)), rng.choice([False, False, False, True])
        cycle = [name.upper() for name in cycle] if shout else cycle
        return [cycle[(first + i) % len(cycle)] for i in range(count)]
    start = datetime(rng.choice([rng.randint(1850, 2030), rng.randint(1990, 2025)]), 1, 1)
    if rng.random() < 0.12:
        form = rng.choice(["Q{q} {y}", "{y} Q{q}", "{y}Q{q}", "{y}-{n:02}", "{y}/{n:02}"])
        return [form.format(q=i % 4 + 1, y=start.year + i, n=(start.year + i + 1) % 100) for i in range(count)]
    form = rng.choice(TIME_FORMATS)
    hours = 3.25 if "H" in form or "I" in form else 24 * 7 if "d" in form else 24 * 31 if len(form) > 4 else 24 * 366
    start += timedelta(days=rng.randrange(300))
    step = timedelta(hours=hours * rng.choice([1, 1, 2, 5]))
    return [(start + i * step).strftime(form) for i in range(count)]


def bins(rng: Random, count: int) -> list[str]:
    width, gap = rng.choice([2, 5, 10, 10, 20, 25, 100]), rng.randint(0, 1)
    form = rng.choice(["{}-{}", "{}-{}", "{}–{}", "{} - {}", "{} to {}", "[{},{})", "({}, {}]", "${}k-${}k", "{}-{}%"])
    labels = [form.format(i * width, (i + 1) * width - gap) for i in range(count)]
    if rng.random() < 0.6:
        labels[-1] = rng.choice(["{}+", "{}+", ">{}", "≥{}", "> {}"]).format((count - 1) * width)
    if rng.random() < 0.3:
        labels[0] = rng.choice(["<{}", "≤{}", "< {}", "Under {}"]).format(width)
    return labels


def names(rng: Random, count: int) -> list[str]:
    if rng.random() < 0.12:
        letters = rng.choice([string.ascii_uppercase, string.ascii_lowercase])
        first = rng.choice([0, rng.randrange(26)])
        return [letters[(first + i) % 26] for i in range(count)]
    return [name(rng) for _ in range(count)]


def terse(rng: Random, count: int) -> list[str]:
    """Labels of one or two characters, whose shape gives no hint of their orientation."""
    if rng.random() < 0.2:
        return ["".join(rng.choices(string.ascii_uppercase, k=rng.choice([1, 1, 2]))) for _ in range(count)]
    first, step = rng.choice([0, 0, 1, 1, -rng.randint(1, 6)]), rng.choice([1, 1, 1, 2, 2, 5, 0.5])
    return [f"{first + i * step:g}" for i in range(count)]


def any_line(rng: Random) -> str:
    """A line of text from anywhere in a chart."""
    kind = rng.choices([numbers, values, powers, times, bins, names, None], [32, 14, 5, 12, 5, 24, 8])[0]
    if kind:
        return rng.choice(kind(rng, 1 if kind in (names, values) else 6))
    return title(rng) + rng.choice(["", "", rng.choice(SYMBOLS), "...", f" {rng.randint(2, 9)}π/2"])
