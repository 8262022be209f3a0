"""Grouping similar characters, and letting them correct each other's rows."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats, Ints, Sparse
from engine.facts import Facts

# Smoothing costs the square of a kind's size, so big tables get smaller kinds.
LARGEST_KIND, LARGEST_KIND_AT_SCALE, SCALE = 1280, 320, 50_000
SKETCH_WIDTH = 24
RIDGE = 2.0
# However odd a no looks, it never becomes a yes: penguins do not fly.
MOST_LIFT = 0.5


def kinds(facts: Facts, yeses: Sparse) -> Iterator[Ints]:
    """The rows of each kind: a pack's sections as filed, and other rows by similarity."""
    order = np.argsort(facts.sections, kind="stable")
    largest = LARGEST_KIND if len(order) <= SCALE else LARGEST_KIND_AT_SCALE
    for rows in np.split(order, np.flatnonzero(np.diff(facts.sections[order])) + 1):
        if len(rows) > largest:
            projection = np.random.default_rng(0).standard_normal((yeses.shape[1], SKETCH_WIDTH), np.float32)
            yield from _halve(rows, (yeses @ projection)[rows], largest)
        elif len(rows):
            yield rows


def _halve(rows: Ints, sketch: Floats, largest: int) -> Iterator[Ints]:
    """Cut across the direction of greatest spread until each part is small enough."""
    if len(rows) <= largest:
        yield np.sort(rows)
        return
    centred = sketch - sketch.mean(axis=0)
    direction = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -1]
    for half in np.array_split(np.argsort(centred @ direction), 2):
        yield from _halve(rows[half], sketch[half], largest)


def smooth(cells: Floats, rates: Floats, looseness: Floats) -> Floats:
    """Fill a kind's unknown cells, and lift each no that its look-alikes call yes.

    A yes is never lowered: sources omit traits far more often than they invent them.
    """
    known = ~np.isnan(cells)
    usual = (np.nansum(cells, axis=0) + rates) / (known.sum(axis=0, dtype=np.float32) + 1)
    filled: Floats = np.where(known, cells, usual)
    if len(cells) < 3:
        return filled
    mean = filled.mean(axis=0)
    centred = filled - mean
    suggested = np.clip(mean + _influence(centred @ centred.T) @ centred, 0, 1)
    lifted = filled + np.clip(looseness * suggested * (suggested - filled), 0, MOST_LIFT)
    smoothed: Floats = np.where(known, lifted, (suggested + usual) / 2)
    return smoothed


def _influence(gram: Floats) -> Floats:
    """How much each row says about each other one: the mean of two estimates that err differently."""
    scale = np.sqrt(gram.diagonal()) + 1e-6
    near = np.square(np.square(np.maximum(gram / scale / scale[:, None], 0.01)))
    np.fill_diagonal(near, 0)
    # Ridge regression of each row on all the others, in closed form (Steck 2019).
    inverse = np.linalg.inv(gram + (RIDGE * gram.diagonal().mean() + 1e-3) * np.eye(len(gram), dtype=np.float32))
    regressed = -inverse / inverse.diagonal()[:, None]
    np.fill_diagonal(regressed, 0)
    influence: Floats = (near / near.sum(axis=1, keepdims=True) + regressed) / 2
    return influence
