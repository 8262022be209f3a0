"""Catalogs and tables as examples for a decision tree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from bot.errors import HunchError
from bot.sources.catalog import Catalog
from bot.sources.cells import shown, value_key
from bot.sources.plain import LONGEST_NAME
from bot.sources.table import Column, Table
from bot.text import clip
from engine.arrays import Ints
from engine.trees import Examples

NO, YES = 0, 1
MOST_BRANCHES = 100


@dataclass(frozen=True)
class Labelled:
    """Examples, with the words for their numbers."""

    examples: Examples
    classes: Sequence[str]
    attributes: Sequence[str]
    values: Sequence[Sequence[str]]  # for each attribute
    notes: Sequence[str] = ()


def catalog_examples(catalog: Catalog) -> Examples:
    """A class for each row of the roster and an attribute for each question, weighted by popularity.

    A tree knows only YES and NO: a share of a half or more is YES, and anything else, unknown too, is NO.
    """
    values = csr_array(catalog.facts.shares >= 0.5).astype(np.int32)
    return Examples(values, np.arange(len(catalog.roster)), catalog.facts.popularity.astype(np.float64))


def labelled_catalog(catalog: Catalog) -> Labelled:
    if not len(catalog.roster):
        raise HunchError("That theme has no characters.")
    texts = catalog.bank.texts.tolist()
    return Labelled(catalog_examples(catalog), catalog.roster.names.tolist(), texts, [("no", "yes")] * len(texts))


def labelled_table(table: Table, drop: Sequence[str]) -> Labelled:
    """The table's key column is the class, and each other column is an attribute."""
    classes, labels = _numbered(table.column(table.key))
    ignored = {table.key, *map(table.find, drop)}
    attributes, values, columns, notes = [], [], [], []
    for column in (table.column(index) for index in range(len(table.headers)) if index not in ignored):
        names, codes = _numbered(column)
        # Such a column would win on gain, and say nothing.
        if len(names) > MOST_BRANCHES or len(names) == len(table) > len(classes):
            notes.append(f"{shown(column.header)} is left out: it has {len(names):,} different values.")
        else:
            attributes.append(clip(column.header, LONGEST_NAME))
            values.append(names)
            columns.append(codes)
    if skipped := table.skipped.counts.total():
        notes.append(f"Rows left out for having no class or not fitting the header: {skipped:,}.")
    cells = csr_array(np.array(columns, np.int32).reshape(-1, len(table)).T)
    return Labelled(Examples(cells, labels, np.ones(len(table))), classes, attributes, values, notes)


def _numbered(column: Column) -> tuple[list[str], Ints]:
    """The distinct values in any letter case, and each row's place among them."""
    places: dict[str, int] = {}
    numbers = np.array([places.setdefault(value_key(value), len(places)) for value in column.values], np.int32)
    first = np.unique(numbers, return_index=True)[1].tolist()
    return [clip(column.values[index], LONGEST_NAME) or "unknown" for index in first], numbers[column.codes]
