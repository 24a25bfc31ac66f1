import math

import numpy as np
import pytest

from pyml.datasets import EXAMPLES

CLASSES = [name for name, example in EXAMPLES.items() if example.task == "classification"]
CURVES = [name for name, example in EXAMPLES.items() if example.task == "regression"]


def normal_pair(u, v):
    radius = math.sqrt(-2 * math.log(1 - u))
    return np.array([radius * math.cos(2 * math.pi * v), radius * math.sin(2 * math.pi * v)])


def test_moons_are_made_from_the_frozen_random_stream():
    X, y = EXAMPLES["moons"].distribution(0.2).sample(20, random_state=7)
    for row, (side, along, u, v) in enumerate(np.random.RandomState(7).rand(20, 4)):
        angle = math.pi * int(150 * along) / 149
        upper = np.array([math.cos(angle), math.sin(angle)])
        centre = upper if side < 0.5 else [1, 0.5] - upper
        assert y[row] == (side >= 0.5)
        np.testing.assert_allclose(X[row], centre + 0.2 * normal_pair(u, v), atol=1e-12)


def test_blobs_are_made_from_the_frozen_random_stream():
    X, y = EXAMPLES["blobs"].distribution(0.7).sample(20, random_state=7)
    for row, (side, u, v) in enumerate(np.random.RandomState(7).rand(20, 3)):
        centre = [[-1.5, -0.8], [1.5, -0.8], [0, 1.2]][int(3 * side)]
        assert y[row] == int(3 * side)
        np.testing.assert_allclose(X[row], centre + 0.7 * normal_pair(u, v), atol=1e-12)


def test_outliers_are_made_from_the_frozen_random_stream():
    X, y = EXAMPLES["outliers"].distribution(0.3).sample(40, random_state=7)
    for row, (along, wild, u, v) in enumerate(np.random.RandomState(7).rand(40, 4)):
        x = 6 * along - 3
        error = (3 if wild < 0.1 else 0.3) * normal_pair(u, v)[0]
        np.testing.assert_allclose([X[row, 0], y[row]], [x, 0.5 + 0.6 * x + error], atol=1e-12)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_larger_sample_begins_with_the_smaller_one(name):
    truth = EXAMPLES[name].distribution()
    X, y = truth.sample(200, random_state=3)
    for n in (0, 1, 37):
        fewer_X, fewer_y = truth.sample(n, random_state=3)
        np.testing.assert_allclose(fewer_X, X[:n], atol=1e-14)
        np.testing.assert_allclose(fewer_y, y[:n], atol=1e-14)


@pytest.mark.parametrize("name", EXAMPLES)
def test_noise_moves_each_point_along_a_straight_line(name):
    low, middle, high = (
        np.column_stack(EXAMPLES[name].distribution(noise).sample(100, random_state=1))
        for noise in (0, 0.3, 0.6)
    )
    np.testing.assert_allclose(middle, (low + high) / 2, atol=1e-7)
    assert abs(high - low).max() > 0.5


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_view_frames_the_sample(name):
    example = EXAMPLES[name]
    points = np.column_stack(example.distribution().sample(3000, random_state=0))[:, :2]
    low, high = np.transpose(example.view)
    assert ((low < points) & (points < high)).all(axis=1).mean() > 0.99
    assert (np.ptp(points, axis=0) > 0.6 * (high - low)).all()


@pytest.mark.parametrize("name", CLASSES)
def test_the_posterior_matches_sampled_frequencies(name):
    truth = EXAMPLES[name].distribution(1.5 * EXAMPLES[name].noise)
    X, y = truth.sample(12_000, random_state=0)
    np.testing.assert_allclose(np.bincount(y) / len(y), truth.priors, atol=0.015)
    for code, p in enumerate(truth.posterior(X).T):
        for low in np.arange(0, 1, 0.2):
            band = (low <= p) & (p <= low + 0.2)
            spread = np.sqrt((p * (1 - p))[band].sum())
            assert abs((y[band] == code).sum() - p[band].sum()) <= 4 * spread


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize("setting", ["noise", "max_noise"])
def test_the_bayes_risk_is_the_integral_of_the_losing_classes(name, setting):
    truth = EXAMPLES[name].distribution(getattr(EXAMPLES[name], setting))
    reach = 1.7 * abs(truth.sample(1000, random_state=0)[0]).max()
    line, step = np.linspace(-reach, reach, 131, retstep=True)
    grid = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
    joint = np.exp(truth.log_joint(grid)) * step**2
    assert joint.sum(axis=0) == pytest.approx(truth.priors, abs=1e-4)
    assert truth.bayes_risk() == pytest.approx(joint.sum() - joint.max(axis=1).sum(), abs=1e-3)


@pytest.mark.parametrize("noise", [0.3, 0.5, 1.5, 10])
def test_xor_errs_when_exactly_one_coordinate_changes_sign(noise):
    flip = 0.5 * math.erfc(1 / noise / math.sqrt(2))
    risk = EXAMPLES["xor"].distribution(noise).bayes_risk()
    assert risk == pytest.approx(2 * flip * (1 - flip), abs=1e-4)


def test_the_posterior_of_xor_is_a_product_of_hyperbolic_tangents():
    X = np.random.default_rng(0).normal(size=(50, 2))
    expected = (1 + np.tanh(X / 0.7**2).prod(axis=1)) / 2
    np.testing.assert_allclose(EXAMPLES["xor"].distribution(0.7).posterior(X)[:, 0], expected)


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize("noise", [0, 1e-4, 10])
def test_the_posterior_is_finite_far_from_the_data(name, noise):
    truth = EXAMPLES[name].distribution(noise)
    X = [[0, 0], [50, -70], [1.7e9, 3], [-1e300, 1e300]]
    assert np.isfinite(truth.log_joint(X)).all()
    np.testing.assert_allclose(truth.posterior(X).sum(axis=1), 1)
    assert 0 <= truth.bayes_risk() <= 1 - truth.priors.max() + 1e-9


@pytest.mark.parametrize("name", CLASSES)
def test_without_noise_the_class_is_certain(name):
    truth = EXAMPLES[name].distribution(0)
    X, y = truth.sample(100, random_state=0)
    np.testing.assert_allclose(truth.posterior(X), np.eye(truth.n_classes)[y], atol=1e-12)
    assert truth.bayes_risk() == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("name", CURVES)
def test_residuals_have_mean_zero_and_the_stated_variance(name):
    truth = EXAMPLES[name].distribution(0.4)
    X, y = truth.sample(120_000, random_state=0)
    residuals, variance = y - truth.regression_function(X), truth.noise_variance(X)
    for low in (-3, -1, 1):
        band = (low <= X[:, 0]) & (X[:, 0] < low + 2)
        assert abs(residuals[band].sum()) < 4 * np.sqrt(variance[band].sum())
        assert (residuals[band] ** 2).mean() == pytest.approx(variance[band].mean(), rel=0.08)


@pytest.mark.parametrize(
    ("name", "factor"),
    [("line", 1), ("sine", 1), ("step", 1), ("outliers", 0.9 + 10), ("growing_noise", 4 / 3)],
)
def test_the_bayes_risk_of_a_curve_is_its_mean_noise_variance(name, factor):
    assert EXAMPLES[name].distribution(0.5).bayes_risk() == pytest.approx(0.25 * factor)
    assert EXAMPLES[name].distribution(0).bayes_risk() == 0


@pytest.mark.parametrize("noise", [-0.1, 10.5, math.nan])
def test_noise_out_of_range_is_refused(noise):
    with pytest.raises(ValueError, match="from 0 to 10"):
        EXAMPLES["moons"].distribution(noise)
