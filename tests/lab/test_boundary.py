import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.lab.boundary import trace_boundary

HEIGHT, WIDTH = 40, 60
Y, X = np.mgrid[:HEIGHT, :WIDTH] + 0.5


def trace(*scores):
    scores = np.array(scores).reshape(len(scores), -1)
    codes = scores.argmax(axis=0).reshape(HEIGHT, WIDTH)
    return trace_boundary(codes, lambda at, code: scores[code, at])


def length(segments):
    return np.hypot(*(segments[:, 2:] - segments[:, :2]).T).sum()


@pytest.mark.parametrize("seed", range(5))
def test_a_straight_boundary_is_traced_exactly_between_pixels(seed):
    a, b = np.random.default_rng(seed).normal(size=2)
    ends = trace(0 * X, a * (X - 30.2) + b * (Y - 19.7)).reshape(-1, 2)
    assert len(ends) > 60
    assert_allclose(a * (ends[:, 0] - 30.2) + b * (ends[:, 1] - 19.7), 0, atol=1e-4)


def test_a_circle_is_closed_and_has_its_circumference():
    segments = trace(0 * X, 15 - np.hypot(X - 30, Y - 20))
    assert length(segments) == pytest.approx(2 * np.pi * 15, rel=0.005)
    _, uses = np.unique(segments.reshape(-1, 2), axis=0, return_counts=True)
    assert set(uses) == {2}


def test_three_classes_meet_at_one_vertex():
    segments = trace(0 * X, X - 30.3, Y - 20.1)
    vertices, uses = np.unique(segments.reshape(-1, 2), axis=0, return_counts=True)
    assert_allclose(vertices[uses > 2], [[30.3, 20.1]], atol=0.5)


def test_one_class_has_no_boundary():
    assert trace(0 * X + 1, 0 * X).shape == (0, 4)


def test_the_end_of_a_row_does_not_border_the_start_of_the_next():
    segments = trace(0 * X, X - 30.25)
    assert_allclose(segments[:, [0, 2]], 30.25)
