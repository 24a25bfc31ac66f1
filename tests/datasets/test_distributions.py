import math

import numpy as np
import pytest

from pyml.datasets import BlurredShapes, GaussianClasses, NoisyCurve

EYE = np.eye(2)
APART = [[0, 0], [2, 0]]


def phi(z):
    return (1 + math.erf(z / math.sqrt(2))) / 2


@pytest.mark.parametrize("d", [1, 2, 7])
def test_unit_gaussians_two_apart_have_risk_phi_of_minus_one(d):
    truth = GaussianClasses([np.zeros(d), 2 * np.eye(d)[0]], [np.eye(d)] * 2, [0.5, 0.5])
    assert truth.bayes_risk() == pytest.approx(0.158655254, abs=1e-9)


def test_unequal_priors_move_the_boundary_towards_the_rare_class():
    cut = 1 + math.log(9) / 2
    risk = GaussianClasses(APART, [EYE] * 2, [0.9, 0.1]).bayes_risk()
    assert risk == pytest.approx(0.9 * phi(-cut) + 0.1 * phi(cut - 2))


@pytest.mark.parametrize(("d", "tolerance"), [(1, 5e-5), (2, 5e-5), (5, 5e-4)])
def test_three_classes_in_a_row_have_four_tails_of_error(d, tolerance):
    truth = GaussianClasses(np.outer([0, 2, 4], np.ones(d) / math.sqrt(d)), [np.eye(d)] * 3)
    assert truth.bayes_risk() == pytest.approx(4 / 3 * phi(-1), abs=tolerance)


def test_concentric_classes_are_parted_by_a_circle():
    squared_radius = 8 / 3 * math.log(4)
    expected = (math.exp(-squared_radius / 2) + 1 - math.exp(-squared_radius / 8)) / 2
    risk = GaussianClasses([[0, 0]] * 2, [EYE, 4 * EYE]).bayes_risk()
    assert risk == pytest.approx(expected, abs=1e-6)


def test_identical_classes_leave_only_the_prior():
    assert GaussianClasses([[1, 1]] * 2, [EYE] * 2, [0.3, 0.7]).bayes_risk() == pytest.approx(0.3)


def test_a_shared_covariance_gives_a_logistic_posterior():
    X = np.random.default_rng(0).normal(size=(30, 2))
    posterior = GaussianClasses(APART, [EYE] * 2, [0.75, 0.25]).posterior(X)
    np.testing.assert_allclose(posterior[:, 1], 1 / (1 + 3 * np.exp(2 - 2 * X[:, 0])))


def test_samples_and_densities_follow_the_given_means_and_covariances():
    rng = np.random.default_rng(0)
    means, roots = rng.normal(size=(2, 3)), rng.normal(size=(2, 3, 3))
    covariances = roots @ roots.transpose(0, 2, 1)
    truth = GaussianClasses(means, covariances, [0.4, 0.6])
    X, y = truth.sample(100_000, random_state=0)
    for code, prior in enumerate([0.4, 0.6]):
        np.testing.assert_allclose(X[y == code].mean(axis=0), means[code], atol=0.04)
        np.testing.assert_allclose(np.cov(X[y == code].T), covariances[code], atol=0.12)
        offset = X[0] - means[code]
        exponent = -offset @ np.linalg.solve(covariances[code], offset) / 2
        height = prior / math.sqrt(np.linalg.det(2 * math.pi * covariances[code]))
        assert truth.log_joint(X[:1])[0, code] == pytest.approx(exponent + math.log(height))


def test_a_class_with_prior_zero_never_appears():
    truth = GaussianClasses([[0], [1], [2]], [[[1]]] * 3, [0.5, 0, 0.5])
    X, y = truth.sample(500, random_state=0)
    assert set(y) == {0, 2}
    assert not truth.posterior(X)[:, 1].any()
    assert truth.bayes_risk() == pytest.approx(phi(-1), abs=5e-5)


def test_one_class_is_certain():
    truth = GaussianClasses([[0, 0]], [EYE])
    assert truth.posterior([[9, 9]]).tolist() == [[1]]
    assert truth.bayes_risk() == 0


def test_shapes_of_one_centre_are_gaussian_classes():
    shapes = BlurredShapes([[[0, 0]], [[2, 0]]], 1.0, [0.8, 0.2])
    gaussians = GaussianClasses(APART, [EYE] * 2, [0.8, 0.2])
    X = np.random.default_rng(0).normal(size=(30, 2))
    np.testing.assert_allclose(shapes.log_joint(X), gaussians.log_joint(X))
    assert shapes.bayes_risk() == pytest.approx(gaussians.bayes_risk(), abs=1e-4)


def test_samples_differ_without_a_seed_and_along_a_given_stream():
    truth, stream = NoisyCurve(np.sin, 0.1), np.random.RandomState(4)
    assert (truth.sample(5)[1] != truth.sample(5)[1]).all()
    halves = [truth.sample(5, stream)[1] for _ in range(2)]
    np.testing.assert_allclose(np.concatenate(halves), truth.sample(10, 4)[1])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: GaussianClasses([0, 2], [1, 1]), "one point for each class"),
        (lambda: GaussianClasses([[0, 0], [2]], [EYE] * 2), "same shape"),
        (lambda: GaussianClasses([[0, math.nan]], [EYE]), "NaN"),
        (lambda: GaussianClasses(APART, EYE), "one 2 × 2 matrix for each class"),
        (lambda: GaussianClasses(APART, [EYE, [[1, 0.5], [0, 1]]]), "class 1.*not symmetric"),
        (lambda: GaussianClasses(APART, [np.ones((2, 2)), EYE]), "class 0.*positive definite"),
        (lambda: GaussianClasses(APART, [EYE] * 2, [1, 1]), "sum to 1"),
        (lambda: GaussianClasses(APART, [EYE] * 2, [1.5, -0.5]), "probabilities"),
        (lambda: GaussianClasses(APART, [EYE] * 2).posterior([[1, 2, 3]]), r"\(rows, 2\)"),
        (lambda: GaussianClasses(APART, [EYE] * 2).sample(2.5), "whole number"),
        (lambda: BlurredShapes([[[0, 0]]], 0), "above 0"),
        (lambda: NoisyCurve(np.sin, -1), "0 or more"),
        (lambda: NoisyCurve(np.sin, 1, (2, 1)), "low < high"),
    ],
)
def test_bad_input_is_explained(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()
