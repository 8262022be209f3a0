"""Finding the header in a file's rows, and holding what is below it column by column."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from bot.errors import HunchError
from bot.sources.cells import TOTAL, header_words, is_unknown, shown, unescape
from bot.sources.table_files import Limits, Row, read_sheets
from bot.text import clean
from engine.arrays import Bools, Ints

NAME_HEADERS = ("name", "names", "character", "character name", "full name", "display name", "nom", "nombre", "nome")
HEADER_WITHIN, LONGEST_FOOTER = 30, 5  # filled rows
BATCH_CELLS = 200_000
EXAMPLES = 5

_SOMETHING_S_NAME = re.compile(r"(?!(first|last|given|family|middle|file) )\w+ names?")  # such as "hero name"
_NO_NAME = re.compile(r"[-–—]*|#?n/a", re.IGNORECASE)

Numbered = Iterator[tuple[int, Row]]  # rows with their numbers in the file
Progress = Callable[[str], None]


def quiet(_: str) -> None:
    """Progress that nobody watches."""


@dataclass(frozen=True)
class Options:
    """What the person importing may say about a table. Columns are named by their header, in any case."""

    name_column: str | None = None
    popularity_column: str | None = None
    drop: tuple[str, ...] = ()
    wording: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
    decimal_comma: bool | None = None

    @property
    def name_headers(self) -> tuple[str, ...]:
        return (header_words(clean(self.name_column)),) if self.name_column else NAME_HEADERS


class Column(NamedTuple):
    """Each distinct cell once, so that it is parsed once."""

    header: str
    values: list[str]  # cleaned, and empty where unknown
    codes: Ints  # for each row, its place in `values`
    lines: Ints  # for each row, its number in the file

    @property
    def counts(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.values))

    @property
    def filled(self) -> Bools:
        """For each value, whether it says anything."""
        return np.array([bool(value) for value in self.values])

    def locate(self, value: int) -> str:
        line = self.lines[np.argmax(self.codes == value)]
        return f"Row {line} has {shown(self.values[value])} under {shown(self.header)}"


@dataclass
class Skipped:
    """The rows left out: how many for each reason, and the numbers of the first few."""

    counts: Counter[str] = field(default_factory=Counter)
    examples: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, reason: str, line: int) -> None:
        self.counts[reason] += 1
        if self.counts[reason] <= EXAMPLES:
            self.examples[reason].append(line)


@dataclass(frozen=True)
class Table:
    headers: list[str]
    key: int  # the column that every row must fill
    lines: Ints
    skipped: Skipped
    notes: list[str]
    # For each column, batches of cells joined by NUL: a string for each cell would take ten times the memory.
    batches: list[list[str]]

    def __len__(self) -> int:
        return len(self.lines)

    def texts(self, index: int) -> list[str]:
        return [unescape(clean(cell)) for cell in self._cells(index)]

    def column(self, index: int) -> Column:
        places: defaultdict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(places.__getitem__, self._cells(index)), np.int32, len(self))
        values = ["" if is_unknown(value) else unescape(value) for value in map(clean, places)]
        return Column(self.headers[index], values, codes, self.lines)

    def find(self, header: str) -> int:
        wanted = clean(header).casefold()
        for index, candidate in enumerate(self.headers):
            if candidate.casefold() == wanted:
                return index
        raise HunchError(f"There is no column {shown(header)}. {_listing(self.headers)}")

    def _cells(self, index: int) -> Iterator[str]:
        return chain.from_iterable(batch.split("\0") for batch in self.batches[index])


def read_table(data: bytes, file_name: str, options: Options, limits: Limits, progress: Progress) -> Table:
    sheets, encoding = read_sheets(data, file_name, limits, options.encoding, options.name_headers)
    title, header, key, rows = _find_table(sheets, options, limits)
    notes = [f"Only the sheet {shown(title)} is read, of {len(sheets)}"] if len(sheets) > 1 else []
    headers, skipped, lines = [unescape(clean(cell)) for cell in header], Skipped(), []
    if not encoding.lower().startswith("utf") and not data.isascii() and not options.encoding:
        notes.append(f"It is not Unicode, and is read as {encoding}; if letters look wrong, save it as UTF-8")
    if header_words(headers[key]) != "name" and not options.name_column:
        notes.append(f"Names are taken from {shown(headers[key])}")
    _check_distinct(headers)
    body = _usable(_without_footer(rows, len(header), skipped), header, key, skipped)
    batches: list[list[str]] = [[] for _ in headers]
    while batch := list(islice(body, 1 + BATCH_CELLS // len(headers))):
        lines += [line for line, _ in batch]
        limits.check("rows", len(lines))
        limits.check("cells", len(lines) * len(headers))
        for column, cells in zip(batches, zip(*(row for _, row in batch), strict=True), strict=True):
            joined = "\0".join(cells)
            if joined.count("\0") >= len(cells):
                raise HunchError("It holds NUL characters, so it is damaged or is not a table.")
            column.append(joined)
        progress(f"Read {len(lines):,} rows")
    if not lines:
        causes = "".join(f" Row {numbers[0]} {reason}." for reason, numbers in skipped.examples.items())
        raise HunchError(f"There are no usable rows below the header.{causes}")
    return Table(headers, key, np.array(lines), skipped, notes, batches)


def _find_table(sheets: dict[str, Iterator[Row]], options: Options, limits: Limits) -> tuple[str, Row, int, Numbered]:
    """The first sheet that has a header: its title, the header, the name column and the rows below."""
    titles = [title for title in sheets if not options.sheet or title.casefold() == options.sheet.casefold()]
    problems = []
    for title in titles:
        top = list(islice(rows := _filled(sheets[title], limits), HEADER_WITHIN))
        try:
            place, key = _find_header([row for _, row in top], options)
        except HunchError as problem:
            problems.append(f"Sheet {shown(title)}: {problem}" if len(sheets) > 1 else str(problem))
        else:
            return title, top[place][1], key, chain(top[place + 1 :], rows)
    raise HunchError(" ".join(problems[:3]) or f"It has no visible sheet called {shown(options.sheet or '')}.")


def _filled(rows: Iterator[Row], limits: Limits) -> Numbered:
    cells = 0
    for line, row in enumerate(rows, 1):
        cells += len(row)
        # Empty rows cost time too, but a double-spaced table is allowed its full count of rows.
        if len(row) > limits.columns or cells > limits.cells or line > 2 * limits.rows + HEADER_WITHIN:
            limits.check("columns", len(row))
            limits.check("cells", cells)
            limits.check("rows", line)
        if any(map(str.strip, row)):
            yield line, row


def _find_header(top: list[Row], options: Options) -> tuple[int, int]:
    """The header's place among the first rows, and the name column's place in it."""
    if not top:
        raise HunchError("It is empty.")
    name_column = options.name_column
    widths = [sum(bool(cell.strip()) for cell in row) for row in top]
    # Wide rows come first, since a title may say "Name" too; then the usual headers; then the higher row.
    found = [
        (2 * widths[place] <= max(widths), rank == len(NAME_HEADERS), place, rank, index)
        for place, row in enumerate(top)
        for index, cell in enumerate(map(clean, row))
        if (rank := _rank_as_names(cell, options)) is not None
    ]
    if not found:
        missing = shown(name_column) if name_column else "“name”; rename one, or choose the name column"
        raise HunchError(f"No column is called {missing}. {_listing(top[widths.index(max(widths))])}")
    *_, place, _, index = min(found)
    return place, index


def _rank_as_names(header: str, options: Options) -> int | None:
    """The lower, the likelier that this is the name column."""
    words = header_words(header)
    if header.endswith("?") and not options.name_column:
        return None
    if words in options.name_headers:
        return options.name_headers.index(words)
    return len(NAME_HEADERS) if not options.name_column and _SOMETHING_S_NAME.fullmatch(words) else None


def _check_distinct(headers: list[str]) -> None:
    first: dict[str, int] = {}
    for number, header in enumerate(headers, 1):
        if header and first.setdefault(header.casefold(), number) != number:
            raise HunchError(f"Columns {first[header.casefold()]} and {number} are both called {shown(header)}.")


def _without_footer(rows: Numbered, width: int, skipped: Skipped) -> Numbered:
    last = deque(islice(rows, LONGEST_FOOTER))
    for numbered in rows:
        last.append(numbered)
        yield last.popleft()
    while len(last) > 1:
        line, (first, *others) = last[-1]
        set_apart = line > last[-2][0] + 1 or not any(map(str.isalnum, first))
        if TOTAL.fullmatch(first.strip()) or (width > 2 and set_apart and not any(map(str.strip, others))):
            skipped.add("looks like a total or a footnote", last.pop()[0])
        else:
            break
    yield from last


def _usable(rows: Numbered, header: Row, key: int, skipped: Skipped) -> Numbered:
    width = len(header)
    for line, row in rows:
        if any(map(str.strip, row[width:])):
            skipped.add("has more cells than the header, perhaps from a separator outside quotes", line)
            continue
        row = row[:width] + [""] * (width - len(row))
        if row == header:
            skipped.add("repeats the header", line)
        elif _NO_NAME.fullmatch(clean(row[key])):
            skipped.add("has no name", line)
        else:
            yield line, row


def _listing(headers: list[str]) -> str:
    named = [shown(header) for header in headers if header.strip()]
    return f"The columns are {', '.join(named[:12])}{', …' if len(named) > 12 else '.'}"
