"""The compiled form of a theme: for each character and question, the chance that a player means yes."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Bytes, Floats, Ints
from engine.shifts import Shifts


@dataclass(frozen=True)
class Lines:
    """Sparse lines, end to end: line i is `starts[i]` up to `starts[i + 1]`."""

    starts: Ints
    indices: Ints
    values: Floats

    def line(self, number: int) -> tuple[Ints, Floats]:
        start, end = self.starts[number : number + 2].tolist()
        return self.indices[start:end], self.values[start:end]


@dataclass(frozen=True)
class Coverage:
    """Which cells the sources know: those that a checklist covers, but for a few exceptions either way."""

    judged: Bools
    covers: Bools
    starts: Ints
    exceptions: Ints

    def known(self, character: int) -> Bools:
        known: Bools = np.logical_or.reduce(self.covers[self.judged[character]])
        known[self.exceptions[self.starts[character] : self.starts[character + 1]]] ^= True
        return known


@dataclass(frozen=True)
class Model:
    """Each kind of character has a default row, and a character stores only where it differs.

    The first rows are the strangers, one for each kind: "someone like these whom I don't know".
    The characters follow. `by_row` then ends with each kind's default.
    """

    kinds: Ints  # for each row
    prior: Floats  # for each row, summing to one
    by_row: Shifts  # from the kind's default, or for a default from zero
    by_question: Lines  # the rows that differ from their default, and their chances
    defaults: Lines  # for each question, the kinds whose default is not zero
    vagueness: Floats  # for each question
    firmness: Floats  # for each character
    signatures: Ints  # for each character
    coverage: Coverage
    gates: Ints  # as in `Facts`
    premises: Ints  # for each question, its place in `settles`, or -1
    settles: Bytes  # premises × (no, yes) × a bit for each question that this answer settles

    @property
    def strangers(self) -> int:
        return len(self.kinds) - len(self.signatures)
