"""How likely each character is, given a game's steps."""

from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.answers import Answer, likelihoods
from engine.arrays import Floats, Ints
from engine.knowledge import Knowledge, Scope
from engine.matrix import BLOCK
from engine.steps import Answered, Rejected, Step, Steps

# Weights are kept high in float32's range, so that no run of answers rounds one to zero.
_SCALE, _RESCALE_EVERY = 1e18, 8
_FEW_ROWS = 1280
_PIECE = 1 << 15  # updates go a piece at a time, so that their temporaries stay in the CPU's cache
_WEAKEST = 20.0
_CACHE_BYTES = 24 << 20
_ONES = np.ones(BLOCK, np.float32)
_AFTER = np.tri(BLOCK, k=-1, dtype=np.float32)  # a block times this gives the weight after each of its rows


class Belief:
    """A weight for each row, strangers included, on no particular scale."""

    def __init__(self, weights: Floats, strangers: int, former_leader: int | None = None) -> None:
        self.weights, self._strangers, self.former_leader = weights, strangers, former_leader
        self._blocks = weights.reshape(-1, BLOCK)
        self._ends = self._blocks.dot(_ONES).astype(np.float64).cumsum()
        self.total: float = self._ends.item(-1)
        likeliest = int(weights[strangers:].argmax()) + strangers
        self.leader = likeliest if weights.item(likeliest) > 0 else None  # never a stranger

    def chance(self, row: int | None) -> float:
        return 0.0 if row is None else min(self.weights.item(row) / self.total, 1.0)

    def tempered(self, power: float) -> "Belief":
        return Belief(self.weights ** np.float32(power), self._strangers)

    def levelled(self, count: int) -> "Belief":
        """The same, with the top few made equal."""
        return Belief(np.minimum(self.weights, self.weights[self.top(count)[-1]]), self._strangers)

    def top(self, count: int) -> list[int]:
        known = self.weights[self._strangers :]
        rows = np.argpartition(-known, min(count, len(known) - 1))[:count]
        return [int(row) + self._strangers for row in rows[np.argsort(-known[rows], kind="stable")] if known[row] > 0]

    def sample(self, draws: int) -> tuple[Ints, Floats]:
        """Ascending rows, and weights that stand in for the whole belief.

        Systematic sampling: a row heavier than the spacing is always drawn and keeps its own weight.
        """
        if len(self.weights) <= max(draws, _FEW_ROWS):
            rows = self.weights.nonzero()[0]
            return rows, self.weights[rows] / np.float32(self.total)
        spacing = self.total / draws
        points = np.arange(0.5, draws) * spacing
        blocks = self._ends.searchsorted(points)
        # Within its block, a point falls on the first row that leaves no more weight after it than the point does.
        beyond = (self._ends.take(blocks) - points).astype(np.float32)
        rows = (self._blocks.take(blocks, axis=0).dot(_AFTER) <= beyond[:, None]).argmax(axis=1)
        rows += blocks * BLOCK
        weights = self.weights.take(rows)
        kept = weights > 0
        kept[1:] &= rows[1:] != rows[:-1]
        weights = np.maximum(weights[kept], spacing)
        return rows[kept], weights / np.add.reduce(weights)


class _Latest(NamedTuple):
    scope: Scope
    steps: Steps
    belief: Belief


class Reasoner:
    """Derives beliefs from steps."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._latest: OrderedDict[int, _Latest] = OrderedDict()

    def belief(self, scope: Scope, steps: Steps) -> Belief:
        weights = self.knowledge.prior(scope)
        for number, step in enumerate(steps, 1):
            self._update(weights, step, number)
        return Belief(weights, self.knowledge.model.strangers)

    def course(self, scope: Scope, steps: Steps) -> Iterator[Belief]:
        """The belief at the start, and after each step. Each uses up the one before."""
        yield (belief := self.belief(scope, ()))
        for number, step in enumerate(steps, 1):
            self._update(belief.weights, step, number)
            yield Belief(belief.weights, self.knowledge.model.strangers)

    def advance(self, game: int, scope: Scope, steps: Steps) -> Belief:
        """The belief for a game's next turn. It usually costs one update of the last turn's, which it uses up.

        So what other games teach meanwhile reaches this one only through its later answers.
        """
        latest = self._latest.pop(game, None)
        if not steps:
            belief = self.belief(scope, steps)
        else:
            usable = (
                latest
                and latest[:2] == (scope, steps[:-1])
                and len(latest.belief.weights) == len(self.knowledge.matrix.kinds)
            )
            before = latest.belief if latest and usable else self.belief(scope, steps[:-1])
            self._update(before.weights, steps[-1], len(steps))
            belief = Belief(before.weights, self.knowledge.model.strangers, before.leader)
        self._latest[game] = _Latest(scope, steps, belief)
        while len(self._latest) > 1 + _CACHE_BYTES // (belief.weights.nbytes + 4096):
            self._latest.popitem(last=False)
        return belief

    def _update(self, weights: Floats, step: Step, number: int) -> None:
        """A step about something that has since been removed changes nothing."""
        knowledge = self.knowledge
        match step:
            case Answered(question, answer) if answer != Answer.UNKNOWN and question in knowledge.columns:
                if_no, if_yes = likelihoods(answer)
                chances = knowledge.matrix.column(knowledge.columns[question])
                # if_no + (if_yes - if_no) × chance, divided through to save a pass.
                floor = min(if_no / abs(if_yes - if_no), _WEAKEST)
                combine = np.add if if_yes > if_no else np.subtract
                for start in range(0, len(weights), _PIECE):
                    weights[start : start + _PIECE] *= combine(floor, chances[start : start + _PIECE])
            case Rejected(character) if (row := knowledge.row(character)) is not None:
                weights[row] = 0
        if number % _RESCALE_EVERY == 0 and (heaviest := float(weights.max())) > 0:
            weights *= _SCALE / heaviest
