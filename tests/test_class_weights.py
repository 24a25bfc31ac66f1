import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.class_weights import weigh_classes

CLASSES, CODES = np.array(["a", "b"]), np.array([0, 0, 0, 1])


def test_balanced_gives_every_class_the_same_total():
    assert_allclose(weigh_classes("balanced", CLASSES, CODES, np.ones(4)), [2 / 3, 2])
    assert_allclose(weigh_classes("balanced", CLASSES, CODES, np.array([1, 1, 1, 3.0])), [1, 1])


def test_a_class_left_out_weighs_one_and_an_absent_class_is_allowed():
    assert_allclose(weigh_classes({"b": 3}, CLASSES, CODES, np.ones(4)), [1, 3])
    assert_allclose(weigh_classes({"a": 2, "b": 3, "c": 4}, CLASSES, CODES, np.ones(4)), [2, 3])


@pytest.mark.parametrize(
    ("given", "words"),
    [({"B": 2}, "names 'B'"), ({"a": -1}, "at least 0"), ({"a": 0, "b": 0}, "zero")],
)
def test_a_bad_dictionary_is_named(given, words):
    with pytest.raises(ValueError, match=words):
        weigh_classes(given, CLASSES, CODES, np.ones(4))
