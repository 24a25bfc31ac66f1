"""Numbers in a view's sentences."""

import pytest

from pyml.lab.views.spelling import spell


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (2015, 4, "2015"),
        (2015, 3, "2,015"),
        (9999.7, 4, "10,000"),
        (-0.012345678, 3, "−0.0123"),
        (-0.0, 4, "0"),
        (3e15, 4, "3e+15"),
    ],
)
def test_a_number_keeps_its_whole_part_and_has_a_true_minus(value, digits, text):
    assert spell(value, digits) == text
