"""A model with what has been learned laid over it."""

from array import array
from bisect import bisect_left
from collections import defaultdict

import numpy as np
from cachetools import LRUCache

from engine.arrays import Floats, Ints
from engine.model import Model
from engine.shifts import Patches

# Vectors over rows are padded to a multiple of this, so that they can be summed in blocks.
BLOCK = 32
# The cache of whole columns holds at least this many bytes, and this many columns.
_CACHED_BYTES, _CACHED_COLUMNS = 32 << 20, 72
_NEGLIGIBLE = 0.01


class Matrix:
    """Rows and columns can be added and cells revised at a cost in proportion to the change."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.rows, self.columns = len(model.kinds), len(model.vagueness)
        self.kinds = np.pad(model.kinds, (0, BLOCK - self.rows % BLOCK))
        self._patches = Patches.blank(len(self.kinds), 0)
        self._revised: defaultdict[int, tuple[array[int], array[float]]] = defaultdict(lambda: (array("q"), array("f")))
        self._dense = self._new_cache()

    def _new_cache(self) -> LRUCache[int, Floats]:
        return LRUCache(max(_CACHED_BYTES // (4 * len(self.kinds)), _CACHED_COLUMNS))

    def add_row(self) -> int:
        if self.rows == len(self.kinds):
            self.kinds = np.pad(self.kinds, (0, BLOCK * (1 + self.rows // 1024)))
            self._patches.extend(len(self.kinds))
            self._dense = self._new_cache()
        self.rows += 1
        return self.rows - 1

    def add_column(self) -> int:
        self.columns += 1
        return self.columns - 1

    def move(self, row: int, kind: int) -> None:
        """Give an added row another kind's default."""
        if kind != self.kinds[row]:
            self.revise(row, old := self.original(row))
            self.kinds[row] = kind
            new = self.original(row)
            for column in filter(self._dense.__contains__, np.flatnonzero(new != old).tolist()):
                self._dense[column][row] = new[column]

    def column(self, column: int) -> Floats:
        """Every row's chance of yes to one question. Callers must not change it."""
        if (chances := self._dense.get(column)) is not None:
            return chances
        defaults = np.zeros(max(self.model.strangers, 1), np.float32)
        if column < len(self.model.vagueness):
            kinds, values = self.model.defaults.line(column)
            defaults[kinds] = values
            chances = defaults.take(self.kinds, mode="wrap") if len(kinds) else np.zeros(len(self.kinds), np.float32)
            chances.put(*self.model.by_question.line(column), mode="wrap")
        else:
            chances = np.zeros(len(self.kinds), np.float32)
        if revised := self._revised.get(column):
            chances.put(np.frombuffer(revised[0], np.int64), np.frombuffer(revised[1], np.float32))
        self._dense[column] = chances
        return chances

    def original(self, row: int) -> Floats:
        """A row's chances of yes, before any learning."""
        chances, compiled = np.zeros(self.columns, np.float32), len(self.model.kinds)
        if compiled:
            chances.put(*self.model.by_row.line(compiled + self.kinds.item(row)))
        if row < compiled:
            np.add.at(chances, *self.model.by_row.line(row))
        return chances

    def row(self, row: int) -> Floats:
        np.add.at(chances := self.original(row), *self._patches.line(row))
        return chances.clip(0, 1, out=chances)

    def revise(self, row: int, chances: Floats) -> None:
        """Replace all that was learned about a row."""
        original = self.original(row)
        columns = np.flatnonzero(np.abs(chances - original) > _NEGLIGIBLE)
        restored = set(self._patches.line(row)[0].tolist()).difference(columns.tolist())
        self._patches.replace(row, columns, original[columns], chances[columns])
        for column in restored:
            rows, cells = self._revised[column]
            place = bisect_left(rows, row)
            del rows[place], cells[place]
            self._dense.pop(column, None)
        for column, chance in zip(columns.tolist(), chances[columns].tolist(), strict=True):
            rows, cells = self._revised[column]
            place = bisect_left(rows, row)
            if place < len(rows) and rows[place] == row:
                cells[place] = chance
            else:
                rows.insert(place, row)
                cells.insert(place, chance)
            if column in self._dense:
                self._dense[column][row] = chance

    def average(self, rows: Ints, weights: Floats) -> tuple[Floats, Floats]:
        """For each question, the weighted means of the chance of yes and of H(answer).

        `rows` is ascending and `weights` sums to one.
        """
        chances, noises = np.zeros(self.columns, np.float32), np.zeros(self.columns, np.float32)
        if compiled := len(self.model.kinds):
            masses = np.bincount(self.kinds.take(rows), weights)
            kinds, own = (masses > 0).nonzero()[0], rows.searchsorted(compiled)
            lines = np.concatenate((rows[:own], kinds + compiled))
            shares = np.concatenate((weights[:own], masses.take(kinds)), dtype=np.float32)
            self.model.by_row.add_to(chances, noises, lines, shares)
        self._patches.add_to(chances, noises, rows, weights)
        return chances, noises
