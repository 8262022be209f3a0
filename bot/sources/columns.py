"""Turning one column into questions."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from bot.errors import HunchError
from bot.sources import wording
from bot.sources.cells import header_words, is_unknown, share_of, shown, split_values, value_key
from bot.sources.numbers import Numbers, read_numbers
from bot.sources.plain import sparse_rows
from bot.sources.table import Column
from engine.arrays import Bools, Sparse

# In a table of more rows than this, a value needs this many rows to earn a question.
LARGE_TABLE, FEWEST_HOLDERS = 1000, 3
MOST_VALUES = 5000
LONGEST_VALUE = 100
MOST_THRESHOLDS, MOST_YEAR_THRESHOLDS = 7, 11
LIST_HEADER, EMPTY_LIST = "listed questions", "none"

FAME = re.compile(r"\b(appearances|(page ?)?views|favou?rites|followers|votes|fame|sitelinks|num ?langs|popularity)\b")
_ID = re.compile(r"(^| )(\w{0,3}id|ids|key|index|idx|no|unnamed \d+|row|slug|#)$")
_CODE = re.compile(r"\b(code\d?|iso\d?|uuid|guid|lat|lon|lng|latitude|longitude)$")
_YEAR = re.compile(r"year\b|birth|\b(date|born|died|debut|released?|founded)\b")
_LINK = re.compile(r"(https?:|www\.|\\?/)\S+|\S+\.(png|jpe?g|gif|webp|svg)|[^\s@]+@[^\s@]+", re.IGNORECASE)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}(?:[ T]\d[\d:.+ apmz-]*)?"
    rf"|(?:\d{{1,4}},?[- ])?{_MONTH}[- ]\d[\d, -]*|\d{{1,4}},?[- ]{_MONTH}",
    re.IGNORECASE,
)
_COMPUTED = re.compile(r"-?\d+[.,]\d{5,}")


@dataclass(frozen=True)
class Questions:
    texts: list[str]
    shares: Sparse  # rows × texts
    judged: Bools | None  # the rows whose other cells are no; None for all, with NaN entries for the unknown
    notes: list[str] = field(default_factory=list)


def questions_of(column: Column, template: str | None, decimal_comma: bool | None) -> Questions | str:
    """The column's questions, or why it makes none. A template overrules any doubt about its worth."""
    words = header_words(column.header)
    if column.header.endswith(("?", "？")):
        return _yes_or_no(column, template or column.header)
    if not any(column.values):
        return "it is empty"
    if re.fullmatch(rf"{LIST_HEADER}( \d+)?", words):
        return _listed(column)
    if not template and (doubt := _doubt(column, words)):
        return doubt
    if _is_flag(column):
        return _yes_or_no(column, template or wording.flag(column.header))
    if _mostly(column, _DATE):
        years = np.array([float(m[0]) if (m := re.search(r"\d{4}", v)) else np.nan for v in column.values])
        if np.isnan(years).all():
            return "its dates have no four-digit year"
        return _thresholds(column, Numbers(years, "", []), template, years=True)
    if numbers := read_numbers(column, decimal_comma):
        if not template and (doubt := _doubt_of_numbers(column, words)):
            return doubt
        latest = float(np.nanmax(numbers.values, initial=0)) if _YEAR.search(words) else 0
        if 10_000 <= latest < 60_000 and not template:
            return "it seems to hold a spreadsheet's day numbers; format them as dates"
        return _thresholds(column, numbers, template, years=1000 <= latest < 10_000)
    return _categories(column, template)


