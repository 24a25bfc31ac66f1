import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import clone
from pyml.ensemble.bagging import BaggingClassifier, BaggingRegressor
from pyml.ensemble.stacking import StackingClassifier, StackingRegressor
from pyml.ensemble.voting import VotingClassifier, VotingRegressor
from pyml.linear_model import LinearRegression, LogisticRegression
from pyml.naive_bayes import GaussianNB
from pyml.neighbors import KNeighborsClassifier, KNeighborsRegressor
from pyml.neural_network import MLPRegressor
from pyml.svm import SVC
from pyml.tree import DecisionTreeClassifier, DecisionTreeRegressor

RNG = np.random.default_rng(0)
X = RNG.normal(size=(90, 3))
VALUES = X @ [2, -1, 0] + RNG.normal(size=90)
LABELS = np.array(["low", "mid", "top"])[np.digitize(VALUES, [-1, 1])]


def members_answers(bag, method):
    pairs = zip(bag.estimators_, bag.estimators_features_, strict=True)
    return np.array([getattr(member, method)(X[:, columns]) for member, columns in pairs])


def left_out(bag):
    return np.array([~np.isin(np.arange(90), rows) for rows in bag.estimators_samples_])


@pytest.mark.parametrize("member", [LinearRegression(), KNeighborsRegressor(3)])
def test_each_bagged_member_is_the_model_of_its_own_sample(member):
    bag = BaggingRegressor(member, 4, max_samples=0.5, max_features=2, random_state=0).fit(
        X, VALUES
    )
    refitted = []
    for rows, columns in zip(bag.estimators_samples_, bag.estimators_features_, strict=True):
        assert (len(rows), len(columns)) == (45, 2)
        refitted.append(clone(member).fit(X[rows][:, columns], VALUES[rows]).predict(X[:, columns]))
    assert_allclose(bag.predict(X), np.mean(refitted, axis=0))


@pytest.mark.parametrize("settings", [{}, {"max_features": 2}, {"estimator": GaussianNB()}])
def test_bagged_probabilities_are_the_members_mean_in_and_out_of_bag(settings):
    bag = BaggingClassifier(n_estimators=30, oob_score=True, random_state=0, **settings)
    proba, out = members_answers(bag.fit(X, LABELS), "predict_proba"), left_out(bag)
    assert_allclose(bag.predict_proba(X), proba.mean(axis=0), atol=1e-11)
    expected = (proba * out[:, :, None]).sum(axis=0) / out.sum(axis=0)[:, None]
    assert_allclose(bag.oob_decision_function_, expected)
    assert bag.oob_score_ == pytest.approx(np.mean(bag.classes_[expected.argmax(1)] == LABELS))


@pytest.mark.parametrize("member", [DecisionTreeRegressor(max_depth=2), LinearRegression()])
def test_the_out_of_bag_score_of_a_regressor_is_r_squared(member):
    bag = BaggingRegressor(member, 30, oob_score=True, random_state=0).fit(X, VALUES)
    expected = np.average(members_answers(bag, "predict"), axis=0, weights=left_out(bag))
    assert_allclose(bag.oob_prediction_, expected)
    assert bag.oob_score_ == pytest.approx(1 - np.mean((VALUES - expected) ** 2) / VALUES.var())


def test_bagged_trees_keep_their_settings_and_choose_among_all_columns():
    bag = BaggingRegressor(DecisionTreeRegressor(max_depth=1), 20, random_state=0).fit(X, X[:, 2])
    assert [(t.get_depth(), t.tree_.feature[0]) for t in bag.estimators_] == [(1, 2)] * 20


def test_members_without_probabilities_vote_even_if_they_lack_a_class():
    bag = BaggingClassifier(SVC(), 12, max_samples=4, random_state=0).fit(X, LABELS)
    assert min(len(member.classes_) for member in bag.estimators_) < 3
    votes = members_answers(bag, "predict")[:, :, None] == bag.classes_
    assert_allclose(bag.predict_proba(X), votes.mean(axis=0))


