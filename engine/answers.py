"""The five answers, and the noisy channel between what a player means and what they press."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from statistics import fmean

import numpy as np

from engine.arrays import Floats
from engine.entropy import entropy


class Answer(float, Enum):
    """A grade from no to yes. A group's answer may fall between these."""

    NO = 0.0
    PROBABLY_NOT = 0.25
    UNKNOWN = 0.5
    PROBABLY = 0.75
    YES = 1.0


# The chance of each answer, in Answer's order, when the truth is no and when it is yes.
# People miss a yes far more often than they invent one.
_CHANNEL = np.array([[0.775, 0.13, 0.06, 0.015, 0.02], [0.1, 0.045, 0.06, 0.12, 0.675]])
_GRADES = [answer.value for answer in Answer]
_STEPS = 8191
_NOISE = (entropy(np.linspace(_CHANNEL[0], _CHANNEL[1], _STEPS + 1)) - entropy(_CHANNEL[0])).astype(np.float32)


@lru_cache(maxsize=256)
def likelihoods(answer: float) -> tuple[float, float]:
    """The chance of `answer` when the truth is no, and when it is yes."""
    if_no, if_yes = (float(np.exp(np.interp(answer, _GRADES, np.log(row)))) for row in _CHANNEL)
    return if_no, if_yes


def answer_entropy(chance: Floats) -> Floats:
    """H(answer) for each chance that the player means yes, counted from that of a sure no, so that zeros stay zero."""
    return _NOISE.take((chance * _STEPS + 0.5).astype(np.intp), mode="clip")


def pool(votes: Sequence[float]) -> float:
    """One answer for a group. A clear majority is firm, but never firmer than one player's yes."""
    leanings = [vote - Answer.UNKNOWN for vote in votes if vote != Answer.UNKNOWN]
    lean = fmean(leanings) * len(leanings) ** 0.5 if leanings else 0.0
    return round(min(max(Answer.UNKNOWN + lean, 0.0), 1.0), 2)
