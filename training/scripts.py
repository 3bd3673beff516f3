"""Text in languages other than English: words by their frequency, and dates and numbers as each locale prints them.

The recogniser reads some of their scripts. It sees the others so that it learns not to take them for Latin.
"""

import subprocess
from datetime import date, timedelta
from functools import cache
from random import Random

import wordfreq
from babel import Locale
from babel.dates import format_skeleton
from babel.numbers import format_compact_decimal

from training import fonts, wording
from training.alphabet import ACCENTED, CYRILLIC, GREEK

# The share of each language.
LATIN = dict.fromkeys(["fr", "de", "es", "pt", "pl", "cs", "tr", "sv", "da", "hu", "ro", "it"], 2.0)
ALPHABETS = {"ru": 22.0, "uk": 4.0, "bg": 2.0, "el": 13.0}
SQUARE = {"zh": 12.0, "zh_Hant": 2.0, "ja": 7.0, "ko": 7.0}
SHAPED = {"ar": 2.5, "fa": 0.5, "he": 2.5, "hi": 1.2, "bn": 0.5, "ta": 0.5, "th": 1.5, "ka": 0.6, "hy": 0.6, "am": 0.3}
LANGUAGES = LATIN | ALPHABETS | SQUARE | SHAPED

# What follows a number on an axis or a bar.
UNITS = {
    "zh": "万 万 亿 亿 万元 亿元 万人 元 人 个 件 倍 岁 年 月 日 时 分 周 季度 千 百万 千万 万亿",
    "zh_Hant": "萬 萬 億 兆 萬元 億元 萬人 年 月 日 時",
    "ja": "万 万円 億円 兆円 万人 千円 千人 百万円 円 人 件 倍 歳 年 年度 月 日 時 分 期",
    "ko": "만 만 억 조 천 만원 억원 조원 만명 원 명 개 세 년 년 월 월 일 시 분기",
    "ru": "тыс. млн млрд трлн г. руб. ₽ кв. лет км кг ч мин",
}
NUMERALS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split()
SKELETONS = ["y", "yMMM", "yMMMM", "MMM", "MMM", "MMMd", "yMMMd", "E", "yQQQ"]
OTHER_FAMILIES = ("Noto Sans", "Noto Serif", "Noto Naskh", "Noto Looped", "WenQuanYi", "Nanum", "IPA")


@cache
def faces(language: str) -> list[str]:
    name = {"zh": "zh-cn", "zh_Hant": "zh-tw"}.get(language, language)
    query = ["fc-list", "-f", "%{family[0]}\t%{file}\n", f":lang={name}:slant=0"]
    listed = (line.split("\t") for line in sorted(subprocess.check_output(query, text=True).splitlines()))
    found = {path for family, path in listed if family in fonts.families() or family.startswith(OTHER_FAMILIES)}
    if not found:
        raise SystemExit(f"no font for the language {language} is installed: run training/setup.sh")
    return sorted(path for path in found if path.endswith((".ttf", ".otf", ".ttc")))


@cache
def places(language: str) -> list[str]:
    return sorted(Locale.parse(language).territories.values())


@cache
def vocabulary(language: str) -> list[str]:
    """A language's words, commonest first. If wordfreq lacks it, the names of countries and languages stand in."""
    if language not in wordfreq.available_languages():
        names = places(language) + sorted(Locale.parse(language).languages.values())
        return [word for name in names for word in name.split() if len(word) < 12]
    words = [word for word in wordfreq.top_n_list(language, 25_000) if 1 < len(word) < 13 and not word.isascii()]
    # The list is case-folded, which turns a final sigma into the other one.
    return [word[:-1] + "ς" if word.endswith("σ") else word for word in words if not any(map(str.isdigit, word))]


def words(language: str, rng: Random) -> str:
    known = vocabulary(language)
    picked = [known[int(len(known) * rng.random() ** 2)] for _ in range(rng.choice([1, 1, 2]))]
    text = ("" if language in SQUARE and language != "ko" else " ").join(picked)
    if language in LATIN | ALPHABETS and rng.random() < 0.15:
        # Rare letters would hardly be seen otherwise.
        letter = rng.choice(ACCENTED if language in LATIN else GREEK if language == "el" else CYRILLIC)
        at = 0 if letter.isupper() else rng.randrange(len(text))
        return text[:at] + letter + text[at + 1 :]
    return rng.choice([text, text.capitalize(), text.capitalize(), text.capitalize(), text.upper()])


def quantity(language: str, rng: Random) -> str:
    if language in UNITS and rng.random() < 0.8:
        unit, round_number = rng.choice(UNITS[language].split()), rng.randint(1, 20) * 5 * 10 ** rng.randrange(3)
        number = rng.choice([rng.randint(1, 31), rng.randint(1950, 2030), round_number, rng.randint(1, 999) / 10])
        return f"{number}{'' if language in SQUARE else ' '}{unit}"
    size = rng.randint(1, 99) * 10 ** rng.randint(3, 10)
    return format_compact_decimal(size, locale=language, fraction_digits=1)


def moment(language: str, rng: Random) -> str:
    if language.startswith(("zh", "ja")) and rng.random() < 0.25:
        forms = [f"{rng.choice(NUMERALS)}月", f"第{rng.choice(NUMERALS[:4])}季度", f"周{rng.choice(NUMERALS[:6])}"]
        return rng.choice(forms)
    text = format_skeleton(rng.choice(SKELETONS), date(1980, 1, 1) + timedelta(rng.randrange(18_000)), locale=language)
    return rng.choice([text, text, text.capitalize()])


def line(rng: Random) -> tuple[str, str]:
    """A line, and a font file that may be able to draw it."""
    language = rng.choices(list(LANGUAGES), list(LANGUAGES.values()))[0]
    number, lot = rng.choice([str(rng.randint(1990, 2030)), wording.values(rng, 1)[0]]), rng.random()
    # Of Chinese, Japanese and Korean, the recogniser reads only quantities and dates.
    numeric = 0.55 if language in SQUARE else 0.2
    if lot < numeric:
        text = rng.choice([quantity, moment])(language, rng)
    elif lot < numeric + 0.12:
        text = rng.choice(places(language))
    else:
        form = rng.choice(["{0}"] * 7 + ["{1} {0}", "{0} ({1})", "{0} {1}", "{0}, %", "{0} №{2}", "{0} ({3})"])
        text = form.format(words(language, rng), number, rng.randint(1, 9), rng.choice("₽₩¥€$%"))
    usual = language in LATIN or (language in ALPHABETS and rng.random() < 0.85)
    return text, fonts.pick_face(rng).path if usual else rng.choice(faces(language))
