import math

import numpy as np
import pytest

from pyml import theory
from pyml.datasets import EXAMPLES, GaussianClasses, NoisyCurve
from pyml.discriminant_analysis import LinearDiscriminantAnalysis
from pyml.dummy import DummyClassifier, DummyRegressor
from pyml.linear_model import LinearRegression
from pyml.neighbors import KNeighborsClassifier
from pyml.svm import SVC
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor

LINE = NoisyCurve(lambda x: 3 * x, 0.5, (-1, 1))
COSTS = [[0, 1], [5, 0]]


def phi(z):
    return math.erfc(-z / math.sqrt(2)) / 2


def two_apart(d=2):
    return GaussianClasses([np.zeros(d), 2 * np.eye(d)[0]], [np.eye(d)] * 2)


def cut_at(place, d=2, labels=(0, 1)):
    X = np.zeros((2, d))
    X[:, 0] = place - 1, place + 1
    return DecisionTreeClassifier().fit(X, labels)


def constant(value):
    return DummyRegressor().fit([[0]], [value])


def test_unit_gaussians_two_apart_have_the_textbook_bayes_risk():
    assert theory.bayes_risk(two_apart()) == pytest.approx(0.158655, abs=1e-6)
    assert theory.best_score(two_apart()) == pytest.approx(phi(1))


@pytest.mark.parametrize("d", [1, 2, 5])
@pytest.mark.parametrize("place", [-0.3, 0.77, 1, 2.1])
def test_the_risk_of_a_cut_is_two_normal_tails(place, d):
    expected = (phi(-place) + phi(place - 2)) / 2
    assert theory.risk(cut_at(place, d), two_apart(d)) == pytest.approx(expected, abs=2e-3)


def test_the_risk_of_a_slanted_line_is_precise():
    model = LinearDiscriminantAnalysis().fit(*two_apart().sample(15, random_state=1))
    w, b = model.coef_[0], model.intercept_[0]
    expected = (phi(b / math.hypot(*w)) + phi(-(2 * w[0] + b) / math.hypot(*w))) / 2
    assert theory.risk(model, two_apart()) == pytest.approx(expected, abs=5e-5)


def test_costs_move_the_best_cut_by_their_log_ratio():
    truth, best = two_apart(), 1 - math.log(5) / 2
    X = [[best - 1e-6, 3], [best + 1e-6, 3]]
    assert theory.bayes_predict(truth, X, COSTS).tolist() == [0, 1]
    assert theory.bayes_predict(truth, X).tolist() == [0, 0]
    least = (phi(-best) + 5 * phi(best - 2)) / 2
    assert theory.bayes_risk(truth, COSTS) == pytest.approx(least, abs=1e-4)
    assert theory.excess_risk(cut_at(best), truth, COSTS) == pytest.approx(0, abs=1e-4)


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.parametrize("noise", [0, None])
def test_risk_is_the_loss_on_a_huge_sample(name, noise):
    truth, classify = EXAMPLES[name].distribution(noise), EXAMPLES[name].task == "classification"
    tree = (DecisionTreeClassifier if classify else DecisionTreeRegressor)(max_depth=3)
    tree.fit(*truth.sample(60, random_state=0))
    X, y = truth.sample(100_000, random_state=1)
    population = theory.population_of(truth)
    for loss in [None] if classify else ["squared", "absolute"]:
        misses = np.abs(tree.predict(X) - y)
        losses = {None: misses > 0, "squared": misses**2, "absolute": misses}[loss]
        assert theory.empirical_risk(tree, X, y, loss) == pytest.approx(losses.mean())
        standard_error = losses.std() / math.sqrt(len(y))
        assert abs(population.risk(tree, loss) - losses.mean()) <= 4 * standard_error + 1e-12


@pytest.mark.parametrize("detail", [1, 7, 40])
def test_no_model_beats_the_bayes_risk_however_coarse_the_sum(detail):
    population = theory.population_of(two_apart(), detail=detail)
    assert min(population.risk(cut_at(x)) for x in np.linspace(0.8, 1.2, 9)) >= phi(-1)


def test_labels_name_the_classes_even_those_that_the_model_never_met():
    truth = GaussianClasses([[0, 0], [2, 0]], [np.eye(2)] * 2, [0.8, 0.2])
    model = DummyClassifier().fit([[0, 0]], ["ill"])
    assert theory.risk(model, truth, labels=["well", "ill"]) == pytest.approx(0.8, abs=1e-4)
    with pytest.raises(ValueError, match=r"'ill' is not among \[0, 1\]. Pass labels"):
        theory.risk(model, truth)


def test_empirical_costs_have_a_row_for_each_true_class():
    X, y = [[0, 0], [0, 0], [0, 0], [2, 0]], [0, 1, 1, 0]
    assert theory.empirical_risk(cut_at(1), X, y, COSTS) == (5 + 5 + 1) / 4


