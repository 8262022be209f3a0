import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.answers import Answer, answer_entropy, likelihoods, pool
from engine.belief import Belief
from engine.entropy import entropy
from engine.evidence import credibility, is_candid, resemblance
from engine.knowledge import Scope, Tally
from engine.letters import Predictor
from engine.oracle import Oracle, candidates
from engine.shifts import Patches
from engine.steps import Answered
from tests.support.tables import random_cells, reasoner_of

CELLS = random_cells(60, 30)
answers = st.lists(st.builds(Answered, st.integers(0, 29), st.sampled_from([a.value for a in Answer])), max_size=40)


def dense(matrix):
    return np.array([matrix.row(row) for row in range(matrix.rows)])


def learned(seed):
    """An engine with revised cells, an added row and an added question."""
    reasoner, dice = reasoner_of(CELLS), np.random.default_rng(seed)
    knowledge = reasoner.knowledge
    knowledge.matrix.column(3)  # so that a cached column has to follow
    knowledge.add_question(99)
    for character in dice.integers(60, size=12).tolist():
        tallies = {q: Tally(2.0 * dice.integers(2), 2.0) for q in [99, *dice.integers(30, size=6).tolist()]}
        knowledge.learn(knowledge.row(character), tallies, 1.0)
    knowledge.matrix.move(row := knowledge.add_character(500), 0)
    knowledge.learn(row, {3: Tally(1, 1)}, 0.0, resemblance(reasoner, [Answered(3, 1.0)])[1])
    return reasoner


@given(st.integers(0, 1000))
def test_rows_columns_and_averages_agree_after_learning(seed):
    matrix = learned(seed).knowledge.matrix
    cells, weights = dense(matrix), np.random.default_rng(seed).dirichlet(np.ones(matrix.rows)).astype(np.float32)
    assert (
        pytest.approx(cells, abs=1e-5) == np.array([matrix.column(c)[: matrix.rows] for c in range(matrix.columns)]).T
    )
    chances, noise = matrix.average(np.arange(matrix.rows), weights)
    assert chances == pytest.approx(weights @ cells, abs=1e-4)
    assert noise == pytest.approx(weights @ answer_entropy(cells), abs=2e-3)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 30)), max_size=30), st.lists(st.integers(0, 5), max_size=9))
def test_any_lines_sum_rightly_however_often_they_were_replaced(replacements, lines):
    patches, cells, dice = Patches.blank(6, 0), np.zeros((6, 30), np.float32), np.random.default_rng(0)
    for line, length in replacements:
        columns, cells[line] = dice.permutation(30)[:length], 0
        cells[line, columns] = dice.random(length)
        patches.replace(line, columns, np.zeros(length, np.float32), cells[line, columns])
    (chances, noises), weights = np.zeros((2, 30), np.float32), dice.random(len(lines), np.float32)
    patches.add_to(chances, noises, np.array(lines, int), weights)
    assert chances == pytest.approx(weights @ cells[lines], abs=1e-5)
    assert noises == pytest.approx(weights @ answer_entropy(cells[lines]), abs=1e-5)


@given(answers)
def test_the_belief_is_bayes_rule_and_rules_nobody_out(steps):
    reasoner = reasoner_of(CELLS)
    cells, expected = dense(reasoner.knowledge.matrix), reasoner.knowledge.model.prior.astype(float)
    for question, answer in steps:
        if_no, if_yes = likelihoods(answer)
        expected = expected * (if_no + (if_yes - if_no) * cells[:, question])
    belief = reasoner.belief(Scope(), tuple(steps))
    assert [belief.chance(row) for row in range(61)] == pytest.approx(expected / expected.sum(), rel=1e-3)
    assert belief.weights[:61].all()


@given(st.integers(0, 1000))
def test_a_sample_keeps_heavy_rows_and_stands_in_for_the_rest(seed):
    dice = np.random.default_rng(seed)
    weights = (dice.pareto(1.0, 6400) * (dice.random(6400) < 0.7)).astype(np.float32)
    shares, values = weights / weights.sum(), dice.random(6400)
    rows, sampled = Belief(weights, 0).sample(320)
    assert set(np.flatnonzero(shares > 1.01 / 320)) <= set(rows)
    assert not sampled[weights[rows] == 0].any()
    assert sampled @ values[rows] == pytest.approx(shares @ values, abs=0.06)


def test_cached_columns_follow_a_row_to_another_kind():
    knowledge = reasoner_of(random_cells(1400, 12, density=0.5)).knowledge
    matrix, row = knowledge.matrix, knowledge.add_character(5000)
    before = [matrix.column(column)[row] for column in range(12)]
    matrix.move(row, 1)
    assert before != [matrix.column(column)[row] for column in range(12)] == list(matrix.row(row))


