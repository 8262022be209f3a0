"""A table as a catalog, with a report of what was made of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack

from bot.errors import HunchError
from bot.sources.catalog import ALIAS_SEPARATOR, Bank, Catalog, Roster, Strings
from bot.sources.cells import header_words, shown, split_values
from bot.sources.columns import FAME, questions_of
from bot.sources.numbers import read_numbers, read_popularity
from bot.sources.plain import LONGEST_DESCRIPTION, LONGEST_NAME, LONGEST_QUESTION, fitted_aliases, plain_facts
from bot.sources.report import Made, Report
from bot.sources.table import Options, Progress, Table
from bot.sources.table_files import Limits
from bot.text import clean, clip
from engine.arrays import Bools, Floats, Sparse

_ESCAPED_QUOTE = re.compile(r'(?<!\\)\\+"')
_DESCRIPTION_HEADERS = ("description", "descriptions", "desc", "bio", "summary")
_ALIAS_HEADERS = ("aliases", "alias", "aka", "also known as", "nicknames")


class _Block(NamedTuple):
    """One column's questions. Stored by column, it costs only its entries, however many rows there are."""

    texts: list[str]
    shares: "csc_array[np.float32]"
    judged: Bools | None


def catalog_of(table: Table, options: Options, limits: Limits, progress: Progress) -> tuple[Catalog, Report]:
    """Its ids are only places, until `identify` gives it lasting ones."""
    report, templates = Report(table.skipped, notes=list(table.notes)), _templates(table, options)
    dropped = {table.find(header) for header in options.drop}
    # The columns that nothing has claimed yet; those left at the end make questions.
    free = {index: header_words(header) for index, header in enumerate(table.headers) if index not in dropped}
    free.pop(table.key, None)
    popularity = _popularity(table, free, options, report)
    roster = _roster(table, free, report)
    blocks, asked = [], 0
    for index in sorted(free.keys() | dropped - {table.key}):
        label = clip(table.headers[index], LONGEST_NAME) or f"column {index + 1}"
        progress(f"Making questions: column {index + 1:,} of {len(table.headers):,}")
        if index in dropped:
            report.skipped_columns[label] = "it was dropped"
        elif isinstance(made := questions_of(table.column(index), templates.get(index), options.decimal_comma), str):
            report.skipped_columns[label] = made
        else:
            limits.check("questions", asked := asked + len(made.texts))
            _check_lengths(made.texts)
            report.made.append(Made(label, made.texts))
            report.notes += made.notes
            blocks.append(_Block(made.texts, made.shares.tocsc(), made.judged))
    if not blocks:
        report.notes.append("No column makes a question")
    texts, shares, judged, covers = _assemble(blocks, len(table))
    bank = Bank(np.arange(len(texts)), Strings.of(texts))
    return Catalog(roster, bank, plain_facts(shares, judged, covers, popularity)), report


def _templates(table: Table, options: Options) -> dict[int, str]:
    templates = {table.find(header): clean(template) for header, template in options.wording.items()}
    for template in templates.values():
        if not template.endswith("?"):
            raise HunchError(f"The wording {shown(template)} must end in a question mark.")
    return templates


def _check_lengths(texts: list[str]) -> None:
    if len(texts) > 1 and texts[0] == texts[1]:
        raise HunchError(f"The wording {shown(texts[0])} needs {{}} where each value goes.")
    if len(longest := max(texts, key=len, default="")) > LONGEST_QUESTION:
        raise HunchError(f"The question {shown(longest)} is past the limit of {LONGEST_QUESTION} characters.")


def _claim(table: Table, free: dict[int, str], headers: Sequence[str]) -> int | None:
    """Take the column with the likeliest of these headers out of those that make questions."""
    for header in headers:
        for index, words in free.items():
            if words == header and not table.headers[index].endswith("?"):
                del free[index]
                return index
    return None


def _popularity(table: Table, free: dict[int, str], options: Options, report: Report) -> Floats:
    index: int | None
    if options.popularity_column:
        index = table.find(options.popularity_column)
        free.pop(index, None)
    elif (index := _claim(table, free, ["popularity"])) is None:
        likely = (words for i, words in list(free.items()) if _measures_fame(table, i, options))
        if (index := _claim(table, free, sorted(likely, key=lambda words: "views" not in words))) is not None:
            report.notes.append(f"Popularity is taken from {shown(table.headers[index])}")
    if index is None:
        return np.ones(len(table), np.float32)
    popularity, notes = read_popularity(table.column(index), options.decimal_comma)
    report.notes += notes
    return popularity.astype(np.float32)


def _measures_fame(table: Table, index: int, options: Options) -> bool:
    words = header_words(table.headers[index])
    if not FAME.search(words) or "rank" in words:
        return False
    numbers = read_numbers(table.column(index), options.decimal_comma)
    return numbers is not None and not (numbers.values < 0).any()


def _roster(table: Table, free: dict[int, str], report: Report) -> Roster:
    def fitted(texts: list[str], length: int, what: str) -> list[str]:
        if cut := sum(len(text) > length for text in texts):
            report.notes.append(f"{cut:,} {what} are cut to {length} characters")
        return [clip(text, length) for text in texts]

    def optional(headers: Sequence[str]) -> list[str]:
        if (index := _claim(table, free, headers)) is None:
            return [""] * len(table)
        column = table.column(index)
        return [column.values[code] for code in column.codes.tolist()]

    # Wikis' exports leave a backslash before each quote in a name.
    names = [_ESCAPED_QUOTE.sub('"', name) for name in table.texts(table.key)]
    return Roster(
        np.arange(len(table)),
        Strings.of(fitted(names, LONGEST_NAME, "names")),
        Strings.of(fitted(optional(_DESCRIPTION_HEADERS), LONGEST_DESCRIPTION, "descriptions")),
        Strings.of(ALIAS_SEPARATOR.join(fitted_aliases(split_values(cell))) for cell in optional(_ALIAS_HEADERS)),
        Strings.of([""] * len(table)),
    )


def _assemble(blocks: list[_Block], rows: int) -> tuple[list[str], Sparse, Bools, Bools]:
    """Columns that word a question alike, such as a first and a second type, share it."""
    places: dict[str, int] = {}
    texts: list[str] = []
    spans: list[list[int]] = [[]]  # each checklist's questions; every row is judged against the first
    columns, judged = [], [np.ones(rows, bool)]
    for block in blocks:
        for text in block.texts:
            if places.setdefault(text.casefold(), len(texts)) == len(texts):
                texts.append(text)
        span = [places[text.casefold()] for text in block.texts]
        columns += span
        if block.judged is None:
            spans[0] += span
        else:
            spans.append(span)
            judged.append(block.judged)
    covers = np.zeros((len(spans), len(texts)), bool)
    for checklist, span in enumerate(spans):
        covers[checklist, span] = True
    wide = hstack([csc_array((rows, 0), dtype=np.float32), *(block.shares for block in blocks)], "csc").tocsr()
    layout = np.array(columns, np.int32)[wide.indices], wide.indptr
    shares: Sparse = csr_array((wide.data, *layout), (rows, len(texts)), np.float32)
    shares.sum_duplicates()
    np.minimum(shares.data, 1, out=shares.data)
    return texts, shares, np.column_stack(judged), covers
