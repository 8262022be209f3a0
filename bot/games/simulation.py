"""Playing a theme against a noisy player who knows only what its sources say."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from bot.games.guessing import Guesser, Inquiry
from bot.sources.catalog import Catalog
from engine.answers import Answer
from engine.game import Ask, Guess
from engine.noisy import NoisyPlayer
from engine.trees import Node

CONFIDENCE_BANDS = (0.0, 0.5, 0.8, 0.9, 0.97)


@dataclass(frozen=True)
class Result:
    secret: int
    questions: int
    guesses: tuple[Guess, ...]

    @property
    def won(self) -> bool:
        return any(guess.character == self.secret for guess in self.guesses)


# Plays one game about a row of the catalog.
Strategy = Callable[[int, NoisyPlayer, int], Result]


def play(guesser: Guesser, secret: int, answer: Callable[[int], float], seed: int) -> tuple[Inquiry, Result]:
    """One whole game. `answer` takes a column."""
    inquiry, guesses = guesser.begin(seed), []
    while not inquiry.ending:
        match inquiry.move:
            case Ask(question):
                inquiry = guesser.answer(inquiry, answer(guesser.theme.knowledge.columns[question]))
            case Guess(character) as guess:
                guesses.append(guess)
                inquiry = guesser.answer(inquiry, character == secret)
    return inquiry, Result(secret, len(inquiry.answers), tuple(guesses))


def bayes(guesser: Guesser, catalog: Catalog) -> Strategy:
    return lambda row, player, seed: play(guesser, catalog.roster.ids.item(row), player.answer, seed)[1]


def by_tree(tree: Node, catalog: Catalog, most_questions: int) -> Strategy:
    """A tree cannot weigh a hedge or recover from a slip, and it has one guess."""

    def walk(row: int, player: NoisyPlayer, seed: int) -> Result:
        def branch(column: int) -> int | None:
            return None if (answer := player.answer(column)) is Answer.UNKNOWN else round(answer)

        reached, questions = tree.walk(branch, most_questions)
        return Result(catalog.roster.ids.item(row), questions, (Guess(catalog.roster.ids.item(reached), 1.0),))

    return walk


def secrets(catalog: Catalog, games: int, seed: int, *, evenly: bool = False) -> list[int]:
    """Rows, picked as often as players pick them."""
    weights = np.ones(len(catalog.roster)) if evenly else catalog.facts.popularity.astype(np.float64)
    rows: list[int] = np.random.default_rng(abs(seed)).choice(len(weights), games, p=weights / weights.sum()).tolist()
    return rows


def run(strategy: Strategy, catalog: Catalog, rows: Iterable[int], seed: int) -> "Summary":
    games = enumerate(rows, seed)
    return Summary([strategy(row, NoisyPlayer(catalog.facts, row, number), number) for number, row in games])


@dataclass(frozen=True)
class Summary:
    results: list[Result]

    @property
    def won(self) -> float:
        return fmean(result.won for result in self.results)

    @property
    def first_guess(self) -> float:
        return fmean(result.won and len(result.guesses) == 1 for result in self.results)

    @property
    def questions(self) -> float:
        return fmean(result.questions for result in self.results)

    def __str__(self) -> str:
        return f"won {self.won:.1%}, first guess {self.first_guess:.1%}, {self.questions:.1f} questions"

    def calibration(self) -> dict[float, list[tuple[float, bool]]]:
        """For each band, by where it starts: the guesses' confidences, and whether they were right."""
        bands: dict[float, list[tuple[float, bool]]] = {start: [] for start in CONFIDENCE_BANDS}
        for result in self.results:
            for guess in result.guesses:
                band = max(start for start in bands if guess.confidence >= start)
                bands[band].append((guess.confidence, guess.character == result.secret))
        return {start: guesses for start, guesses in bands.items() if guesses}

    def confusions(self) -> Counter[tuple[int, int]]:
        """Secrets, with whom they were taken for."""
        return Counter((r.secret, g.character) for r in self.results for g in r.guesses if g.character != r.secret)
