import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.exceptions import DataConversionWarning, DegenerateDataWarning
from pyml.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from pyml.naive_bayes.base import NaiveBayes
from pyml.sparse import SparseMatrix
from tests.specimens import for_each

COUNTS, LABELS = np.array([[2, 1, 0], [1, 0, 0], [0, 1, 3]]), ["a", "a", "b"]
every_model = for_each(lambda specimen: isinstance(specimen.model, NaiveBayes))


def test_gaussian_joint_is_the_prior_times_normal_densities():
    model = GaussianNB(var_smoothing=0).fit([[0], [2], [4], [4], [8], [8]], list("aabbbb"))
    assert_allclose([model.theta_.ravel(), model.var_.ravel()], [[1, 6], [1, 4]])
    expected = np.array([np.exp(-2) / 3, np.exp(-9 / 8) / 3]) / np.sqrt(2 * np.pi)
    assert_allclose(np.exp(model.predict_joint_log_proba([[3]])), [expected])


def test_smoothing_is_a_share_of_each_columns_own_variance():
    X, y = np.random.default_rng(0).normal(size=(20, 2)) * [1e-6, 1e6], np.arange(20) % 2
    assert_allclose(GaussianNB(var_smoothing=0.1).fit(X, y).var_[0], X[::2].var(0) + 0.1 * X.var(0))


@pytest.mark.parametrize("smoothing", [0, 1e-9])
def test_a_class_without_spread_is_named_and_still_predicted(smoothing):
    with pytest.warns(DegenerateDataWarning, match="Class 'b' has only one value in column 0"):
        model = GaussianNB(var_smoothing=smoothing).fit([[0], [1], [5]], LABELS)
    assert list(model.predict([[0], [5]])) == ["a", "b"]


def test_one_odd_cell_does_not_outweigh_a_column_that_tells_the_classes_apart():
    X = [[0, 0], [1, 0], [2, 0], [20, 0], [21, 1], [22, 0]]
    with pytest.warns(DegenerateDataWarning, match="given 30% of the column's"):
        model = GaussianNB().fit(X, list("aaabbb"))
    assert_allclose(model.var_[0, 1], 0.3**2 * np.var(X, axis=0)[1])
    assert model.predict([[1, 1]])[0] == "a"


def test_a_class_without_spread_stays_thin_if_that_is_what_tells_it_apart():
    X, y = np.append(np.zeros(20), np.linspace(-1, 1, 20))[:, None], np.arange(40) // 20
    with pytest.warns(DegenerateDataWarning, match="given 1% of the column's"):
        assert GaussianNB().fit(X, y).score(X, y) == 1


def test_log_probabilities_stay_finite_where_probabilities_underflow():
    model = GaussianNB(var_smoothing=0).fit([[-2], [0], [0], [2]], [0, 0, 1, 1])
    assert_allclose(model.predict_log_proba([[1000]]), [[-2000, 0]])


def test_counts_are_smoothed_by_alpha():
    shares = np.exp(MultinomialNB().fit(COUNTS, LABELS).feature_log_prob_)
    assert_allclose(shares, np.array([[4, 2, 1], [1, 2, 4]]) / 7)


def test_an_absent_word_is_evidence_for_bernoulli():
    joint = np.exp(BernoulliNB().fit(COUNTS, LABELS).predict_joint_log_proba([[5, 0, 0]]))
    assert_allclose(joint, [[2 / 3 * 3 / 4 * 2 / 4 * 3 / 4, 1 / 3 * 1 / 3 * 1 / 3 * 1 / 3]])


@pytest.mark.parametrize("Model", [MultinomialNB, BernoulliNB, CategoricalNB])
def test_without_smoothing_a_row_that_every_class_rules_out_still_has_an_answer(Model):
    model = Model(alpha=0).fit([[1, 0], [0, 1]], [0, 1])
    assert_allclose(model.predict_proba([[1, 1], [1, 0]]), [[0.5, 0.5], [1, 0]], atol=1e-12)


