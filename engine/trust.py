"""What votes say about the questions themselves: how often players can answer each, and agree with the source."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.model import Model

TAUGHT_VAGUENESS = 0.15
VAGUENESS_FIRMNESS = 30.0
# Before any votes, a source of firmness f is taken to be disputed DISPUTES / f of the time, on the
# strength of PATIENCE × f² votes.
DISPUTES, PATIENCE = 0.2, 5.0
# An answer that is wrong with chance e carries about (1 − e)⁴ of a bit, while e is small.
NOISE_POWER = 4
_UNIT = 1024  # sums are whole numbers, so that taking votes back restores them exactly


class Trust:
    def __init__(self, model: Model) -> None:
        self._vagueness = model.vagueness
        self._answered = 1 - model.vagueness
        self.worth: Floats = self._answered.copy()  # for each question, the share of its gain that it delivers
        firmness = float(model.firmness.mean()) if len(model.firmness) else 1.0
        self._expected, self._patience = DISPUTES / firmness, PATIENCE * firmness**2 * _UNIT
        self._sums = np.zeros((2, len(self.worth)), np.int64)  # of disputes, and of votes
        self._by_row: dict[int, tuple[Ints, Ints]] = {}

    def add_question(self) -> None:
        self._vagueness = np.append(self._vagueness, np.float32(TAUGHT_VAGUENESS))
        self._answered, self.worth = (np.append(old, 1 - self._vagueness[-1]) for old in (self._answered, self.worth))
        self._sums = np.pad(self._sums, ((0, 0), (0, 1)))

    def note_shrugs(self, column: int, unsure: float, total: float) -> None:
        start = self._vagueness[column]
        self._answered[column] = 1 - start - (unsure - start * total) / (VAGUENESS_FIRMNESS + total)
        self._weigh(column)

    def note_votes(self, row: int, columns: Ints, source: Floats, yes: Floats, total: Floats) -> None:
        """Replace a row's part. A cell that the source itself calls split is expected to be disputed."""
        disputes = yes * (1 - source) + (total - yes) * source - 2 * source * (1 - source) * total
        new = (np.array([disputes, total]) * _UNIT).astype(np.int32)
        old_columns, old = self._by_row.get(row, (columns[:0], new[:, :0]))
        self._by_row[row] = columns, new
        self._sums[:, old_columns] -= old
        self._sums[:, columns] += new
        self._weigh(np.concatenate((old_columns, columns)))

    def _weigh(self, columns: Ints | int) -> None:
        disputes, votes = self._sums[:, columns]
        excess = (disputes - self._expected * votes) / (votes + self._patience) / (1 - self._expected)
        self.worth[columns] = self._answered[columns] * np.maximum(1 - excess, 0.5) ** NOISE_POWER
