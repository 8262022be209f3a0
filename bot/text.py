"""Cleaning and comparing what people type."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+|[♀♂+#]")
_APOSTROPHES = dict.fromkeys(map(ord, "'’`"))
_UNSEEN_CATEGORIES = {"Cc", "Cf", "Co", "Cs", "Cn"}
# Letters, marks and symbols by category, but drawn as nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents or punctuation."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f")
    return " ".join(_WORD.findall(text.casefold().translate(_APOSTROPHES))) or text.strip()


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def clean(text: str) -> str:
    """One line of visible characters, with nothing that hides, reorders or piles up."""
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else 0
        if character.isspace():
            kept.append(" ")
        elif category not in _UNSEEN_CATEGORIES and marks <= 3 and not _BLANK.match(character):
            kept.append(character)
    return " ".join("".join(kept).split())