@pytest.mark.parametrize("bootstrap", [True, False])
def test_rows_without_weight_are_never_drawn(bootstrap):
    bag = BaggingClassifier(KNeighborsClassifier(1), max_samples=20, bootstrap=bootstrap)
    samples = bag.set_params(random_state=0).fit(X, LABELS, np.arange(90) < 30).estimators_samples_
    assert np.max(samples) < 30
    assert (min(len(set(rows)) for rows in samples) < 20) == bootstrap


@pytest.mark.filterwarnings("ignore:The network has not converged")
def test_random_members_get_seeds_of_their_own_that_repeat():
    bag = BaggingRegressor(MLPRegressor(3, max_iter=2), 3, bootstrap=False, random_state=0)
    first = members_answers(bag.fit(X, VALUES), "predict")
    assert len(set(first[:, 0])) == 3
    assert_array_equal(members_answers(bag.fit(X, VALUES), "predict"), first)


def test_hard_votes_are_weighted_and_a_tie_goes_to_the_first_class():
    pair = [("near", KNeighborsClassifier(1)), ("stump", DecisionTreeClassifier(max_depth=1))]
    vote = VotingClassifier(pair).fit(X, LABELS)
    near, stump = (member.predict(X) for member in vote.estimators_)
    assert (near != stump).any()
    assert_array_equal(vote.predict(X), np.where(near < stump, near, stump))
    assert_array_equal(vote.set_params(weights=[1, 1.5]).fit(X, LABELS).predict(X), stump)


def test_a_dropped_member_takes_its_weight_with_it():
    members = [
        ("a", LinearRegression()),
        ("b", KNeighborsRegressor()),
        ("c", KNeighborsRegressor(1)),
    ]
    vote = VotingRegressor(members, weights=[3, 100, 1]).set_params(b="drop").fit(X, VALUES)
    assert vote.named_estimators_.b == "drop"
    assert_allclose(vote.predict(X), (3 * vote.named_estimators_.a.predict(X) + VALUES) / 4)


def test_stacking_does_not_trust_a_member_that_memorises():
    members = [("line", LinearRegression()), ("memory", KNeighborsRegressor(1))]
    line, memory = StackingRegressor(members).fit(X, VALUES).final_estimator_.coef_
    assert line > 0.8
    assert abs(memory) < 0.2


def test_a_stack_offers_what_its_final_model_offers():
    members = [("bayes", GaussianNB())]
    assert not hasattr(StackingClassifier(members, SVC()), "predict_proba")
    assert not hasattr(StackingClassifier(members, GaussianNB()), "decision_function")


def test_members_may_name_the_classes():
    heavy = LogisticRegression(class_weight={"mid": 1e6}, C=1e-6)
    for model in (BaggingClassifier(heavy, random_state=0), VotingClassifier([("heavy", heavy)])):
        assert set(model.fit(X, LABELS).predict(X)) == {"mid"}


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (BaggingClassifier(bootstrap=False, oob_score=True), "left out"),
        (BaggingClassifier(bootstrap=False, max_samples=91), "only 90 rows"),
        (BaggingClassifier(max_features=4), "only 3 columns"),
        (BaggingClassifier(LinearRegression()), "must be a classifier"),
        (VotingClassifier([("svc", SVC())], voting="soft"), "'svc' has no predict_proba"),
        (VotingClassifier([("svc", SVC())], weights=[1, 2]), "1 estimators but 2 weights"),
        (VotingClassifier([("svc", SVC())], weights=[0]), "all zero"),
        (VotingClassifier([("svc", "drop")]), "Keep at least one"),
        (VotingClassifier([SVC()]), "list of"),
        (StackingClassifier([("svc", SVC())], stack_method="predict_proba"), "no predict_proba"),
    ],
)
def test_a_bad_set_up_is_named(model, words):
    with pytest.raises(ValueError, match=words):
        model.fit(X, LABELS)


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_stacking_does_not_depend_on_the_unit_of_y(unit):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 2))
    y = X[:, 0] + 0.1 * rng.normal(size=60)
    stack = StackingRegressor([("line", LinearRegression()), ("near", KNeighborsRegressor())])
    expected = stack.fit(X, y).predict(X)
    assert stack.score(X, y) > 0.95
    assert_allclose(stack.fit(X, y * unit).predict(X) / unit, expected, atol=1e-9)
