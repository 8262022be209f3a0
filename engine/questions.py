"""What each question is worth, under a belief."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from engine.answers import Answer, answer_entropy
from engine.arrays import Ints
from engine.belief import Belief
from engine.knowledge import Knowledge, Scope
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


class Outlook:
    """Each question's gain in bits, discounted for "Don't know".

    gain = H(answer | mean chance) − mean H(answer | chance), the mutual information.
    """

    def __init__(
        self, knowledge: Knowledge, belief: Belief, scope: Scope, answers: list[Answered], draws: int = DRAWS
    ) -> None:
        self._model, places = knowledge.model, knowledge.columns
        self._chances, noises = knowledge.matrix.average(*belief.sample(draws))
        self._asked = {places[question]: answer for question, answer in answers if question in places}
        live, sourced = knowledge.askable(scope), len(self._model.vagueness)
        live[:sourced] &= self._chances[:sourced] > FAINT
        live.put(list(self._asked), False)
        self.columns = columns = live.nonzero()[0]
        self._gains = answer_entropy(self._chances.take(columns))
        self._gains -= noises.take(columns)
        self._gains *= knowledge.trust.worth.take(columns)

    def rule_out(self, columns: Ints) -> None:
        self._gains[np.isin(self.columns, columns)] = 0

    def ranked(self, share: float = 0.0) -> Iterator[tuple[int, float]]:
        """The sensible questions that are of any use and have this share of the best gain, the best first."""
        gains, least = self._gains.copy(), USELESS_GAIN
        while len(gains) and (gain := gains.item(place := gains.argmax())) >= least:
            if self.is_sensible(column := self.columns.item(place)):
                yield column, gain
                least = max(least, share * gain)
            gains[place] = 0

    def best(self, count: int, share: float = 0.0) -> list[int]:
        return [column for column, _ in islice(self.ranked(share), count)]

    def is_sensible(self, column: int) -> bool:
        """Few questions get as far as this, so it is worked out for one at a time."""
        return column >= len(self._model.gates) or (self._is_open(column) and not self._is_settled(column))

    def _is_open(self, column: int) -> bool:
        """Whether what a question presupposes is established."""
        if (gate := self._model.gates.item(column)) < 0:
            return True
        premise, wanted = divmod(gate, 2)
        if (said := self._asked.get(premise)) is None:
            needed = UNASKED
        else:
            needed = AFFIRMED if abs(said - wanted) < Answer.UNKNOWN else UNAFFIRMED
        return 1 - abs(self._chances.item(premise) - wanted) >= needed

    def _is_settled(self, column: int) -> bool:
        """Whether a firm answer implies this one, and later answers have not put it in doubt."""
        premises, settles, last = self._model.premises, self._model.settles, next(reversed(self._asked), None)
        byte, bit = column // 8, 128 >> column % 8
        for asked, answer in reversed(self._asked.items()):
            if (
                answer in (0.0, 1.0)
                and asked < len(premises)
                and (premise := premises.item(asked)) >= 0
                and settles.item(premise, int(answer), byte) & bit
                and (asked == last or abs(self._chances.item(asked) - answer) < DOUBT)
            ):
                return True
        return False
