"""What each question is worth, under a belief."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from engine.answers import answer_entropy
from engine.arrays import Bytes, Floats
from engine.belief import Belief
from engine.knowledge import Knowledge, Scope
from engine.model import Model
from engine.steps import Answered

DRAWS = 320
# An answer is in doubt once it is this likely to have been wrong.
DOUBT = 0.45
# A question that others wait behind is worth more than its own answer.
UNLOCKING = 1.15
ESTABLISHED, ESTABLISHED_ONCE_ASKED = 0.85, 0.4


@dataclass(frozen=True)
class Outlook:
    """One value for each question."""

    chances: Floats  # of meaning yes
    gains: Floats  # in bits, discounted for "Don't know"
    worth: Floats  # how often it gets an answer; zero where it may not be asked


def outlook(knowledge: Knowledge, belief: Belief, scope: Scope, answers: list[Answered], draws: int = DRAWS) -> Outlook:
    """gain = H(answer | mean chance) − mean H(answer | chance), the mutual information."""
    chances, noise = knowledge.matrix.average(*belief.sample(draws))
    model, worth = knowledge.model, knowledge.askable(scope)
    asked = {knowledge.columns[q]: answer for q, answer in answers if q in knowledge.columns}
    worth[list(asked)] = 0
    if barred := [*_settled(model, asked, chances), *_premature(model, asked, chances)]:
        worth[: len(model.premises)] *= np.unpackbits(~reduce(np.bitwise_or, barred), count=len(model.premises))
    gains = answer_entropy(chances)
    gains -= noise
    gains *= worth
    gains[model.gates // 2] *= UNLOCKING
    return Outlook(chances, gains, worth)


def _settled(model: Model, asked: dict[int, float], chances: Floats) -> Iterator[Bytes]:
    """Bits for the questions that each firm answer implies, unless later answers have put it in doubt."""
    for number, (column, answer) in enumerate(asked.items(), 1):
        trusted = answer in (0.0, 1.0) and (number == len(asked) or abs(chances.item(column) - answer) < DOUBT)
        if trusted and column < len(model.premises) and (premise := model.premises.item(column)) >= 0:
            yield model.settles[premise, int(answer)]


def _premature(model: Model, asked: dict[int, float], chances: Floats) -> Iterator[Bytes]:
    """Bits for the questions that presuppose something not yet established, as a birth year does."""
    if len(model.gates):
        columns, wanted = np.divmod(model.gates, 2)
        needed = [ESTABLISHED_ONCE_ASKED if column in asked else ESTABLISHED for column in columns.tolist()]
        yield np.bitwise_or.reduce(model.gated[np.abs(chances[columns] + wanted - 1) < needed])
