"""A catalog as a CSV table that imports back to the same catalog."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

import numpy as np

from bot.sources.catalog import Catalog
from bot.sources.cells import VALUE_SEPARATOR, escape
from bot.sources.columns import EMPTY_LIST, LIST_HEADER
from engine.arrays import Ints
from engine.facts import Facts

# Past this many questions, the rare ones share columns instead of having one each.
WIDE = 900
RARE_SHARE, RARE_ROWS = 0.1, 10
# Few enough that no cell can pass the CSV reader's limit of 131,072 characters.
LONGEST_LIST = 400
BATCH_CELLS = 1_000_000

_JOINT = f"{VALUE_SEPARATOR} "


def write_table(catalog: Catalog, file: IO[str]) -> None:
    facts = catalog.facts
    texts = [text if text.endswith(("?", "？")) else f"{text}?" for text in catalog.bank.texts.tolist()]
    lists = _lists(facts, texts) if len(texts) > WIDE else []
    listed = {column for columns in lists for column in columns.tolist()}
    headers: dict[str, int] = {}
    for column, text in enumerate(texts):
        if column not in listed:
            headers.setdefault(text.casefold(), column)
    own = np.array(list(headers.values()), np.intp)
    # Quoting all text keeps a list's semicolons from being taken for the table's separator.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        ["name", "description", "aliases", "popularity"]
        + [escape(texts[column]) for column in own]
        + [f"{LIST_HEADER} {number}" for number in range(1, len(lists) + 1)]
    )
    popularity = facts.popularity / facts.popularity.max(initial=0)
    step = 1 + BATCH_CELLS // (len(own) + LONGEST_LIST)
    for start in range(0, len(catalog.roster), step):
        rows = np.arange(start, min(start + step, len(catalog.roster)))
        shares = np.nan_to_num(facts.dense(rows, own), nan=-1).tolist()
        list_cells = [_list_cells(facts, rows, columns, texts) for columns in lists]
        for row, cells, *listings in zip(rows.tolist(), shares, *list_cells, strict=True):
            one = catalog.roster[row]
            aliases = _JOINT.join(alias.replace(VALUE_SEPARATOR, ",") for alias in one.aliases)
            about = map(escape, (one.name, one.description, aliases))
            writer.writerow([*about, _number(popularity.item(row)), *map(_number, cells), *listings])


@lru_cache(maxsize=1024)
def _number(share: float) -> float | str:
    """With the fewest digits that read back the same; empty for unknown, which comes as -1."""
    if share < 0:
        return ""
    return int(share) if share.is_integer() else float(str(np.float32(share)))


def _lists(facts: Facts, texts: list[str]) -> list[Ints]:
    """Groups of rare questions that are known for the same rows, so that leaving one out can mean no."""
    by_column, groups = facts.shares.tocsc(), defaultdict[bytes, list[int]](list)
    for column, text in enumerate(texts):
        entries = slice(*by_column.indptr[column : column + 2])
        shares, covered = by_column.data[entries], facts.covers[:, column]
        rare = 0 < np.count_nonzero(shares) <= max(RARE_ROWS, RARE_SHARE * len(facts.judged))
        regular = not np.isnan(shares).any() and (facts.judged[by_column.indices[entries]] @ covered).all()
        if rare and regular and text.endswith("?") and VALUE_SEPARATOR not in text:
            groups[covered.tobytes()].append(column)
    return [
        np.array(group[start : start + LONGEST_LIST])
        for group in groups.values()
        if len(group) > RARE_ROWS
        for start in range(0, len(group), LONGEST_LIST)
    ]


def _list_cells(facts: Facts, rows: Ints, columns: Ints, texts: list[str]) -> Iterator[str]:
    known, block = facts.judged[rows] @ facts.covers[:, columns[0]], facts.shares[rows][:, columns]
    items, shares = columns[block.indices].tolist(), block.data.tolist()
    for judged, start, end in zip(known.tolist(), block.indptr.tolist(), block.indptr[1:].tolist(), strict=False):
        held = zip(items[start:end], shares[start:end], strict=True)
        cell = _JOINT.join(texts[item] + ("" if share == 1 else f" {_number(share)}") for item, share in held if share)
        yield escape(cell) or (EMPTY_LIST if judged else "")