def test_a_constant_misses_a_line_by_its_variance():
    assert theory.risk(constant(1), LINE) == pytest.approx(0.25 + 3 + 1)
    assert theory.best_score(LINE) == pytest.approx(3 / 3.25)
    assert theory.bayes_predict(LINE, [[0.5]], "absolute").tolist() == [1.5]


def test_absolute_risk_is_the_mean_of_a_folded_normal():
    flat = NoisyCurve(np.zeros_like, 1.0, outlier_share=0.1, outlier_scale=10)
    assert theory.bayes_risk(flat, "absolute") == pytest.approx(1.9 * math.sqrt(2 / math.pi))
    plain = NoisyCurve(np.zeros_like, 1.0)
    assert theory.risk(constant(1), plain, "absolute") == pytest.approx(1.16663094)


def test_the_separable_density_equals_the_plain_one():
    truth, xs, ys = EXAMPLES["moons"].distribution(), np.linspace(-1, 2, 7), np.linspace(-1, 1, 4)
    points = [[x, y] for y in ys for x in xs]
    np.testing.assert_allclose(truth.joint_on_grid(xs, ys), np.exp(truth.log_joint(points)).T)


def test_the_nearest_neighbour_lies_within_the_cover_hart_bound():
    assert theory.cover_hart_bound(0.1) == pytest.approx(2 * 0.1 * 0.9)
    assert theory.cover_hart_bound(2 / 3, 3) == pytest.approx(2 / 3)
    model = KNeighborsClassifier(1).fit(*two_apart().sample(2000, random_state=0))
    assert 0.2 < theory.risk(model, two_apart()) < theory.cover_hart_bound(phi(-1))


def test_the_mean_has_the_curves_variance_as_bias_and_a_variance_of_one_nth():
    parts = theory.bias_variance(DummyRegressor(), LINE, 10, repeats=600)
    assert parts.squared_bias == pytest.approx(3, abs=0.01)
    assert parts.variance == pytest.approx(3.25 / 10, rel=0.15)
    assert parts.noise == pytest.approx(0.25)


def test_least_squares_on_a_line_has_no_bias_and_a_variance_of_p_over_n():
    parts = theory.bias_variance(LinearRegression(), LINE, 100, repeats=300)
    assert parts.squared_bias < 1e-4
    assert parts.variance == pytest.approx(0.25 * 2 / 100, rel=0.15)


def test_class_shares_have_a_binomial_variance():
    same = GaussianClasses([[0, 0]] * 2, [np.eye(2)] * 2, [0.7, 0.3])
    parts = theory.bias_variance(DummyClassifier(), same, 5, repeats=400)
    assert parts == pytest.approx((0, 0.21 / 5, 0.21), abs=0.007)


def test_without_probabilities_the_parts_add_up_to_the_error_rate():
    population = theory.population_of(two_apart(), detail=128)
    models = [SVC().fit(*two_apart().sample(30, random_state=seed)) for seed in range(3)]
    refits = theory.Refits(population)
    for model in models:
        refits.add(model)
    errors = np.mean([population.risk(model) for model in models])
    assert refits.decomposition().total == pytest.approx(errors, abs=2e-4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: theory.bayes_risk(LINE, "zero_one"), "must be 'squared' or 'absolute'"),
        (lambda: theory.bayes_risk(two_apart(), "squared"), "2 × 2 matrix of costs"),
        (lambda: theory.risk(constant(0), two_apart()), "Use a classifier"),
        (lambda: theory.risk(cut_at(0, 1), LINE), "Use a regressor"),
        (lambda: theory.risk(SVC(), two_apart()), "fit"),
        (lambda: theory.risk(LINE, constant(0)), "truth is a DummyRegressor"),
        (lambda: theory.cover_hart_bound(0.6), "at most 0.5"),
        (lambda: theory.bias_variance(SVC(), two_apart(), 9, repeats=1), "repeats is 1"),
    ],
)
def test_a_mistake_gets_a_sentence(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_marginal_of_gaussians_is_gaussian():
    along, across = (theory.Marginal.of(two_apart(), column) for column in (0, 1))
    np.testing.assert_allclose(along.below([0.5])[:, 0], [phi(0.5), phi(-1.5)], atol=1e-3)
    assert along.density(np.zeros(1), 0.2)[0, 0] == pytest.approx((2 * math.pi) ** -0.5, abs=0.01)
    edges = np.linspace(-4, 6, 101)
    assert along.bayes_risk(edges) == pytest.approx(phi(-1), abs=1e-3)
    assert across.bayes_risk(edges) == pytest.approx(0.5, abs=1e-3)


def test_a_curves_last_marginal_is_that_of_y():
    marginal = theory.Marginal.of(NoisyCurve(np.ones_like, 2.0), 1)
    assert marginal.below([3])[0, 0] == pytest.approx(phi(1), abs=0.005)
