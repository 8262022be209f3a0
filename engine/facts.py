"""What a source says about its characters, before any modelling."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats, Ints, Sparse


@dataclass(frozen=True)
class Facts:
    """A cell is its entry in `shares`, where NaN means unknown.

    A cell with no entry is no if the character was judged against a checklist that covers the
    question, and unknown otherwise.
    """

    shares: Sparse  # characters × questions
    judged: Bools  # characters × checklists
    covers: Bools  # checklists × questions
    popularity: Floats  # for each character, on any scale
    sections: Ints  # for each character, the look-alikes it was filed with, or -1
    signatures: Ints  # for each character, its signature question, or -1
    looseness: Floats  # for each question, how readily a no leans toward the look-alikes' yes
    vagueness: Floats  # for each question, how often players cannot answer it
    gates: Ints  # for each question, 2 × the question it presupposes + 1 if that must be yes, or -1
    firmness: Floats  # for each character, how many votes its row is worth

    def dense(self, rows: Ints, columns: Ints) -> Floats:
        """A block of cells, with NaN for the unknown ones."""
        known = self.judged[rows].astype(np.float32) @ self.covers[:, columns].astype(np.float32)
        block = np.where(known > 0, np.float32(0), np.float32("nan"))
        entries = self.shares[rows]
        place = np.full(self.covers.shape[1], -1)
        place[columns] = np.arange(len(columns))
        across, down = place[entries.indices], np.arange(len(rows)).repeat(np.diff(entries.indptr))
        block[down[across >= 0], across[across >= 0]] = entries.data[across >= 0]
        return block
