import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.scores import first_largest, log_softmax, log_sum_exp, sigmoid, softmax


@pytest.mark.parametrize("rows", [5, 1000])
@pytest.mark.parametrize("classes", [1, 2, 3, 7])
def test_a_tie_goes_to_the_first_class(rows, classes):
    scores = np.random.default_rng(0).choice([-np.inf, 0, 1], (rows, classes))
    assert_array_equal(first_largest(scores), [row.index(max(row)) for row in scores.tolist()])


def test_a_single_score_of_zero_is_a_tie():
    assert first_largest(np.array([-1.0, 0.0, 1e-300])).tolist() == [0, 0, 1]


@pytest.mark.parametrize("classes", [1, 2, 4])
def test_softmax_follows_its_formula_wherever_the_scores_are_centred(classes):
    scores = np.random.default_rng(0).normal(size=(20, classes))
    totals = np.exp(scores).sum(axis=1, keepdims=True)
    for shift in (0, 5000, -5000):
        assert_allclose(softmax(scores + shift), np.exp(scores) / totals)
        assert_allclose(log_softmax(scores + shift), scores - np.log(totals), atol=1e-9)
        assert_allclose(log_sum_exp(scores + shift), np.log(totals[:, 0]) + shift)


def test_extreme_scores_keep_the_digits_of_the_small_probability():
    assert_allclose(softmax(np.array([100.0, -100.0])), [[np.exp(-100), 1], [1, np.exp(-100)]])
    assert_allclose(log_softmax(np.array([5000.0])), [[-5000, 0]])
    assert_allclose(sigmoid(np.array([-5000, -100, 0, 5000.0])), [0, np.exp(-100), 0.5, 1])


def test_an_impossible_class_gets_no_probability():
    assert_allclose(softmax(np.array([[-np.inf, 0], [0, -np.inf]])), [[0, 1], [1, 0]], atol=1e-300)
    assert_allclose(softmax(np.array([[-np.inf, 0, 0]])), [[0, 0.5, 0.5]])
