"""Sparse lines of changes to a row, and their weighted sum, which is most of the work of a turn."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy.sparse._sparsetools import csc_matvec

from engine.answers import answer_entropy
from engine.arrays import Floats, Int32s, Ints


@dataclass
class Shifts:
    bounds: Int32s  # for each line, where its entries start and end
    columns: Int32s
    chances: Floats  # the change in the chance of yes
    noises: Floats  # the change that this makes to H(answer)

    @classmethod
    def blank(cls, lines: int, entries: int) -> Self:
        return cls(np.zeros((lines, 2), np.int32), *(np.zeros(entries, kind) for kind in ("i4", "f4", "f4")))

    def write(self, places: Ints | slice, columns: Ints, old: Floats, new: Floats) -> None:
        self.columns[places], self.chances[places] = columns, new - old
        self.noises[places] = answer_entropy(new) - answer_entropy(old)

    def line(self, number: int) -> tuple[Ints, Floats]:
        start, end = self.bounds[number].tolist()
        return self.columns[start:end], self.chances[start:end]

    def add_to(self, chances: Floats, noises: Floats, lines: Ints, weights: Floats) -> None:
        """Add some lines, weighted.

        This is the loop behind SciPy's `matrix @ vector`; picking the lines out as a matrix first costs
        several times as much. It sums from each bound up to the next. With the last line first, the
        stretch between one line's end and the next one's start runs backwards, and so is empty.
        """
        bounds = self.bounds.take(lines, axis=0)
        order = bounds[:, 0].argsort()[::-1]
        stretches, weights = bounds.take(order, axis=0).ravel(), weights.take(order).repeat(2)
        for values, sums in ((self.chances, chances), (self.noises, noises)):
            csc_matvec(len(sums), len(stretches) - 1, stretches, self.columns, values, weights, sums)


@dataclass
class Patches(Shifts):
    """Lines that can be replaced. One that outgrows its room moves to the end, with some to spare."""

    _rooms: dict[int, int] = field(default_factory=dict)
    _used: int = 0

    def extend(self, lines: int) -> None:
        self.bounds = np.pad(self.bounds, ((0, lines - len(self.bounds)), (0, 0)))

    def replace(self, line: int, columns: Ints, old: Floats, new: Floats) -> None:
        start = self.bounds.item(line, 0)
        if len(columns) > self._rooms.get(line, 0):
            start, self._rooms[line] = self._used, len(columns) * 3 // 2
            self._used += self._rooms[line]
        if self._used > len(self.columns):
            more = (0, self._used * 3 // 2 - len(self.columns))
            self.columns = np.pad(self.columns, more)
            self.chances, self.noises = np.pad(self.chances, more), np.pad(self.noises, more)
        self.bounds[line] = start, start + len(columns)
        self.write(slice(start, start + len(columns)), columns, old, new)
