"""What the text of one cell means."""

import re
import unicodedata

from bot.text import clean, clip, fold

VALUE_SEPARATOR = ";"

_UNKNOWN = re.compile(
    r"[-–—?.]*|#?n/a|n\.a\.?|na|nan|null|<na>|\\n|unknown|don['’]?t know|tbd|#(value!|ref!|div/0!|name\?)",
    re.IGNORECASE,
)
_SHARES = {
    **dict.fromkeys(["yes", "y", "true", "t", "x", "✓", "✔", "✅", "☑", "ja", "oui", "si", "sí", "sim"], 1.0),
    **dict.fromkeys(["no", "n", "false", "f", "✗", "✘", "❌", "☐", "nein", "non", "não", "nee"], 0.0),
    **dict.fromkeys(["wahr", "vrai", "verdadero"], 1.0),
    **dict.fromkeys(["falsch", "faux", "falso"], 0.0),
    **dict.fromkeys(["maybe", "sometimes", "partly"], 0.5),
    "probably": 0.75,
    "probably not": 0.25,
}
_SHARE = re.compile(r"((?:\d+[.,]?\d*|[.,]\d+)(?:e-?\d+)?) ?(%?)", re.IGNORECASE)
# Apostrophes count as part of it, so that escaping can always be undone.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LONGEST_SHARE = 32
TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)


def is_unknown(cell: str) -> bool:
    return _UNKNOWN.fullmatch(cell) is not None


def share_of(cell: str) -> float | None:
    """The share of yes that a cell states, if it states one."""
    if len(cell) <= _LONGEST_SHARE and (number := _SHARE.fullmatch(cell)):
        share = float(number[1].replace(",", ".")) / (100 if number[2] else 1)
        return share if share <= 1 else None
    return _SHARES.get(cell.casefold().rstrip(".!"))


def value_key(value: str) -> str:
    """Equal for spellings of one value. Punctuation counts, as it does between the grades A and A-."""
    return unicodedata.normalize("NFKC", value).casefold().rstrip(".")


def split_values(cell: str) -> list[str]:
    return [value for part in cell.split(VALUE_SEPARATOR) if (value := part.strip())]


def escape(text: str) -> str:
    """The cell for a text. A leading apostrophe stops a spreadsheet from running it, or us from dropping it."""
    return f"'{text}" if text and _needs_escape(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if len(cell) > 1 and cell[0] == "'" and _needs_escape(cell[1:]) else cell


def _needs_escape(text: str) -> bool:
    return bool(_FORMULA.match(text) or is_unknown(bare := text.lstrip("'")) or TOTAL.fullmatch(bare))


def header_words(header: str) -> str:
    """`eyeColor`, `EYE_COLOR` and `Eye color:` are all "eye color"."""
    return fold(_CAMEL_HUMP.sub(" ", header))


def shown(text: str) -> str:
    """A file's text, fit to quote in a message."""
    return f"“{clip(clean(text[:200]), 60)}”"
