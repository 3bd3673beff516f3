"""Text in scripts that the recogniser does not read, so that it learns not to take them for Latin."""

import subprocess
from functools import cache
from random import Random

from training import fonts, wording

# The first and last code point of each script's letters, the language that fontconfig knows it by, and its share.
SCRIPTS = [
    (0x4E00, 0x9FA5, "zh-cn", 5), (0x3041, 0x3093, "zh-cn", 0.5), (0x30A1, 0x30F3, "zh-cn", 0.5),
    (0xAC00, 0xD7A3, "ko", 1), (0x0430, 0x044F, "ru", 4), (0x05D0, 0x05EA, "he", 1.3), (0xFE8D, 0xFEF4, "ar", 1.3),
]  # fmt: skip
# A word needs some of these, since the other Cyrillic letters look like Latin ones or like digits.
PLAINLY_CYRILLIC = "джилпфцчшщыэюя"
CJK_FAMILY = "WenQuanYi Micro Hei"


@cache
def faces(language: str) -> list[str]:
    listing = subprocess.check_output(["fc-list", "-f", "%{family[0]}\t%{file}\n", f":lang={language}"], text=True)
    listed = (line.split("\t") for line in sorted(listing.splitlines()))
    found = [
        path for family, path in listed if family in (*fonts.families(), CJK_FAMILY) and path[-4:-2] in (".t", ".o")
    ]
    if not found:
        raise SystemExit(f"no font for the language {language} is installed: run training/setup.sh")
    return found


def line(rng: Random) -> tuple[str, str]:
    """A line, and a font file that can draw it."""
    first, last, language, _ = rng.choices(SCRIPTS, [it[3] for it in SCRIPTS])[0]
    font, is_square = rng.choice(faces(language)), language in ("zh-cn", "ko")

    def word() -> str:
        letters = [chr(rng.randint(first, last)) for _ in range(rng.randint(2, 5 if is_square else 9))]
        if language == "ru":
            letters[1::3] = rng.choices(PLAINLY_CYRILLIC, k=len(letters[1::3]))
        return rng.choice([str.lower, str.capitalize, str.capitalize, str.upper])("".join(letters))

    number = rng.choice([str(rng.randint(1, 12)), str(rng.randint(1990, 2030)), wording.values(rng, 1)[0]])
    forms = [word(), word(), word() + " " * (not is_square) + word(), f"{number} {word()}", f"{word()} ({number})"]
    if first == 0x4E00:
        forms += [number + unit for unit in [*"万万亿年月日", word()[0]]] + [
            f"{rng.randint(1990, 2030)}年{rng.randint(1, 12)}月"
        ]
    return rng.choice(forms), font
