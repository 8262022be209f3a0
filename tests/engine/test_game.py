from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.answers import Answer
from engine.game import Ask, GiveUp, Guess, Rules, next_move, undo
from engine.knowledge import Scope
from engine.steps import Answered, Rejected
from tests.support.tables import drive, random_cells, reasoner_of

CELLS = random_cells(300, 80)
REASONER = reasoner_of(CELLS)


def asked(moves):
    return [move.question for move in moves if isinstance(move, Ask)]


def guessed(moves):
    return [move.character for move in moves if isinstance(move, Guess)]


@pytest.mark.parametrize("secret", range(0, 300, 37))
def test_true_answers_win_at_a_confident_first_guess(secret):
    moves = drive(REASONER, CELLS[secret].__getitem__, secret)
    assert guessed(moves) == [secret]
    assert moves[-1].confidence >= 0.85
    assert len(asked(moves)) <= 15


@pytest.mark.parametrize("slip", range(6))
def test_a_wrong_answer_is_survivable(slip):
    wrong = asked(drive(REASONER, CELLS[7].__getitem__, 7))[slip]
    assert guessed(drive(REASONER, lambda q: CELLS[7, q] ^ (q == wrong), 7))[-1] == 7


@given(st.integers(0, 40), st.integers(0, 30), st.integers(0, 10**6), st.integers(1, 45))
def test_any_game_on_any_table_ends_without_repeating_itself(rows, columns, seed, limit):
    dice = Random(seed)
    cells = np.random.default_rng(seed).choice([0, 0, 1, 0.5, np.nan], (rows, columns))
    moves = drive(reasoner_of(cells), lambda _: dice.choice(list(Answer)), seed=seed, rules=Rules(limit, curious=True))
    assert isinstance(moves[-1], GiveUp)
    assert len(set(asked(moves))) == len(asked(moves)) <= limit
    assert len(set(guessed(moves))) == len(guessed(moves)) == min(3, rows)
    assert not set(guessed(moves)) & set(moves[-1].candidates)
    assert all(0 <= move.confidence <= 1 for move in moves[:-1])


def test_with_nothing_but_dont_know_it_guesses_the_most_popular_by_question_25():
    moves = drive(reasoner_of(CELLS, popularity=np.arange(1, 301)), lambda _: Answer.UNKNOWN)
    assert moves[25] == Guess(299, pytest.approx(moves[0].confidence))
    assert guessed(moves) == [299, 298, 297]


def test_identical_twins_are_both_tried():
    cells = np.vstack([CELLS[:20], CELLS[:1]])
    assert set(guessed(drive(reasoner_of(cells), cells[0].__getitem__))[:2]) == {0, 20}


def test_a_stranger_is_not_guessed_with_confidence():
    strangers = random_cells(20, 80, seed=5)
    firsts = [next(m for m in drive(REASONER, row.__getitem__) if isinstance(m, Guess)) for row in strangers]
    assert sum(guess.confidence >= 0.9 for guess in firsts) <= 8


def test_openings_vary_and_a_seed_repeats():
    openings = [next_move(REASONER, Scope(), (), seed, Rules()).question for seed in range(12)]
    assert len(set(openings)) >= 3
    assert openings == [next_move(reasoner_of(CELLS), Scope(), (), seed, Rules()).question for seed in range(12)]


def test_undo_brings_back_each_prompt_in_turn():
    moves = drive(REASONER, CELLS[3].__getitem__)[:-1]
    steps = tuple(
        Answered(m.question, float(CELLS[3, m.question])) if isinstance(m, Ask) else Rejected(m.character)
        for m in moves
    )
    for move in reversed(moves):
        steps, again = undo(REASONER, Scope(), steps)
        assert (asked([again]), guessed([again])) == (asked([move]), guessed([move]))


REAL, FICTIONAL = 0, 1
OPPOSITES = random_cells(200, 40, seed=2, density=0.1)
OPPOSITES[:, REAL] = np.arange(200) % 2
OPPOSITES[:, FICTIONAL] = ~OPPOSITES[:, REAL]


@pytest.mark.parametrize("secret", range(10))
def test_it_does_not_ask_what_a_firm_answer_implies(secret):
    moves = drive(reasoner_of(OPPOSITES), OPPOSITES[secret].__getitem__, secret, seed=secret)
    assert len({REAL, FICTIONAL} & set(asked(moves))) == 1


def test_it_asks_again_once_later_answers_put_the_first_in_doubt():
    reasoner, doubted = reasoner_of(OPPOSITES), 0
    for secret in range(20):
        first = asked(drive(reasoner, OPPOSITES[secret].__getitem__, secret))[0]
        questions = asked(drive(reasoner, lambda q: OPPOSITES[secret, q] ^ (q == first), secret))  # noqa: B023
        assert questions[1] not in (REAL, FICTIONAL)
        doubted += {REAL, FICTIONAL} <= set(questions)
    assert doubted >= 5
