"""Decision trees: ID3 with windowing (Quinlan 1986) and ID4 (Schlimmer and Fisher 1986).

Trees can be as deep as there are examples, so nothing here recurses.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints, spans
from engine.entropy import entropy

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Weights = NDArray[np.float64]

FIRST_WINDOW, LARGEST_WINDOW = 1000, 16_000
# A review costs as much as all that a node has counted, so only small sets get one after every example.
EXACT_ID4_EXAMPLES = 200
MOST_PASSES = 40
_TIE = 1e-9


@dataclass(frozen=True)
class Examples:
    values: "csr_array[np.int32]"  # examples × attributes, numbered from 0; zeros are not stored
    labels: Ints  # each example's class
    weights: Weights

    def __len__(self) -> int:
        return len(self.labels)

    def row(self, example: int) -> dict[int, int]:
        entries = slice(*self.values.indptr[example : example + 2])
        return dict(zip(self.values.indices[entries].tolist(), self.values.data[entries].tolist(), strict=True))

    def entries(self, rows: Ints) -> tuple[Ints, Ints, Ints]:
        """For each stored value of these rows: the row's place among them, the attribute and the value."""
        starts = self.values.indptr[rows]
        lengths = self.values.indptr[rows + 1] - starts
        places = spans(starts, lengths)
        return np.arange(len(rows)).repeat(lengths), self.values.indices[places], self.values.data[places]

    def split(self, rows: Ints, attribute: int) -> dict[int, Ints]:
        places, attributes, values = self.entries(rows)
        held = np.zeros(len(rows), np.int32)
        held[places[attributes == attribute]] = values[attributes == attribute]
        return {value: rows[held == value] for value in np.unique(held).tolist()}


@dataclass(slots=True)
class Node:
    label: int  # the heaviest class that reached it
    weight: float = 0.0
    test: int | None = None  # an attribute; None at a leaf
    branches: dict[int, "Node"] = field(default_factory=dict)

    def walk(self, answer: Callable[[int], int | None], most_tests: int | None = None) -> tuple[int, int]:
        """The class reached and the number of tests made. An answer of None takes the heaviest branch."""
        node, tests = self, 0
        while node.test is not None and node.branches and tests != most_tests:
            value, tests = answer(node.test), tests + 1
            if value is None:
                node = max(node.branches.values(), key=lambda branch: branch.weight)
            elif value in node.branches:
                node = node.branches[value]
            else:
                break
        return node.label, tests


class Measures(NamedTuple):
    label: int
    weight: float
    entropy: float
    attributes: Ints  # those that split the examples
    gains: Weights

    def best(self, current: int | None = None) -> int | None:
        """The test with the highest gain. Ties go to the current one, then to the first."""
        tied = self.attributes[self.gains >= self.gains.max(initial=0) - _TIE].tolist()
        return current if current in tied else next(iter(tied), None)


