"""Laying catalogs over each other. Characters and questions with the same id are one."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import coo_array

from bot.sources.catalog import ALIAS_SEPARATOR, Bank, Catalog, Roster, Strings
from bot.sources.plain import plain_facts, sparse_rows
from engine.arrays import Bools, Ints, Sparse
from engine.facts import Facts


def merge(catalogs: Sequence[Catalog]) -> Catalog:
    """Later catalogs win wherever they know a cell. Names and wordings stay as first given."""
    merged = catalogs[0] if catalogs else _empty()
    for catalog in catalogs[1:]:
        merged = _overlay(merged, catalog)
    return merged


def _empty() -> Catalog:
    nothing = np.zeros((0, 0), bool)
    facts = plain_facts(sparse_rows([], 0), nothing, nothing, np.zeros(0, np.float32))
    return Catalog(Roster.of([]), Bank(np.zeros(0, np.int64), Strings.of([])), facts)


def _places(old: Ints, new: Ints) -> tuple[Ints, Bools]:
    """Where each new id goes, and which of them are added at the end."""
    _, in_old, in_new = np.intersect1d(old, new, assume_unique=True, return_indices=True)
    places = np.full(len(new), -1)
    places[in_new] = in_old
    added = places < 0
    places[added] = len(old) + np.arange(added.sum())
    return places, added


def _overlay(under: Catalog, over: Catalog) -> Catalog:
    rows, new_rows = _places(under.roster.ids, over.roster.ids)
    columns, new_columns = _places(under.bank.ids, over.bank.ids)
    a, b = under.facts, over.facts
    shape = len(under.roster) + int(new_rows.sum()), len(under.bank.ids) + int(new_columns.sum())
    checklists = len(a.covers) + len(b.covers)
    judged, covers = np.zeros((shape[0], checklists), bool), np.zeros((checklists, shape[1]), bool)
    judged[: len(a.judged), : len(a.covers)], covers[: len(a.covers), : a.covers.shape[1]] = a.judged, a.covers
    judged[rows, len(a.covers) :], covers[len(a.covers) :, columns] = b.judged, b.covers
    # These name columns, which have moved. Their -1 for none picks the place added at the end.
    signatures = np.append(columns, -1)[b.signatures]
    gates = np.where(b.gates < 0, -1, 2 * np.append(columns, 0)[b.gates // 2] + b.gates % 2)
    sections = np.where(b.sections < 0, -1, b.sections + a.sections.max(initial=-1) + 1)
    facts = Facts(
        shares=_overlay_cells(a, b, rows, columns, shape),
        judged=judged,
        covers=covers,
        popularity=np.append(a.popularity, (b.popularity * _exchange_rate(a, b, rows, new_rows))[new_rows]),
        sections=np.append(a.sections, sections[new_rows]),
        signatures=np.append(a.signatures, signatures[new_rows]),
        looseness=np.append(a.looseness, b.looseness[new_columns]),
        vagueness=np.append(a.vagueness, b.vagueness[new_columns]),
        gates=np.append(a.gates, gates[new_columns]),
        firmness=np.append(a.firmness, b.firmness[new_rows]),
    )
    texts = under.bank.texts.tolist() + [over.bank.texts[i] for i in np.flatnonzero(new_columns).tolist()]
    bank = Bank(np.append(under.bank.ids, over.bank.ids[new_columns]), Strings.of(texts))
    return Catalog(_overlay_roster(under.roster, over.roster, rows, new_rows), bank, facts)


def _exchange_rate(a: Facts, b: Facts, rows: Ints, new_rows: Bools) -> float:
    """Puts the new popularity on the old scale: by the characters in both, or else by the means."""
    if new_rows.all():
        return float(a.popularity.mean() / b.popularity.mean()) if len(a.popularity) and len(rows) else 1.0
    return float(np.median(a.popularity[rows[~new_rows]] / b.popularity[~new_rows]))


def _overlay_cells(a: Facts, b: Facts, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    old, new = a.shares.tocoo(), b.shares.tocoo()
    row_in_b, column_in_b = np.full(shape[0], -1), np.full(shape[1], -1)
    row_in_b[rows], column_in_b[columns] = np.arange(len(rows)), np.arange(len(columns))
    new_keys, blank = rows[new.row] * shape[1] + columns[new.col], np.isnan(new.data)
    shared = np.flatnonzero((row_in_b[old.row] >= 0) & (column_in_b[old.col] >= 0))
    keys = old.row[shared].astype(np.int64) * shape[1] + old.col[shared]
    covered = _covered(b, row_in_b[old.row[shared]], column_in_b[old.col[shared]])
    # An old cell goes if the new source states it, or says no to it by a checklist.
    keep_old = np.ones(old.nnz, bool)
    keep_old[shared] = ~np.isin(keys, new_keys[~blank]) & (~covered | np.isin(keys, new_keys[blank]))
    # An empty cell must not hide what an earlier source knew.
    hiding = np.flatnonzero(blank & (rows[new.row] < a.shares.shape[0]) & (columns[new.col] < a.shares.shape[1]))
    keep_new = np.ones(new.nnz, bool)
    keep_new[hiding] = ~np.isin(new_keys[hiding], keys) & ~_covered(a, rows[new.row[hiding]], columns[new.col[hiding]])
    down = np.append(old.row[keep_old], rows[new.row[keep_new]])
    across = np.append(old.col[keep_old], columns[new.col[keep_new]])
    shares = np.append(old.data[keep_old], new.data[keep_new])
    return coo_array((shares, (down, across)), shape=shape).tocsr()


def _covered(facts: Facts, rows: Ints, columns: Ints) -> Bools:
    covered = np.zeros(len(rows), bool)
    for judged, covers in zip(facts.judged.T, facts.covers, strict=True):
        covered |= judged[rows] & covers[columns]
    return covered


def _overlay_roster(under: Roster, over: Roster, rows: Ints, new_rows: Bools) -> Roster:
    def joined(old: Strings, new: Strings, *, union: bool = False) -> Strings:
        values = old.tolist() + [""] * int(new_rows.sum())
        for row, value in zip(rows.tolist(), new.tolist(), strict=True):
            if not values[row]:
                values[row] = value
            elif union and value:
                both = values[row].split(ALIAS_SEPARATOR) + value.split(ALIAS_SEPARATOR)
                values[row] = ALIAS_SEPARATOR.join(dict.fromkeys(both))
        return Strings.of(values)

    return Roster(
        np.append(under.ids, over.ids[new_rows]),
        joined(under.names, over.names),
        joined(under.descriptions, over.descriptions),
        joined(under.aliases, over.aliases, union=True),
        joined(under.wikipedia, over.wikipedia),
    )
