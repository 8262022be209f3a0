"""A decision tree as indented text or as a Mermaid flowchart. Figures are measured on all the examples."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.sources.examples import Labelled
from bot.voice.play import counted
from engine.trees import Node, measure, visits

RANKED_TESTS = 10


class _Box(NamedTuple):
    depth: int
    edge: str
    title: str
    figures: str


def as_text(data: Labelled, tree: Node, depth: int) -> Iterator[str]:
    for box in _boxes(data, tree, depth):
        yield f"{'    ' * box.depth}{box.edge}{' → ' if box.depth else ''}{box.title}  ({box.figures})"
    root = measure(data.examples, np.arange(len(data.examples)), data.examples.weights)
    if len(ranked := np.argsort(-root.gains, kind="stable")[:RANKED_TESTS]):
        yield "\nGains at the root:"
        yield from (f"  {root.gains[place]:.3f}  {data.attributes[root.attributes[place]]}" for place in ranked)


def as_mermaid(data: Labelled, tree: Node, depth: int) -> Iterator[str]:
    yield "flowchart TD"
    latest: dict[int, int] = {}  # the last box at each depth, which is the parent of those that follow
    for number, box in enumerate(_boxes(data, tree, depth)):
        latest[box.depth] = number
        yield f'    n{number}["{_inert(box.title)}<br>{box.figures}"]'
        if box.depth:
            yield f'    n{latest[box.depth - 1]} -->|"{_inert(box.edge)}"| n{number}'


def _boxes(data: Labelled, tree: Node, depth: int) -> Iterator[_Box]:
    tests: dict[int, int] = {}
    for visit in visits(data.examples, tree, depth):
        found = measure(data.examples, visit.rows, data.examples.weights[visit.rows])
        edge = "" if visit.value is None else data.values[tests[visit.depth - 1]][visit.value]
        figures = f"{counted(len(visit.rows), 'row')}, entropy {found.entropy:.3f}"
        if (test := visit.node.test) is None or visit.depth == depth:
            name = data.classes[found.label]
            yield _Box(visit.depth, edge, f"likeliest: {name}" if found.entropy else name, figures)
        else:
            tests[visit.depth], gain = test, found.gains[found.attributes == test].sum()
            yield _Box(visit.depth, edge, data.attributes[test], f"{figures}, gain {gain:.3f}")


def _inert(text: str) -> str:
    """Mermaid reads quotes, HTML, Markdown and directives in a label, but shows `#35;` as the character 35."""
    return re.sub(r"[^\w ?,']|_", lambda found: f"#{ord(found[0])};", text)
