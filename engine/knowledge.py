"""One theme's characters and questions by stable id, with everything learned about them."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.matrix import Matrix
from engine.model import Model
from engine.trust import Trust

# The source's popularity is worth this many games for each of its characters.
GAMES_A_CHARACTER = 2.0
# A taught character starts with this share of the source's popularity, until together they would exceed the second.
TAUGHT_SHARE, ALL_TAUGHT_SHARE = 0.008, 1.5
# What its look-alikes suggest for a taught character is worth this many votes.
TAUGHT_FIRMNESS = 0.7
# No source has judged a taught question, so the first vote on it decides.
NEW_QUESTION_FIRMNESS = 0.1


class Tally(NamedTuple):
    """Weighted votes on one cell: the part that said yes, and the whole."""

    yes: float
    total: float


class Scope(NamedTuple):
    """The taught characters and questions that a game may use."""

    characters: tuple[int, ...] = ()
    questions: tuple[int, ...] = ()


class Knowledge:
    def __init__(self, model: Model, characters: Ints, questions: Ints) -> None:
        self.model, self.matrix = model, Matrix(model)
        self.questions: list[int] = questions.tolist()
        self.columns = {question: column for column, question in enumerate(self.questions)}
        self.trust = Trust(model)
        self.voted: dict[int, Ints] = {}
        self._characters, self._order = characters, np.argsort(characters)
        self._sorted = characters[self._order]
        self._taught: list[int] = []
        self._taught_rows: dict[int, tuple[int, float]] = {}  # the row, and how often it was picked
        self._games = GAMES_A_CHARACTER * max(len(characters), 1)
        self._prior = model.prior * np.float32(self._games)

    def row(self, character: int) -> int | None:
        if taught := self._taught_rows.get(character):
            return taught[0]
        place = self._sorted.searchsorted(character)
        found = place < len(self._sorted) and self._sorted[place] == character
        return int(self._order[place]) + self.model.strangers if found else None

    def character(self, row: int) -> int:
        taught = row - len(self.model.kinds)
        return self._taught[taught] if taught >= 0 else int(self._characters[row - self.model.strangers])

    def signature(self, row: int) -> int | None:
        """The column of a row's signature question."""
        column = self.model.signatures[row - self.model.strangers] if row < len(self.model.kinds) else -1
        return int(column) if column >= 0 else None

    @cached_property
    def signature_columns(self) -> Ints:
        return self.model.signatures[self.model.signatures >= 0]

    def rarity(self, row: int) -> float:
        """The share of games that are about someone more often played than this; zero for a taught row."""
        characters = self._prior[self.model.strangers :]
        return (
            float(characters[characters > self._prior[row]].sum() / characters.sum()) if row < len(self._prior) else 0.0
        )

    def known(self, row: int) -> Bools:
        """For each question, whether a source or a vote speaks of this row; the rest is filled in."""
        known = np.zeros(self.matrix.columns, bool)
        if row < len(self.model.kinds):
            known[: len(self.model.vagueness)] = self.model.coverage.known(row - self.model.strangers)
        known[self.voted.get(row, [])] = True
        return known

    def prior(self, scope: Scope) -> Floats:
        weights = np.zeros(len(self.matrix.kinds), np.float32)
        weights[: len(self._prior)] = self._prior
        if scope.characters:
            share = min(TAUGHT_SHARE, ALL_TAUGHT_SHARE / len(scope.characters))
            rows, picks = zip(*map(self._taught_rows.__getitem__, scope.characters), strict=True)
            weights.put(rows, np.add(picks, max(GAMES_A_CHARACTER, share * self._games)))
        return weights

    def askable(self, scope: Scope) -> Bools:
        """For each question, whether it is a source's, or a taught one in the scope."""
        askable = np.zeros(self.matrix.columns, bool)
        askable[: len(self.model.vagueness)] = True
        for question in scope.questions:
            askable[self.columns[question]] = True
        return askable

    def add_question(self, question: int) -> None:
        if question not in self.columns:
            self.columns[question] = self.matrix.add_column()
            self.questions.append(question)
            self.trust.add_question()

    def add_character(self, character: int) -> int:
        if (row := self.row(character)) is None:
            self._taught_rows[character] = (row := self.matrix.add_row()), 0.0
            self._taught.append(character)
        return row

    def learn(self, row: int, tallies: Mapping[int, Tally], picks: float, suggested: Floats | None = None) -> None:
        """Set all that votes say about a row. A taught row has `suggested` in place of a source."""
        if suggested is None:
            chances, firmness = self.matrix.original(row), self.model.firmness[row - self.model.strangers]
            self._prior[row] = self.model.prior[row] * self._games + picks
        else:
            chances, firmness = suggested.copy(), TAUGHT_FIRMNESS
            self._taught_rows[self.character(row)] = row, picks
        cells = {self.columns[q]: tally for q, tally in tallies.items() if q in self.columns and tally.total}
        columns = self.voted[row] = np.fromiter(cells, np.int32)
        yes, total = np.array(list(cells.values()), np.float32).reshape(-1, 2).T
        sourced = columns < len(self.model.vagueness)
        if suggested is None:
            self.trust.note_votes(row, columns[sourced], chances[columns[sourced]], yes[sourced], total[sourced])
        weight = np.where(sourced, firmness, NEW_QUESTION_FIRMNESS)
        chances[columns] = (weight * chances[columns] + yes) / (weight + total)
        self.matrix.revise(row, chances)
