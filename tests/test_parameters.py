import re
from dataclasses import field
from typing import Literal

import numpy as np
import pytest

from pyml import parameters as rules
from pyml.parameters import check_parameter, check_parameters, estimator


@pytest.mark.parametrize(
    ("rule", "good", "bad"),
    [
        (rules.Count, [1, np.int32(7)], [0, 2.0, True, "3", None]),
        (rules.Whole, [0], [-1]),
        (rules.Finite, [-1e300, 0], [np.inf, -np.inf, np.nan]),
        (rules.Positive, [1e-300, 3, np.float32(2)], [0, np.inf, np.nan, 1j]),
        (rules.PositiveOrInfinite, [np.inf], [0, np.nan]),
        (rules.NonNegative, [0], [-1e-9, np.inf]),
        (rules.Proportion, [0, 1], [1.01]),
        (rules.Share, [1], [0]),
        (rules.Seed, [None, 0, np.random.default_rng(0), np.random.RandomState(0)], [-1, 0.5]),
        (bool, [True, np.False_], [1, "yes"]),
        (Literal["a", "b"] | None, ["b", np.str_("a"), None], ["c", np.array(["a", "b"])]),
        (list[int], [[1]], [(1,)]),
    ],
)
def test_an_annotation_is_a_rule(rule, good, bad):
    for value in good:
        check_parameter("knob", value, rule)
    for value in bad:
        with pytest.raises(ValueError, match=r"^knob is"):
            check_parameter("knob", value, rule)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (rules.Count | None, "a whole number of at least 1, or None"),
        (rules.Share, "a number above 0 and at most 1"),
        (rules.PositiveOrInfinite, "a number above 0 (np.inf too)"),
        (rules.Finite, "a number that is finite"),
        (Literal["a", "b"], "'a' or 'b'"),
        (bool, "True or False"),
    ],
)
def test_the_message_gives_the_value_and_the_rule(rule, words):
    with pytest.raises(ValueError, match=re.escape(f"knob is 'x' but must be {words}.")):
        check_parameter("knob", "x", rule)


def test_the_constructor_only_stores_and_inherited_rules_are_checked_later():
    @estimator
    class Parent:
        depth: rules.Count = 3

    @estimator
    class Child(Parent):
        rate: rules.Positive = field(default=1.0, kw_only=False)

    model = Child(0.5, depth=0)
    assert vars(model) == {"depth": 0, "rate": 0.5}
    with pytest.raises(ValueError, match="depth is 0"):
        check_parameters(model)
    with pytest.raises(TypeError, match="positional"):
        Child(0.5, 2)