def test_taking_votes_back_restores_a_row_exactly():
    knowledge = reasoner_of(CELLS).knowledge
    before = dense(knowledge.matrix)
    knowledge.learn(5, {2: Tally(4, 4), 7: Tally(0, 4)}, 3.0)
    assert knowledge.matrix.row(5)[2] > 0.7 > 0.3 > knowledge.matrix.row(5)[7]
    knowledge.learn(5, {}, 0.0)
    assert (dense(knowledge.matrix) == before).all()


def test_a_question_that_players_dispute_or_shrug_at_is_worth_less():
    knowledge = reasoner_of(CELLS).knowledge
    before = knowledge.trust.worth.copy()
    for character in range(20):
        agreeing, disputing = (Tally(float(CELLS[character, q] ^ bool(q)), 1) for q in (0, 1))
        knowledge.learn(knowledge.row(character), {0: agreeing, 1: disputing}, 0.0)
    knowledge.trust.note_shrugs(2, 30, 40)
    agreed, disputed, shrugged_at, untouched = knowledge.trust.worth[:4]
    assert agreed > untouched > shrugged_at > disputed
    for character in range(20):
        knowledge.learn(knowledge.row(character), {}, 0.0)
    knowledge.trust.note_shrugs(2, 0, 0)
    assert (knowledge.trust.worth == before).all()


def test_what_is_outside_the_scope_has_no_weight_and_is_never_asked():
    knowledge = learned(0).knowledge
    assert knowledge.prior(Scope())[knowledge.row(500)] == knowledge.askable(Scope())[30] == 0
    assert knowledge.prior(Scope((500,)))[knowledge.row(500)] > 0 < knowledge.askable(Scope((), (99,)))[30]


def test_look_alikes_fill_an_unknown_cell_and_lift_a_lone_no():
    birds, fish = [[1, 1, 1, 0, 0, 0]] * 8, [[0, 0, 0, 1, 1, 1]] * 8
    knowledge = reasoner_of([[1, 1, np.nan, 0, 0, 0], [1, 1, 0, 0, 0, 0], *birds, *fish]).knowledge
    unknown, lone, plain = (knowledge.matrix.row(knowledge.row(character))[2] for character in (0, 1, 17))
    assert unknown > 0.5 > lone > 0.15 > plain


def test_answers_about_someone_else_earn_no_weight():
    knowledge, honest = reasoner_of(CELLS).knowledge, [Answered(q, float(CELLS[0, q])) for q in range(30)]
    assert credibility(knowledge, knowledge.row(0), honest) > 0.99
    assert np.median([credibility(knowledge, knowledge.row(other), honest) for other in range(1, 60)]) < 0.05
    assert is_candid(knowledge, knowledge.row(0), honest)
    assert not is_candid(knowledge, knowledge.row(0), [Answered(q, 0.5) for q in range(30)])


def test_the_oracle_is_only_as_firm_as_what_is_known():
    knowledge = reasoner_of([[1, 0, 0.5, np.nan, 0.7], [0, 1, 0, 0, 0]]).knowledge
    assert [Oracle(knowledge, knowledge.row(0)).answer(q) for q in range(5)] == [1, 0, 0.5, 0.5, 0.75]
    assert candidates(knowledge, Scope(), (Answered(0, 1.0),)).sum() == 1


@pytest.mark.parametrize(
    ("votes", "pooled"),
    [([1], 1), ([0.75], 0.75), ([1] * 50, 1), ([1, 0], 0.5), ([0.5] * 3, 0.5), ([0, 0, 0, 0, 1], 0), ([1, 1, 0], 0.79)],
)
def test_a_split_is_one_graded_answer(votes, pooled):
    assert pool(votes) == pooled


def test_entropy_in_bits():
    assert entropy([[9, 5], [1, 1], [3, 0], [0, 0]]) == pytest.approx([0.940, 1, 0, 0], abs=5e-4)


def test_the_letter_predictor_never_sees_the_rest_of_the_secret():
    others = ["anna", "annie", "hannah", "bob"]
    for position in range(6):
        chances = Predictor([*others, "zqzqzq"]).chances("zqzqzq", position)
        assert chances == pytest.approx(Predictor(others).chances("zqzqzq"[:position] + "a", position))
        assert chances.sum() == pytest.approx(1)
    assert Predictor(others).attempt("zqzqzq", 5)[0] == 1 < Predictor(others).attempt("zqzqzq", 1)[0]
