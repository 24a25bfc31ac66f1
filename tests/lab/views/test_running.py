"""How views are asked for, and what their marks send."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pyml.lab.views import Line, Points, running, tex_text
from pyml.lab.views.marks import MOST_ITEMS
from pyml.lab.workbench import Workbench
from tests.lab.scenes import scene
from tests.lab.views.opening import figure_of, reply_of


def test_a_long_view_fills_in_and_a_new_worker_starts_it_again(monkeypatch):
    monkeypatch.setattr(running, "SECONDS_BETWEEN_FIGURES", -1)
    bench, shares = Workbench(), []
    while not (reply := reply_of("learning-curve", scene(), bench, run=1))["done"]:
        shares.append(reply["figure"]["progress"])
    assert shares == [step / 8 for step in range(1, 9)]
    assert reply_of("learning-curve", scene(), Workbench(), run=1)["figure"]["progress"] == 1 / 8


@pytest.mark.parametrize("bins", [10**9, -1, 2.5, "many", None, [3]])
def test_an_option_that_cannot_be_meant_takes_its_default(bins):
    np.testing.assert_equal(
        figure_of("calibration", scene(), bins=bins, unknown=1), figure_of("calibration", scene())
    )


def test_a_view_refuses_a_model_that_it_is_not_for():
    assert "does not apply" in reply_of("rules", scene())["refusal"]


def test_thinned_points_keep_their_rows_and_classes():
    rows = np.arange(50_000)
    sent = Points(rows, 1, rows=rows, classes=np.array(["a", "b"])[rows % 2]).plain()
    assert len(sent["x"]) == len(sent["y"]) == MOST_ITEMS
    assert_array_equal(sent["x"][[0, -1]], [0, 49_999])
    assert_array_equal(sent["rows"], sent["x"])
    assert_array_equal(sent["classes"]["codes"], sent["x"] % 2)


def test_each_row_of_a_matrix_is_a_line_of_its_own():
    sent = Line([0, 1], [[2, 3], [4, 5]]).plain()
    assert_array_equal(sent["y"], [2, 3, np.nan, 4, 5, np.nan])


def test_a_name_cannot_escape_from_a_formula():
    assert tex_text("a_b}$\\") == r"\text{a\_b\}\$\textbackslash{}}"