def _mostly(column: Column, pattern: re.Pattern[str]) -> bool:
    """Judged on an even sample of the distinct values."""
    values = [value for value in column.values if value]
    sample = values[:: 1 + len(values) // 500]
    return 2 * sum(pattern.fullmatch(value[:LONGEST_VALUE]) is not None for value in sample) > len(sample)


def _doubt(column: Column, words: str) -> str | None:
    if not words:
        return "it has no header"
    if _mostly(column, _LINK):
        return "it holds URLs or addresses"
    if _CODE.search(words):
        return "it holds codes or coordinates"
    if _ID.search(words) and len(column.values) > 0.9 * len(column.codes):
        return "it holds ids"
    return None


def _doubt_of_numbers(column: Column, words: str) -> str | None:
    if _ID.search(words):
        return "it holds ids"
    if FAME.search(words):
        return "it measures fame, which players cannot answer"
    if _mostly(column, _COMPUTED):
        return "it holds computed scores, which players cannot answer"
    return None


def _is_flag(column: Column) -> bool:
    """Yeses and noes, and not a column that only happens to read as shares, such as heights below a metre."""
    if any(share_of(value) is None for value in column.values if value):
        return False
    cells = {value.casefold() for value in column.values if value}
    return any(share_of(cell) == 1 for cell in cells) and all(
        share_of(cell) in (0, 1) or not cell[0].isdigit() for cell in cells
    )


def _yes_or_no(column: Column, text: str) -> Questions:
    shares = [share_of(value) if value else np.nan for value in column.values]
    if None in shares:
        raise HunchError(
            f"{column.locate(shares.index(None))}. Write yes, no or a share from 0 to 1, or leave it empty; "
            "for a column of values, take the question mark off its header."
        )
    cells = np.array(shares, np.float32)[column.codes]
    return Questions([text], csr_array(cells[:, None]), None)


def _thresholds(column: Column, numbers: Numbers, template: str | None, *, years: bool) -> Questions | str:
    cells = numbers.values[column.codes]
    known = ~np.isnan(cells)
    if not (cuts := _cuts(np.sort(cells[known]), years=years)):
        return "every row has the same value"
    template = template or wording.threshold(column.header, years=years)
    texts = [wording.fill(template, wording.amount(cut, numbers.unit, years=years)) for cut in cuts]
    shares = csr_array(cells[:, None] >= np.array(cuts)).astype(np.float32)
    return Questions(texts, shares, known, numbers.notes)


def _cuts(ordered: NDArray[np.float64], *, years: bool) -> list[float]:
    """Round numbers that split the rows into about equal parts."""
    distinct, most = np.unique(ordered), MOST_YEAR_THRESHOLDS if years else MOST_THRESHOLDS
    if len(distinct) <= most + 1:
        return [float(value) for value in distinct[1:]]
    marks = np.quantile(ordered, np.linspace(0, 1, most + 2), method="higher")
    cuts = set()
    for below, mark, above in zip(marks, marks[1:], marks[2:], strict=False):
        # As round as can be while staying nearer to this quantile than to the next.
        slack = min(mark - below, above - mark) / 2
        rounded = (float(f"{mark:.{digits}g}") for digits in range(1, 5 if years else 16))
        cuts.add(next((cut for cut in rounded if abs(cut - mark) <= slack), float(mark)))
    return sorted(cut for cut in cuts if cut > distinct[0]) or [float(distinct[1])]


def _categories(column: Column, template: str | None) -> Questions | str:
    held = [[value for value in split_values(cell) if not is_unknown(value)] for cell in column.values]
    holders, spellings = Counter[str](), dict[str, str]()
    for values, rows in sorted(zip(held, column.counts.tolist(), strict=True), key=lambda pair: -pair[1]):
        for key, value in {value_key(value): value for value in values}.items():
            holders[key] += rows
            spellings.setdefault(key, value)
    if 2 * sum(len(key) > LONGEST_VALUE for key in holders) > len(holders):
        return "it holds free text"
    fewest = FEWEST_HOLDERS if len(column.codes) > LARGE_TABLE else 1
    common = [key for key, rows in holders.most_common(MOST_VALUES) if rows >= fewest and len(key) <= LONGEST_VALUE]
    if not common:
        return "too few rows share any of its values"
    places, several = {key: place for place, key in enumerate(sorted(common))}, any(len(cell) > 1 for cell in held)
    texts = [
        wording.fill(template or wording.category(column.header, spellings[key], several=several), spellings[key])
        for key in places
    ]
    cells = [{places[key]: 1.0 for key in map(value_key, values) if key in places} for values in held]
    left_out = len(holders) - len(common)
    notes = [f"Values under {shown(column.header)} too rare or long for a question: {left_out:,}"] if left_out else []
    judged = np.array([bool(values) for values in held])[column.codes]
    return Questions(texts, sparse_rows(cells, len(texts))[column.codes], judged, notes)


def _listed(column: Column) -> Questions:
    """Whole questions, each with its share unless that is 1: how a wide theme is exported."""
    places: dict[str, int] = {}
    cells: list[dict[int, float]] = [{} for _ in column.values]
    for index, cell in enumerate(column.values):
        for item in split_values(cell) if cell.casefold() != EMPTY_LIST else ():
            text, mark, rest = item.rpartition("?")
            if not mark or (share := share_of(rest.strip() or "1")) is None:
                raise HunchError(f"{column.locate(index)}, but each item there must be a question.")
            cells[index][places.setdefault(text + mark, len(places))] = share
    return Questions(list(places), sparse_rows(cells, len(places))[column.codes], column.filled[column.codes])
