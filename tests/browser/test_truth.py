"""Drawing the true distribution, and what the page claims while it is known."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.playground import VIEW


def phi(z):
    return math.erfc(-z / math.sqrt(2)) / 2


def blob(code, x):
    return {"class": code, "centre": [x, 5], "spreads": [1, 1], "angle": 0}


TWO_APART = {
    "data": {"generator": "drawn", "blobs": [blob(0, 3), blob(1, 5)], "priors": [1, 1]},
    "model": {"name": "LinearDiscriminantAnalysis"},
    "view": VIEW,
}


def test_blobs_are_moved_stretched_turned_added_and_removed(lab):
    lab.press("Draw a distribution")
    lab.set(TWO_APART)
    assert lab.results()["bestPossible"] == pytest.approx(phi(1), abs=5e-4)
    expect(lab.page.locator("#best-score")).to_contain_text("84.1%")

    lab.drag((5, 5), (7, 5))
    assert lab.results()["bestPossible"] == pytest.approx(phi(2), abs=2e-3)
    assert lab.predict([[4.5, 5], [5.5, 5]]) == ["A", "B"]

    lab.drag((9, 5), (9, 7))
    turned = lab.scene()["data"]["blobs"][1]
    assert_allclose(turned["spreads"], [math.sqrt(2), 1], atol=0.02)
    assert turned["angle"] == pytest.approx(45, abs=1)
    lab.page.get_by_label("Move blob 1, of class A", exact=True).press("ArrowUp")
    assert lab.scene()["data"]["blobs"][0]["centre"][1] > 5.1

    lab.press("Add a class")
    lab.click(1, 9)
    lab.type("Prior of C, as a number", "50")
    assert_allclose(lab.scene()["data"]["priors"], [0.25, 0.25, 0.5], atol=1e-3)
    assert lab.predict([[1, 9]]) == ["C"]
    lab.page.get_by_label("Remove blob 3").click()
    lab.page.get_by_label("Remove blob 2").click()
    expect(lab.status.get_by_role("alert")).to_contain_text("needs two classes")
    assert len(lab.scene()["data"]["blobs"]) == 2


def test_a_sketched_curve_and_its_noise_are_what_is_sampled(lab):
    lab.press("Regress")
    lab.press("Draw a distribution")
    lab.set(lab.scene() | {"view": VIEW})
    lab.drag((0.3, 0.3), (9.7, 9.7))
    lab.press("Its noise")
    lab.drag((0.3, 0.7), (9.55, 9.95))
    curve = lab.scene()["data"]["curve"]
    assert_allclose(curve["y"], np.linspace(0.5, 9.5, 61), atol=0.17)
    assert np.median(curve["noise"]) == pytest.approx(0.2, abs=0.07)
    assert_allclose(lab.predict([[2], [8]]), [2, 8], atol=0.2)
    noise = np.mean(np.square(curve["noise"]))
    assert lab.results()["bestPossible"] == pytest.approx(1 - noise / (81 / 12 + noise), abs=2e-3)


def test_a_point_drawn_by_hand_ends_the_claim_to_a_truth(lab):
    lab.set(TWO_APART)
    lab.click(9, 9)
    assert lab.results()["bestPossible"] is None
    expect(lab.page.locator("#best-score")).to_have_count(0)
    lab.press("Remove my edits")
    assert lab.results()["bestPossible"] == pytest.approx(phi(1), abs=5e-4)