def test_an_exact_tie_goes_to_the_first_class_whatever_the_order_of_the_sum():
    for counts in np.random.default_rng(0).integers(0, 50, (30, 7)):
        model = MultinomialNB().fit([counts, counts[::-1]], [0, 1])
        assert model.predict(np.ones((1, 7))) == [0]


@pytest.mark.parametrize("Model", [MultinomialNB, BernoulliNB])
def test_sparse_rows_act_like_dense_ones(Model):
    rng = np.random.default_rng(0)
    X, y, weights = rng.poisson(0.4, (40, 9)), np.arange(40) % 3, rng.integers(0, 3, 40)
    sparse = SparseMatrix.from_dense(X)
    found, expected = Model().fit(sparse, y, weights), Model().fit(X, y, weights)
    assert_allclose(found.predict_proba(sparse), expected.predict_proba(X))
    assert_array_equal(found.sample(20, 0)[0].toarray(), expected.sample(20, 0)[0])


@pytest.mark.parametrize(
    "model", [MultinomialNB(), CategoricalNB(), BernoulliNB(binarize=1.5), BernoulliNB(binarize=-1)]
)
def test_samples_follow_the_fitted_probabilities(model):
    model.fit(COUNTS, LABELS)
    expected = np.exp(np.hstack(model.feature_log_prob_))
    model.fit(*model.sample(20_000, random_state=0))
    assert_allclose(np.exp(np.hstack(model.feature_log_prob_)), expected, atol=0.02)


def test_an_unseen_category_is_no_evidence():
    found = CategoricalNB().fit(COUNTS, LABELS).predict_proba([[9, 1, 0], [-1, 1, 0], [1e30, 1, 0]])
    assert_allclose(found, CategoricalNB().fit(COUNTS[:, 1:], LABELS).predict_proba([[1, 0]] * 3))


@every_model
def test_the_terms_of_a_row_add_up_to_its_joint(specimen):
    X, y = specimen.data()
    model = specimen.fresh().fit(X, y)
    total = model.log_likelihood_terms(X[:1]).sum(axis=1) + model.class_log_prior_
    assert_allclose(total, model.predict_joint_log_proba(X[:1])[0])
    with pytest.raises(ValueError, match="60 rows"):
        model.log_likelihood_terms(X)


@every_model
def test_a_class_without_weight_is_never_predicted(specimen):
    X, y = specimen.data()
    found = specimen.fresh().fit(X, y, sample_weight=y != 1).predict_proba(X)
    expected = specimen.fresh().fit(X[y != 1], y[y != 1]).predict_proba(X)
    assert_allclose(found[:, [0, 2]], expected, atol=1e-12)


@pytest.mark.parametrize(
    ("model", "X", "message"),
    [
        (MultinomialNB(), COUNTS * [1, -1, 1], "column 1 holds -1.*GaussianNB"),
        (MultinomialNB(), SparseMatrix.from_dense(-COUNTS), "column 2 holds -3"),
        (CategoricalNB(), -COUNTS, "column 2 holds -3.*MixedNB"),
        (CategoricalNB(), COUNTS * [1, 1.7e9, 1], "Column 1 .* too many"),
        (CategoricalNB(min_categories=[1, 2]), COUNTS, "min_categories"),
        (BernoulliNB(binarize=None), COUNTS, "holds 2.*only 0 and 1"),
        (BernoulliNB(binarize=-1), SparseMatrix.from_dense(COUNTS), "binarize is -1"),
    ],
)
def test_values_that_do_not_suit_the_likelihood_are_named(model, X, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, LABELS)


def test_fractions_are_not_taken_for_categories_in_silence():
    with pytest.warns(DataConversionWarning, match="Column 1 holds 0.5"):
        CategoricalNB().fit(COUNTS / 2, LABELS)
