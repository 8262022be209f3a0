"""Engines built straight from small arrays, and one driver for games on them."""

import numpy as np
from scipy.sparse import csr_array

from bot.sources.plain import plain_facts
from engine.belief import Reasoner
from engine.compile import compile_model
from engine.game import Ask, Guess, Rules, next_move
from engine.knowledge import Knowledge, Scope
from engine.steps import Answered, Rejected


def facts_of(cells, popularity=None):
    cells = np.asarray(cells, np.float32)
    rows, columns = cells.shape
    weights = np.ones(rows, np.float32) if popularity is None else np.asarray(popularity, np.float32)
    return plain_facts(csr_array(cells), np.ones((rows, 1), bool), np.ones((1, columns), bool), weights)


def reasoner_of(cells, popularity=None):
    """Characters and questions go by their row and column numbers."""
    facts = facts_of(cells, popularity)
    return Reasoner(Knowledge(compile_model(facts), *map(np.arange, facts.shares.shape)))


def random_cells(rows, columns, seed=0, density=0.3):
    return np.random.default_rng(seed).random((rows, columns)) < density


def drive(reasoner, answer, secret=None, seed=0, rules=Rules()):  # noqa: B008
    """Every move of a game, the last being the right guess or the bot giving up."""
    steps, moves = (), []
    while True:
        moves.append(move := next_move(reasoner, Scope(), steps, seed, rules))
        if isinstance(move, Ask):
            steps += (Answered(move.question, float(answer(move.question))),)
        elif isinstance(move, Guess) and move.character != secret:
            steps += (Rejected(move.character),)
        else:
            return moves
