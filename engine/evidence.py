"""What a set of answers says about one character."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from engine.answers import Answer, likelihoods
from engine.arrays import Floats
from engine.belief import Reasoner
from engine.knowledge import Knowledge, Scope
from engine.questions import DRAWS
from engine.steps import Answered

# The log odds, before looking at the answers, that a player meant the character they name.
GOOD_FAITH = 6.0


def support(chance: float, answer: float) -> float:
    """The log of how much likelier an answer is at this chance of yes than from a tossed coin."""
    if_no, if_yes = likelihoods(answer)
    return math.log(2 * (if_no + (if_yes - if_no) * chance) / (if_no + if_yes))


def log_fit(knowledge: Knowledge, row: int, answers: Iterable[Answered]) -> float:
    chances = knowledge.matrix.row(row)
    return sum(support(chances.item(knowledge.columns[q]), answer) for q, answer in answers if q in knowledge.columns)


def credibility(knowledge: Knowledge, row: int, answers: Iterable[Answered]) -> float:
    """The chance that these answers were given about this character, and not at random."""
    return (1 + math.tanh((GOOD_FAITH + log_fit(knowledge, row, answers)) / 2)) / 2


def is_candid(knowledge: Knowledge, row: int, answers: Sequence[Answered]) -> bool:
    """Whether the answers tell of this character, with no more slips and shrugs than honest play has."""
    chances = knowledge.matrix.row(row)
    cells = [(answer, chances.item(knowledge.columns[q])) for q, answer in answers if q in knowledge.columns]
    slips = sum(abs(answer - chance) > 0.7 for answer, chance in cells)
    shrugs = sum(answer == Answer.UNKNOWN for answer, _ in cells)
    # Most cells are no, so pressing No throughout fits somebody.
    yeses = sum(min(answer, chance) > Answer.UNKNOWN for answer, chance in cells)
    return slips <= min(2, 1 + len(cells) // 20) and 3 * shrugs <= len(cells) and 7 * yeses >= len(cells) > 0


def resemblance(reasoner: Reasoner, answers: Iterable[Answered]) -> tuple[int, Floats]:
    """For a newcomer, the kind it belongs to and the row that its look-alikes suggest.

    Only the sources' own characters count, so no server's lessons shape another's.
    """
    knowledge = reasoner.knowledge
    belief = reasoner.belief(Scope(), tuple(step for step in answers if step.answer != Answer.UNKNOWN))
    if not belief.total:
        return 0, np.zeros(knowledge.matrix.columns, np.float32)
    rows, weights = belief.sample(DRAWS)
    chances = knowledge.matrix.average(rows, weights)[0].clip(0, 1)
    chances[knowledge.signature_columns] = 0
    chances[len(knowledge.model.vagueness) :] = 0
    return int(np.bincount(knowledge.matrix.kinds[rows], weights).argmax()), chances
