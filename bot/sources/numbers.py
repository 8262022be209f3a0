"""Reading a column as numbers, however its locale writes them."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.errors import HunchError
from bot.sources.table import Column

# A column is numeric if this share of its filled cells is.
NUMERIC_SHARE = 0.8
PLACEHOLDERS = (-1, -9, -99, -999, -9999)
LONGEST_NUMBER = 40


def _pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|\d+"
    number = rf"[-+−]?(?:(?:{whole})(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d{{1,2}})?"
    return re.compile(rf"([$€£¥]?) ?({number}) ?([$€£¥%]|[^\W\d_]{{1,6}}\.?|)")


_POINT = _pattern(".", ","), str.maketrans("−", "-", ", '’")
_COMMA = _pattern(",", "."), str.maketrans("−,", "-.", ". '’")
_ORDINALS = {"st", "nd", "rd", "th"}


class Numbers(NamedTuple):
    values: NDArray[np.float64]  # for each of the column's values; NaN if it is no number
    unit: str
    notes: list[str]


def read_numbers(column: Column, decimal_comma: bool | None) -> Numbers | None:
    """None unless the column is mostly numbers in one unit."""
    counts, filled = column.counts, column.filled
    values, unit = _parse(column.values, comma=bool(decimal_comma))
    notes = []
    if decimal_comma is None and any("," in value or value.count(".") > 1 for value in column.values):
        other, other_unit = _parse(column.values, comma=True)
        lead = int(np.isnan(values).sum() - np.isnan(other).sum())
        if lead > 0:
            values, unit = other, other_unit
        elif lead == 0 and len(differing := np.flatnonzero(np.abs(values - other) > 0)):
            notes.append(f"{column.locate(differing[0])}, read as {values[differing[0]]:g}; see --decimal-comma")
    odd = filled & np.isnan(values)
    if not filled.any() or counts[odd].sum() > (1 - NUMERIC_SHARE) * counts[filled].sum():
        return None
    if odd.any():
        notes.append(f"{column.locate(int(odd.argmax()))}: {counts[odd].sum():,} such cells are taken as unknown")
    negative = np.unique(values[values < 0])
    if len(negative) and np.isin(negative, PLACEHOLDERS).all():
        marks = " and ".join(f"{mark:g}" for mark in negative)
        notes.append(f"The placeholder {marks} under “{column.header}” is taken as unknown")
        values[values < 0] = np.nan
    return Numbers(values, unit, notes)


def read_popularity(column: Column, decimal_comma: bool | None) -> tuple[NDArray[np.float64], list[str]]:
    """Each row's popularity, as a share of the greatest, and notes on the reading."""
    if not any(column.values):
        return np.ones(len(column.codes)), []
    if (numbers := read_numbers(column, decimal_comma)) is None:
        odd = np.isnan(_parse(column.values, comma=bool(decimal_comma))[0]) & column.filled
        raise HunchError(f"{column.locate(int(odd.argmax()))}, but popularity must be a number.")
    if (negative := numbers.values < 0).any():
        raise HunchError(f"{column.locate(int(negative.argmax()))}, but popularity cannot be negative.")
    values = numbers.values[column.codes]
    if not len(positive := values[values > 0]):
        return np.ones(len(values)), numbers.notes
    # Nobody may be impossible to guess.
    values = np.where(values == 0, positive.min() / 2, np.nan_to_num(values, nan=np.median(positive)))
    return np.maximum(values / values.max(), 1e-12), numbers.notes


def _parse(cells: list[str], *, comma: bool) -> tuple[NDArray[np.float64], str]:
    pattern, to_python = _COMMA if comma else _POINT
    values, units = np.full(len(cells), np.nan), [""] * len(cells)
    for place, cell in enumerate(cells):
        if len(cell) <= LONGEST_NUMBER and (found := pattern.fullmatch(cell)) and found[3] not in _ORDINALS:
            values[place] = float(found[2].translate(to_python))
            units[place] = found[1] or found[3]
    if not (used := Counter(filter(None, units))):
        return values, ""
    unit = used.most_common(1)[0][0]
    if 2 * used[unit] < np.isfinite(values).sum() - 1:
        unit = ""
    values[[found not in ("", unit) for found in units]] = np.nan
    return values, unit