def measure(examples: Examples, rows: Ints, weights: Weights) -> Measures:
    """Gain is mutual information, so it is also H(value) − H(value | class), which stays sparse."""
    labels, class_of, sizes = np.unique(examples.labels[rows], return_inverse=True, return_counts=True)
    classes, total = np.bincount(class_of, weights).astype(np.float64), float(weights.sum())
    summary = int(labels[classes.argmax()]), total, float(entropy(classes))
    if len(labels) == 1:
        return Measures(*summary, labels[:0], classes[:0])
    places, stored, values = examples.entries(rows)
    attributes, attribute_of = np.unique(stored, return_inverse=True)
    spread = entropy(_value_counts(attribute_of, values, weights[places], np.full(len(attributes), total)))
    gains = spread.copy()
    # A class with one example has one value for each attribute, and so no entropy.
    if (mixed := sizes[class_of[places]] > 1).any():
        pairs, pair_of = np.unique(attribute_of[mixed] * len(labels) + class_of[places[mixed]], return_inverse=True)
        totals = classes[pairs % len(labels)]
        within = entropy(_value_counts(pair_of, values[mixed], weights[places[mixed]], totals))
        gains -= np.bincount(pairs // len(labels), within * totals / total, len(attributes))
    splits = spread > _TIE
    return Measures(*summary, attributes[splits], np.maximum(gains[splits], 0))


def _value_counts(groups: Ints, values: Ints, weights: Weights, totals: Weights) -> Weights:
    """Groups × values. The value 0 has whatever weight the stored ones leave."""
    width = int(values.max(initial=0)) + 1
    counts = np.bincount(groups * width + values, weights, len(totals) * width).astype(np.float64).reshape(-1, width)
    counts[:, 0] = totals - counts.sum(axis=1)
    return counts


def id3(examples: Examples, depth: int | None = None, rows: Ints | None = None) -> Node:
    """Split on the highest gain, with a branch for each value, until a node has one class or nothing splits it."""
    root = Node(0)
    pending = [(root, np.arange(len(examples)) if rows is None else rows, 0)]
    while pending:
        node, rows, level = pending.pop()
        found = measure(examples, rows, examples.weights[rows])
        node.label, node.weight = found.label, found.weight
        node.test = None if level == depth else found.best()
        if node.test is not None:
            for value, part in examples.split(rows, node.test).items():
                node.branches[value] = Node(0)
                pending.append((node.branches[value], part, level + 1))
    return root


def windowed_id3(examples: Examples, depth: int | None = None, seed: int = 0) -> Node:
    """Grow a tree from a sample, add examples that it gets wrong, and repeat until it gets no other wrong.

    With noise, or a class for each example, the window would grow to hold them all; then all are used at once.
    """
    random = np.random.default_rng(seed)
    window = random.permutation(len(examples))[:FIRST_WINDOW]
    while 2 * len(np.unique(examples.labels)) <= len(window) <= min(len(examples) // 2, LARGEST_WINDOW):
        tree = id3(examples, rows=window)
        if not len(exceptions := np.setdiff1d(mistakes(examples, tree), window)):
            return tree
        window = np.append(window, random.permutation(exceptions)[: len(window)])
    return id3(examples, depth)


class Visit(NamedTuple):
    node: Node
    depth: int
    value: int | None  # of the parent's test; None at the root
    rows: Ints  # the examples that reach the node
    stopped: Ints  # those that no branch takes further


def visits(examples: Examples, tree: Node, depth: int | None = None) -> Iterator[Visit]:
    """Each node that some example reaches, parents first."""
    pending: list[tuple[Node, int, int | None, Ints]] = [(tree, 0, None, np.arange(len(examples)))]
    while pending:
        node, level, value, rows = pending.pop()
        parts = {-1: rows} if node.test is None or level == depth else examples.split(rows, node.test)
        stopped = [part for key, part in parts.items() if key not in node.branches]
        yield Visit(node, level, value, rows, np.concatenate([rows[:0], *stopped]))
        pending += [(node.branches[key], level + 1, key, parts[key]) for key in reversed(parts) if key in node.branches]


def mistakes(examples: Examples, tree: Node) -> Ints:
    return np.concatenate([v.stopped[examples.labels[v.stopped] != v.node.label] for v in visits(examples, tree)])


@dataclass(slots=True)
class _Learner(Node):
    """An ID4 node. It counts each distinct example, whose sums are the counts by attribute, value and class."""

    counts: Counter[int] = field(default_factory=Counter)
    reviewed: int = 0  # how many distinct examples it had when its test was last chosen


class ID4:
    """Learns from one example at a time. When a node's best test changes, all that was learned below it is lost."""

    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        self._exact = len(examples) <= EXACT_ID4_EXAMPLES
        self.tree: Node = _Learner(0)
        self.changes = 0

    def learn(self, example: int) -> None:
        row, node = self._examples.row(example), self.tree
        label, weight = self._examples.labels.item(example), self._examples.weights.item(example)
        while isinstance(node, _Learner):
            # A repeat means that the node has seen each of its examples once, so its counts are unbiased.
            if example in node.counts and len(node.counts) > node.reviewed:
                self._review(node)
            node.counts[example] += 1
            node.weight += weight
            if len(node.counts) == 1:
                node.label, node.reviewed = label, 1
            elif self._exact or len(node.counts) >= 2 * node.reviewed:
                self._review(node)
            if node.test is None:
                return
            if (value := row.get(node.test, 0)) not in node.branches:
                node.branches[value] = _Learner(label)
            node = node.branches[value]

    def _review(self, node: _Learner) -> None:
        rows, counts = np.array(list(node.counts)), np.array(list(node.counts.values()))
        found = measure(self._examples, rows, self._examples.weights[rows] * counts)
        node.label, node.reviewed = found.label, len(rows)
        if (best := found.best(node.test)) != node.test:
            node.test, node.branches = best, {}
            self.changes += 1


def id4(examples: Examples, passes: int = MOST_PASSES, seed: int = 0) -> Node:
    """Feed the examples in one shuffled order, again and again, until the tree fits them or stops changing."""
    learner, order = ID4(examples), np.random.default_rng(seed).permutation(len(examples)).tolist()
    for _ in range(passes):
        changes = learner.changes
        for example in order:
            learner.learn(example)
        settled = learner.changes == changes and len(examples) > EXACT_ID4_EXAMPLES
        if settled or not len(mistakes(examples, learner.tree)):
            break
    return learner.tree
