from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import entropy

from engine.trees import EXACT_ID4_EXAMPLES, ID4, Examples, id3, id4, measure, mistakes, visits, windowed_id3
from tests.sources.samples import WEATHER


def examples(values, labels, weights=None):
    weights = np.ones(len(labels)) if weights is None else np.array(weights, float)
    return Examples(csr_array(np.array(values, np.int32)), np.array(labels), weights)


def at_root(data):
    return measure(data, np.arange(len(data)), data.weights)


*_attributes, _play = (np.unique(column, return_inverse=True)[1] for column in np.array(WEATHER[1:]).T)
weather = examples(np.column_stack(_attributes), _play)


def test_quinlan_s_figures():
    found, tree = at_root(weather), id3(weather)
    assert round(found.entropy, 3) == 0.940
    assert found.gains.round(3).tolist() == [0.247, 0.029, 0.152, 0.048]
    assert (tree.test, len(tree.branches), len(mistakes(weather, tree))) == (0, 3, 0)


@pytest.mark.parametrize("seed", range(5))
def test_id4_learns_the_weather_in_any_order(seed):
    tree = id4(weather, seed=seed)
    assert [tree.walk(lambda a, row=row: weather.row(row).get(a, 0))[0] for row in range(14)] == _play.tolist()


def test_id4_drops_a_subtree_when_its_test_changes():
    learner = ID4(examples([[0, 0], [1, 1], [1, 0], [0, 1]], [0, 1, 0, 1]))
    learner.learn(0)
    learner.learn(1)
    assert (learner.tree.test, list(learner.tree.branches)) == (0, [1])
    learner.learn(2)
    assert (learner.tree.test, list(learner.tree.branches)) == (1, [0])


def test_id4_tells_many_characters_apart():
    rows = list(product([0, 1], repeat=8))
    data = examples(rows, range(len(rows)), np.arange(len(rows)) + 1)
    assert len(data) > EXACT_ID4_EXAMPLES
    assert len(mistakes(data, id4(data))) == 0


small = st.integers(0, 2)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(small, small, small, small, st.integers(1, 5)), min_size=1, max_size=20))
def test_gain_is_the_textbook_one_and_id3_fits_all_that_can_be_fitted(rows):
    table = np.array(rows)
    data = examples(table[:, :3], table[:, 3], table[:, 4])

    def spread(part):
        return entropy(np.bincount(part[:, 3], part[:, 4]), base=2) * part[:, 4].sum() / table[:, 4].sum()

    found = at_root(data)
    gains = dict(zip(found.attributes.tolist(), found.gains.tolist(), strict=True))
    for attribute, values in enumerate(table[:, :3].T):
        remainder = sum(spread(table[values == value]) for value in set(values))
        assert gains.get(attribute, 0) == pytest.approx(spread(table) - remainder, abs=1e-9)
    for wrong in mistakes(data, id3(data)):
        assert len({row[3] for row in rows if row[:3] == rows[wrong][:3]}) > 1


def test_windowing_fits_a_large_table_from_a_small_part_of_it():
    values = np.random.default_rng(1).integers(0, 3, (20_000, 6))
    data = examples(values, ((values[:, :5] == 0).all(axis=1) | (values[:, 5] == 2)).astype(int))
    tree = windowed_id3(data)
    assert len(mistakes(data, tree)) == 0
    assert tree.weight < len(data) / 4


def test_a_tree_may_be_deeper_than_python_s_stack():
    data = examples(np.eye(1100), range(1100))
    assert max(visit.depth for visit in visits(data, id3(data))) == 1099


def test_a_walk_takes_the_heaviest_branch_for_no_answer_and_stops_at_the_limit():
    tree = id3(examples([[0, 0], [1, 0], [1, 1]], [0, 1, 2], [4, 2, 3]))
    assert tree.walk(lambda _: None) == (2, 2)
    assert tree.walk(lambda _: 1, most_tests=0) == (0, 0)
