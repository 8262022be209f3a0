"""What each question is worth, under a belief."""

from dataclasses import dataclass

import numpy as np

from engine.answers import Answer, answer_entropy
from engine.arrays import Bools, Floats, Ints
from engine.belief import Belief
from engine.knowledge import Knowledge, Scope
from engine.model import Model
from engine.steps import Answered

DRAWS = 160
# Below this chance of yes a question cannot be worth asking, which leaves few to score.
FAINT = 0.002
USELESS_GAIN = 0.004
# An answer is in doubt once it is this likely to have been wrong.
DOUBT = 0.3
# How likely a presupposition must be before the questions behind it are asked: if the player has
# not been asked about it, if they said so, and if they were asked and did not say so.
UNASKED, AFFIRMED, UNAFFIRMED = 0.85, 0.3, 0.6


@dataclass(frozen=True)
class Outlook:
    """The questions that may be asked, and each one's gain in bits, discounted for "Don't know"."""

    columns: Ints
    gains: Floats

    def without(self, columns: Ints) -> "Outlook":
        kept = ~np.isin(self.columns, columns)
        return Outlook(self.columns[kept], self.gains[kept])

    def best(self, count: int, share: float = 0.0) -> list[int]:
        """The best few that are of any use and have this share of the best gain."""
        good = (self.gains >= max(share * self.gains.max(initial=0), USELESS_GAIN)).nonzero()[0]
        columns: list[int] = self.columns[good[(-self.gains[good]).argsort(kind="stable")[:count]]].tolist()
        return columns


def outlook(knowledge: Knowledge, belief: Belief, scope: Scope, answers: list[Answered], draws: int = DRAWS) -> Outlook:
    """gain = H(answer | mean chance) − mean H(answer | chance), the mutual information."""
    chances, noise = knowledge.matrix.average(*belief.sample(draws))
    model, worth = knowledge.model, knowledge.askable(scope)
    asked = {knowledge.columns[q]: answer for q, answer in answers if q in knowledge.columns}
    worth[list(asked)] = 0
    columns = (chances[: len(model.vagueness)] > FAINT).nonzero()[0]
    columns = columns[_opened(model, asked, chances).take(model.gated.take(columns))]
    columns = columns[_settled(model, asked, chances).take(columns) == 0]
    if scope.questions:
        columns = np.append(columns, [knowledge.columns[question] for question in scope.questions])
    columns = columns[worth.take(columns) > 0]
    return Outlook(columns, (answer_entropy(chances[columns]) - noise[columns]) * worth.take(columns))


def _settled(model: Model, asked: dict[int, float], chances: Floats) -> Ints:
    """One for each question that a firm answer implies, unless later answers have put that in doubt."""
    size, bits = len(model.premises), np.zeros(model.settles.shape[-1], np.uint8)
    for number, (column, answer) in enumerate(asked.items(), 1):
        trusted = answer in (0.0, 1.0) and (number == len(asked) or abs(chances.item(column) - answer) < DOUBT)
        if trusted and column < size and (premise := model.premises.item(column)) >= 0:
            bits |= model.settles[premise, int(answer)]
    return np.unpackbits(bits)


def _opened(model: Model, asked: dict[int, float], chances: Floats) -> Bools:
    """For each gate, whether what it presupposes is established; and last, true for having no gate."""
    said = np.full(len(chances), np.nan, np.float32)
    said[list(asked)] = list(asked.values())
    opened, columns, flip = np.ones(len(model.gates) + 1, bool), model.gates >> 1, (model.gates & 1) - 1
    agreement = np.abs(said.take(columns) + flip)
    needed = np.where(agreement > Answer.UNKNOWN, AFFIRMED, np.where(np.isnan(agreement), UNASKED, UNAFFIRMED))
    opened[:-1] = np.abs(chances[columns] + flip) >= needed
    return opened
