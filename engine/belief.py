"""How likely each character is, given a game's steps."""

from collections.abc import Hashable
from functools import cached_property

import numpy as np
from cachetools import LRUCache

from engine.answers import Answer, likelihoods
from engine.arrays import Bools, Floats, Ints
from engine.knowledge import Knowledge, Scope
from engine.matrix import BLOCK
from engine.steps import Answered, Rejected, Step, Steps

# Weights are kept high in float32's range, so that no run of answers rounds one to zero.
_SCALE, _RESCALE_EVERY = 1e18, 8
_WEAKEST = 20.0
_CACHE_BYTES = 24 << 20
_ONES = np.ones(BLOCK, np.float32)


class Belief:
    """A weight for each row, strangers included, on no particular scale."""

    def __init__(self, weights: Floats, strangers: int) -> None:
        self.weights, self._strangers = weights, strangers

    @cached_property
    def _blocks(self) -> Floats:
        return self.weights.reshape(-1, BLOCK) @ _ONES

    @cached_property
    def total(self) -> float:
        return float(self._blocks.sum())

    @cached_property
    def leader(self) -> int | None:
        """The likeliest row that is not a stranger."""
        row = int(self.weights[self._strangers :].argmax()) + self._strangers
        return row if self.weights[row] > 0 else None

    def chance(self, row: int | None) -> float:
        return 0.0 if row is None else min(float(self.weights[row]) / self.total, 1.0)

    def tempered(self, power: float) -> "Belief":
        return Belief(self.weights ** np.float32(power), self._strangers)

    def levelled(self, count: int) -> "Belief":
        """The same, with the top few made equal."""
        return Belief(np.minimum(self.weights, self.weights[self.top(count)[-1]]), self._strangers)

    def top(self, count: int) -> list[int]:
        known = self.weights[self._strangers :]
        rows = np.argpartition(-known, min(count, len(known) - 1))[:count]
        return [int(row) + self._strangers for row in rows[np.argsort(-known[rows], kind="stable")] if known[row] > 0]

    def sample(self, draws: int, offset: float = 0.5) -> tuple[Ints, Floats]:
        """Ascending rows, and weights that stand in for the whole belief.

        Systematic sampling: a row heavier than the spacing is always drawn and keeps its own weight.
        """
        if len(self.weights) <= draws:
            rows = self.weights.nonzero()[0]
            return rows, self.weights[rows] / np.float32(self.total)
        ends = self._blocks.cumsum(dtype=np.float64)
        spacing = ends[-1] / draws
        points = np.arange(offset, draws - 1 + offset + 1e-9) * spacing
        hit = ends.searchsorted(points)
        fresh = _run_starts(hit)
        blocks, nth = hit[fresh], fresh.cumsum() - 1
        inside = self.weights.reshape(-1, BLOCK).take(blocks, axis=0).cumsum(dtype=np.float64)
        # Measure each point back from its block's end, since the blocks between are left out.
        places = inside.searchsorted(inside[BLOCK - 1 :: BLOCK][nth] - (ends[hit] - points))
        rows = blocks[places // BLOCK] * BLOCK + places % BLOCK
        rows = rows[_run_starts(rows)]
        weights = self.weights[rows]
        weights = np.maximum(weights, np.float32(spacing)) * (weights > 0)
        return rows, weights / weights.sum()


def _run_starts(values: Ints) -> Bools:
    fresh = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=fresh[1:])
    return fresh


class Reasoner:
    """Derives beliefs from steps. Recent ones are kept, so that a turn usually costs one update."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self._recent: LRUCache[Hashable, Belief] = LRUCache(_CACHE_BYTES, getsizeof=lambda b: b.weights.nbytes + 4096)
        self._version = knowledge.version

    def belief(self, scope: Scope, steps: Steps) -> Belief:
        if self._version != self.knowledge.version:
            self._recent.clear()
            self._version = self.knowledge.version
        if found := self._recent.get((scope, steps)):
            return found
        if not steps:
            return self._keep(scope, steps, self._replay(scope, steps))
        before = self._recent.get((scope, steps[:-1])) or self._keep(scope, steps[:-1], self._replay(scope, steps[:-1]))
        return self._keep(scope, steps, self._after(before.weights, steps[-1], len(steps)))

    def _keep(self, scope: Scope, steps: Steps, weights: Floats) -> Belief:
        belief = Belief(weights, self.knowledge.model.strangers)
        if weights.nbytes < _CACHE_BYTES // 2:
            self._recent[scope, steps] = belief
        return belief

    def _replay(self, scope: Scope, steps: Steps) -> Floats:
        weights = self.knowledge.prior(scope)
        for number, step in enumerate(steps, 1):
            weights = self._after(weights, step, number)
        return weights

    def _after(self, weights: Floats, step: Step, number: int) -> Floats:
        """New weights. A step about something that has since been removed changes nothing."""
        knowledge = self.knowledge
        match step:
            case Answered(question, answer) if answer != Answer.UNKNOWN and question in knowledge.columns:
                if_no, if_yes = likelihoods(answer)
                chances = knowledge.matrix.column(knowledge.columns[question])
                # if_no + (if_yes - if_no) × chance, divided through to save a pass.
                floor = np.float32(min(if_no / abs(if_yes - if_no), _WEAKEST))
                updated = chances + floor if if_yes > if_no else floor - chances
                updated *= weights
                weights = updated
            case Rejected(character) if (row := knowledge.row(character)) is not None:
                weights = weights.copy()
                weights[row] = 0
        if number % _RESCALE_EVERY == 0 and (heaviest := float(weights.max())) > 0:
            weights = weights * np.float32(_SCALE / heaviest)
        return weights
