"""The OCR recogniser's character set. Homoglyphs share a class, so Latin A stands for Cyrillic А and Greek Α too."""

import re
import string
import unicodedata

from training import MODELS

UPSIDE_DOWN = "⟲"
# Placeholders for a word in an unsupported script, and for a word in a right-to-left script.
OTHER_SCRIPT, RIGHT_TO_LEFT = "\ufffd", "←"
# The placeholder for a stretch in which two labels are printed over each other.
OVERPRINTED = "▒"
ASCII = "".join(sorted(" " + string.digits + string.ascii_letters + string.punctuation.replace("`", "")))
SIGNS = "°±×µ€£¥₹₽₩≤≥…№"
ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýßœąăćčďęěğıłńňőřśşšťțůűźżžÀÁÄÅÇÉÍÑÓÖØÚÜČİŁŚŞŠŻŽ"
CYRILLIC = "бвгджзийклмнптфцчшщъыьэюяєБГДЖЗИЙЛПУФЦЧШЩЪЫЬЭЮЯЄ"
GREEK = "αβγδεζηθιλξπρσςτυφχψωάέήίύώΔΘΛΞΣΨΩ"
# The numerals of Chinese, Japanese and Korean, their units, and the parts of their dates.
CJK = "一二三四五六七八九十百千万萬亿億兆元円人个件倍岁歳年月日时時分周季度第期천만억조원명개세년월일시분기"
ALPHABET = f"{ASCII}{SIGNS}{UPSIDE_DOWN}{OTHER_SCRIPT}{RIGHT_TO_LEFT}{OVERPRINTED}{ACCENTED}{CYRILLIC}{GREEK}{CJK}"

# Each line of the file has a shape, then the Cyrillic and the Greek letter of that shape, or a dash.
HOMOGLYPHS = [line.split() for line in (MODELS / "homoglyphs.txt").read_text(encoding="utf-8").splitlines()]
SHAPES = str.maketrans("−–—‐’ș\u00a0\u202f", "----'ş  ") | {
    ord(letter): ord(shape) for shape, *letters in HOMOGLYPHS for letter in letters if letter != "-"
}
LEFTWARD_RUN = re.compile("[\u0590-\u06ff\ufe70-\ufeff\u200c]+")
# From Armenian to Khmer, then kana, ideographs and Hangul.
UNREAD_RUN = re.compile(f"(?:(?![{CJK}])[\u0530-\u058f\u0900-\u17ff\u3005-\ud7af])+")


def shape_of(char: str) -> str:
    """A letter with an accent that has no class is read as the bare letter."""
    shape = char.translate(SHAPES)
    return shape if shape in ALPHABET else unicodedata.normalize("NFD", char)[0].translate(SHAPES)


def transcript(text: str) -> str | None:
    """The text in the recogniser's alphabet, if every character has a class or a placeholder."""
    marked = UNREAD_RUN.sub(OTHER_SCRIPT, LEFTWARD_RUN.sub(RIGHT_TO_LEFT, text))
    plain = " ".join("".join(map(shape_of, marked)).split())
    return plain if all(char in ALPHABET for char in plain) else None
