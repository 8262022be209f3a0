"""Turning facts into a model."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from engine.arrays import Floats, Ints, Sparse, spans
from engine.facts import Facts
from engine.implied import settled_by
from engine.lookalikes import kinds, smooth
from engine.model import Coverage, Lines, Model
from engine.shifts import Shifts

STRANGER_SHARE = 0.04
# A cell this close to its kind's default is not worth storing.
TOLERANCE = 0.06


class _Entries(NamedTuple):
    rows: Ints
    lengths: Ints
    columns: Ints
    chances: Floats
    defaults: Floats


def compile_model(facts: Facts) -> Model:
    characters, questions = facts.shares.shape
    yeses = csr_array(facts.shares)
    yeses.data = np.nan_to_num(yeses.data)
    premises, settles = settled_by(yeses)
    groups, rates = list(kinds(facts, yeses)), _rates(facts, yeses)
    del yeses
    total = len(groups) + characters
    kind_of, prior = np.zeros(total, np.intp), np.zeros(total, np.float32)
    prior[len(groups) :] = facts.popularity / facts.popularity.sum() * (1 - STRANGER_SHARE)
    parts = []
    for kind, members in enumerate(groups):
        rows = np.append(members + len(groups), kind)
        kind_of[rows], prior[kind] = kind, prior[rows].sum() * STRANGER_SHARE / (1 - STRANGER_SHARE)
        parts.append(_compile_kind(facts, members, rates, np.append(rows, total + kind)))
    by_row, chances = _assemble(parts, total + len(groups))
    by_question, defaults = (
        _transposed(by_row, chances, *span, questions) for span in ((0, total), (total, total + len(groups)))
    )
    return Model(
        kinds=kind_of,
        prior=prior,
        by_row=by_row,
        by_question=by_question,
        defaults=defaults,
        vagueness=facts.vagueness,
        firmness=facts.firmness,
        signatures=facts.signatures,
        coverage=_coverage(facts),
        gates=facts.gates,
        premises=premises,
        settles=settles,
    )


def _rates(facts: Facts, yeses: Sparse) -> Floats:
    """Each question's share of yes among the characters for whom it is known."""
    questions = facts.shares.shape[1]
    unknown = np.bincount(facts.shares.indices[np.isnan(facts.shares.data)], minlength=questions)
    judged = facts.judged.sum(axis=0) @ facts.covers - unknown
    listed = np.bincount(facts.shares.indices, minlength=questions) - unknown
    rates: Floats = (yeses.sum(axis=0) / (np.maximum(judged, listed) + 1)).astype(np.float32)
    return rates


def _coverage(facts: Facts) -> Coverage:
    shares = facts.shares
    covered = np.zeros(shares.nnz, bool)
    for judged, covers in zip(facts.judged.T, facts.covers, strict=True):
        covered |= judged.repeat(np.diff(shares.indptr)) & covers[shares.indices]
    odd = np.flatnonzero(covered == np.isnan(shares.data))
    return Coverage(facts.judged, facts.covers, odd.searchsorted(shares.indptr), shares.indices[odd])


def _compile_kind(facts: Facts, members: Ints, rates: Floats, rows: Ints) -> _Entries:
    """The entries of a kind's members, then of its stranger, then of its default."""
    starts = facts.shares.indptr[members]
    active = rates > TOLERANCE / 2
    active[facts.shares.indices[spans(starts, facts.shares.indptr[members + 1] - starts)]] = True
    columns = np.flatnonzero(active)
    cells = smooth(facts.dense(members, columns), rates[columns], facts.looseness[columns])
    # A stranger has the kind's common traits, and none that only one member has.
    stranger = (cells.sum(axis=0) - cells.max(axis=0) + rates[columns]) / len(cells)
    shared = cells.min(axis=0) > 1 - TOLERANCE
    stranger = np.where(shared & (len(cells) > 2), np.maximum(stranger, 0.95), stranger)
    default = np.sort(cells[:: 1 + len(cells) // 64], axis=0)
    default = default[(len(default) - 1) // 2]
    default[default < TOLERANCE / 4] = 0
    chances = np.vstack([cells, stranger, default])
    stored = np.abs(chances - default) > TOLERANCE
    stored[-1] = default > 0
    down, across = stored.nonzero()
    base = np.where(down == len(chances) - 1, np.float32(0), default[across])
    small = columns.astype(np.min_scalar_type(len(rates)))
    return _Entries(rows, stored.sum(axis=1), small[across], chances[stored], base)


def _assemble(parts: list[_Entries], rows: int) -> tuple[Shifts, Floats]:
    """Put the kinds' entries in row order, freeing each part as it is copied."""
    lengths = np.zeros(rows, np.int64)
    for part in parts:
        lengths[part.rows] = part.lengths
    by_row = Shifts.blank(rows, lengths.sum())
    by_row.bounds[:, 1] = lengths.cumsum()
    by_row.bounds[:, 0] = by_row.bounds[:, 1] - lengths
    chances = np.empty_like(by_row.chances)
    while parts:
        part = parts.pop()
        places = spans(by_row.bounds[part.rows, 0], part.lengths)
        by_row.write(places, part.columns, part.defaults, part.chances)
        chances[places] = part.chances
    return by_row, chances


def _transposed(by_row: Shifts, chances: Floats, first: int, last: int, questions: int) -> Lines:
    starts = np.append(by_row.bounds[first:last, 0], by_row.bounds[first:last, 1].max(initial=0))
    entries = slice(starts[0], starts[-1])
    layout = by_row.columns[entries], starts - starts[0]
    matrix = csr_array((chances[entries], *layout), shape=(last - first, questions)).tocsc()
    return Lines(matrix.indptr, matrix.indices, matrix.data)
