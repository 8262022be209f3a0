"""Telling a person what an import would do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bot.sources.catalog import Catalog
from bot.sources.table import Skipped
from bot.voice.play import counted

SHOWN_GROUPS, SHOWN_NAMES = 5, 4
# With this many questions shown for each column, a table of hundreds of columns would bury the rest.
SHOWN_COLUMNS_PER_EXAMPLE = 10


class Made(NamedTuple):
    column: str
    questions: list[str]


@dataclass
class Report:
    skipped_rows: Skipped
    made: list[Made] = field(default_factory=list)
    skipped_columns: dict[str, str] = field(default_factory=dict)  # with the reasons
    notes: list[str] = field(default_factory=list)


class Twins(NamedTuple):
    """Characters that no question tells apart."""

    characters: int
    groups: list[tuple[list[str], int]]  # for those with the best-known members: a few names, and the size


def find_twins(catalog: Catalog) -> Twins:
    facts, random = catalog.facts, np.random.default_rng(0)
    cells = facts.shares.astype(np.float64)
    np.nan_to_num(cells.data, copy=False, nan=2)
    # Equal rows have equal products with a random vector, and unequal ones almost surely do not.
    prints = np.asarray(cells @ random.random(cells.shape[1]))
    for judged in facts.judged.T:
        prints += judged * random.random()
    order = np.argsort(-facts.popularity, kind="stable")
    _, first, group_of, sizes = np.unique(prints[order], return_index=True, return_inverse=True, return_counts=True)
    shared = np.flatnonzero(sizes > 1)
    groups = [
        ([catalog.roster.names[row] for row in order[group_of == group][:SHOWN_NAMES].tolist()], int(sizes[group]))
        for group in shared[np.argsort(first[shared])[:SHOWN_GROUPS]]
    ]
    return Twins(int(sizes[shared].sum()), groups)


def report_lines(catalog: Catalog, report: Report, twins: Twins, merged: int, examples: int) -> Iterator[str]:
    """Unindented lines are headings; the questions come last, as they are the longest part."""
    known = f" ({merged:,} already in the theme)" if merged else ""
    yield f"{counted(len(catalog.roster), 'character')}{known} and {counted(len(catalog.bank.ids), 'question')}"
    skipped, most = report.skipped_rows, examples * SHOWN_COLUMNS_PER_EXAMPLE
    rows = [f"{reason}: row {_some(map(str, skipped.examples[reason]), n)}" for reason, n in skipped.counts.items()]
    yield from _section("Skipped rows", rows, most)
    yield from _section("Skipped columns", [f"{name}: {why}" for name, why in report.skipped_columns.items()], most)
    yield from _section("Notes", report.notes, most)
    alike = [_some(names, size) for names, size in twins.groups]
    yield from _section(f"{twins.characters:,} characters cannot be told apart from another", alike, most)
    asked = [
        text if place < examples else f"… and {len(texts) - examples:,} more from {column}"
        for column, texts in report.made
        for place, text in enumerate(texts[: examples + 1])
    ]
    yield from _section("Questions", asked if examples else [], 2 * most)


def _section(heading: str, lines: list[str], most: int) -> Iterator[str]:
    if lines:
        yield f"{heading}:"
        yield from (f"  {line}" for line in lines[:most])
    if len(lines) > most:
        yield "  …"


def _some(items: Iterable[str], total: int) -> str:
    shown = list(items)
    return ", ".join(shown) + (f" and {total - len(shown):,} more" if total > len(shown) else "")
