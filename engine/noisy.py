"""A simulated player, for measuring the engine."""

import math
from random import Random

import numpy as np

from engine.answers import Answer
from engine.facts import Facts

# How often the player shrugs, slips and hedges. The engine is told none of this.
SHRUGS, MISSES, INVENTIONS = 0.08, 0.10, 0.03
HEDGES_WHEN_RIGHT, HEDGES_WHEN_WRONG = 0.15, 0.40


class NoisyPlayer:
    """Thinks of one row of the facts, and always gives the same answer to the same question."""

    def __init__(self, facts: Facts, row: int, seed: int) -> None:
        self._shares = facts.dense(np.array([row]), np.arange(facts.shares.shape[1]))[0]
        self._seed = f"{seed} {row}"

    def answer(self, column: int) -> Answer:
        dice = Random(f"{self._seed} {column}")
        share = self._shares.item(column) if column < len(self._shares) else 0.0
        if math.isnan(share) or dice.random() < SHRUGS:
            return Answer.UNKNOWN
        truth = dice.random() < share
        wrong = dice.random() < (MISSES if truth else INVENTIONS)
        hedged = dice.random() < (HEDGES_WHEN_WRONG if wrong else HEDGES_WHEN_RIGHT)
        if truth != wrong:
            return Answer.PROBABLY if hedged else Answer.YES
        return Answer.PROBABLY_NOT if hedged else Answer.NO
