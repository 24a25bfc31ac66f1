import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.losses import (
    AbsoluteLoss,
    ExponentialLoss,
    HingeLoss,
    LogisticLoss,
    QuantileLoss,
    SmoothLoss,
    SoftmaxLoss,
    SquaredLoss,
    ZeroOneLoss,
    empirical_risk,
    weighted_quantile,
)

ON_NUMBERS = [SquaredLoss(), SquaredLoss(0.5), AbsoluteLoss(), QuantileLoss(0.8)]
ON_MARGINS = [LogisticLoss(), ExponentialLoss(), HingeLoss()]
for_each_loss = pytest.mark.parametrize(
    "loss", ON_NUMBERS + ON_MARGINS, ids=lambda loss: type(loss).__name__
)


def sample(loss, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.normal(size=41) if loss in ON_NUMBERS else rng.integers(0, 2, 41)
    return y, 2 * rng.normal(size=41), rng.uniform(0, 3, 41)


@pytest.mark.parametrize(
    ("loss", "expected"),
    [
        (ZeroOneLoss(), [1, 1, 0]),
        (SquaredLoss(), [4, 9, 0]),
        (AbsoluteLoss(), [2, 3, 0]),
        (QuantileLoss(0.9), [0.2, 2.7, 0]),
        (HingeLoss(), [3, 3, 0]),
        (ExponentialLoss(), np.exp([2, 2, -1])),
        (LogisticLoss(), np.log(1 + np.exp([2, 2, -1]))),
    ],
)
def test_values_follow_the_formulas(loss, expected):
    assert_allclose(loss.value(np.array([0, 1, 1]), np.array([2.0, -2.0, 1.0])), expected)


@for_each_loss
def test_derivatives_match_finite_differences(loss):
    y, z, _ = sample(loss)
    slope = (loss.value(y, z + 1e-6) - loss.value(y, z - 1e-6)) / 2e-6
    assert_allclose(loss.gradient(y, z), slope, rtol=1e-6, atol=1e-8)
    if isinstance(loss, SmoothLoss):
        bend = (loss.gradient(y, z + 1e-6) - loss.gradient(y, z - 1e-6)) / 2e-6
        assert_allclose(loss.hessian(y, z), bend, rtol=1e-6, atol=1e-8)


def test_softmax_derivatives_match_finite_differences():
    rng = np.random.default_rng(0)
    loss, y, z = SoftmaxLoss(4), np.arange(20) % 4, rng.normal(size=(20, 4))
    assert_allclose(loss.value(y, z), -np.log(np.exp(z[range(20), y]) / np.exp(z).sum(axis=1)))
    for k, nudge in enumerate(1e-6 * np.eye(4)):
        slope = (loss.value(y, z + nudge) - loss.value(y, z - nudge)) / 2e-6
        bend = (loss.gradient(y, z + nudge) - loss.gradient(y, z - nudge))[:, k] / 2e-6
        assert_allclose(loss.gradient(y, z)[:, k], slope, atol=1e-8)
        assert_allclose(loss.hessian(y, z)[:, k], bend, atol=1e-8)


@for_each_loss
@pytest.mark.parametrize("seed", range(3))
def test_no_constant_beats_the_best_constant(loss, seed):
    y, _, weights = sample(loss, seed)
    best = weights @ loss.value(y, np.full(len(y), loss.best_constant(y, weights)))
    others = loss.value(y, np.linspace(-3, 3, 2001)[:, None]) @ weights
    assert best <= others.min() + 1e-12


def test_softmax_constant_gives_the_weighted_class_shares():
    scores = SoftmaxLoss(4).best_constant(np.array([0, 1, 1, 2]), np.array([5.0, 1, 2, 2]))
    assert_allclose(np.exp(scores) / np.exp(scores).sum(), [0.5, 0.3, 0.2, 0], atol=1e-12)


def test_the_mode_follows_the_weights_and_a_tie_goes_to_the_first_class():
    y = np.array(["b", "a", "b", "a", "c"])
    assert ZeroOneLoss().best_constant(y) == "a"
    assert ZeroOneLoss().best_constant(y, np.array([1.0, 1, 1, 1, 3])) == "c"


@pytest.mark.parametrize("quantile", [0, 0.1, 0.25, 0.5, 0.75, 1])
@pytest.mark.parametrize("seed", range(5))
def test_weighted_quantile_equals_the_quantile_of_repeated_rows(quantile, seed):
    rng = np.random.default_rng(seed)
    values, counts = rng.normal(size=12), rng.integers(0, 3, 12).astype(np.intp)
    expected = np.quantile(values.repeat(counts), quantile, method="averaged_inverted_cdf")
    assert weighted_quantile(values, quantile, counts / 7) == pytest.approx(expected)


def test_logistic_loss_keeps_its_digits_at_extreme_scores():
    y, z = np.array([1, 0, 1]), np.array([40.0, 1000, -1000])
    assert_allclose(LogisticLoss().value(y, z), [np.exp(-40), 1000, 1000])
    assert_allclose(LogisticLoss().gradient(y, z), [-np.exp(-40), 1, -1])
    assert np.isfinite(LogisticLoss().best_constant(np.ones(3)))


def test_empirical_risk_is_the_weighted_mean_loss():
    assert empirical_risk(SquaredLoss(), [1, 2], [0, 4], sample_weight=[3, 1]) == 1.75
    assert empirical_risk(ZeroOneLoss(), ["a", "b"], ["a", "a"]) == 0.5
    assert empirical_risk(SoftmaxLoss(3), [2, 2], np.zeros((2, 3))) == pytest.approx(np.log(3))


@pytest.mark.parametrize("y", [[0, 1], [-1, 1], ["no", "yes"]])
def test_empirical_risk_takes_any_two_labels(y):
    assert empirical_risk(HingeLoss(), y, [-2, 0.5]) == 0.25


def test_empirical_risk_names_what_does_not_match():
    with pytest.raises(ValueError, match="2 rows but predictions has 3"):
        empirical_risk(SquaredLoss(), [1, 2], [1, 2, 3])
    with pytest.raises(ValueError, match="for 2 classes but y has 3"):
        empirical_risk(HingeLoss(), [0, 1, 2], [1, 2, 3])
