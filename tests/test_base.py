import pickle
from dataclasses import field
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pyml.base import (
    BaseEstimator,
    ClassifierMixin,
    ProbabilisticClassifier,
    RegressorMixin,
    ScoringClassifier,
    TransformerMixin,
    check_is_fitted,
    clone,
    is_classifier,
    is_fitted,
    is_regressor,
)
from pyml.exceptions import NotFittedError
from pyml.parameters import Positive, estimator


@estimator
class Columns(ProbabilisticClassifier, ScoringClassifier):
    """Each column is a class's score."""

    gain: Positive = 1.0

    def fit(self, X, y):
        self._read_labels(y, len(self._start_fit(X)))
        self.gain_ = self.gain
        return self

    def _raw(self, X):
        return self.gain_ * X


@estimator
class Wrapper(BaseEstimator):
    inner: Any = field(default=None, kw_only=False)
    extras: Any = None


def test_inner_parameters_are_read_and_set_through_two_underscores():
    model = Wrapper(Wrapper(Columns(gain=2)))
    assert model.get_params()["inner__inner__gain"] == 2
    assert set(model.get_params(deep=False)) == {"inner", "extras"}
    assert model.set_params(inner__inner__gain=5).inner.inner.gain == 5


def test_a_new_part_is_put_in_before_its_parameters_are_set():
    assert Wrapper().set_params(inner__gain=3, inner=Columns()).inner.gain == 3


def test_an_unknown_parameter_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"Columns has no parameter 'gian'\. It has: gain\."):
        Wrapper(Columns()).set_params(inner__gian=1)


def test_repr_shows_only_what_differs_from_the_defaults():
    assert repr(Wrapper(Columns(gain=2))) == "Wrapper(inner=Columns(gain=2))"
    assert repr(Columns()) == "Columns()"


def test_a_clone_is_unfitted_and_shares_nothing():
    fitted = Columns(gain=2).fit(np.eye(2), [0, 1])
    original = Wrapper([("part", fitted)], extras={"a": [1]})
    copy = clone(original)
    copy.extras["a"].append(2)
    assert original.extras == {"a": [1]}
    assert copy.inner[0][1].gain == 2
    assert is_fitted(fitted)
    assert not is_fitted(copy.inner[0][1])


def test_every_answer_derives_from_the_one_score():
    model = Columns().fit(np.eye(2), ["no", "yes"])
    X = [[0, np.log(3)], [1, 1], [2, 0]]
    assert_array_equal(model.predict(X), ["yes", "no", "no"])
    assert_allclose(model.decision_function(X), [np.log(3), 0, -2])
    assert_allclose(model.predict_proba(X)[:2], [[0.25, 0.75], [0.5, 0.5]])
    assert_allclose(model.predict_log_proba(X)[0], np.log([0.25, 0.75]))
    assert model.score(X, ["yes", "yes", "no"], sample_weight=[1, 2, 1]) == 0.5


def test_a_failed_fit_does_not_leave_the_earlier_one_half_in_place():
    model = Columns().fit(np.eye(2), [0, 1])
    with pytest.raises(ValueError, match="3 rows but y has 2"):
        model.fit(np.eye(3), [0, 1])
    with pytest.raises(NotFittedError):
        model.predict(np.eye(3))


def test_the_not_fitted_error_survives_pickling():
    with pytest.raises(NotFittedError) as caught:
        check_is_fitted(Columns())
    copy = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(copy, NotFittedError)
    assert str(copy) == "This Columns is not fitted yet. Call fit first."


@pytest.mark.parametrize("order", [1, -1])
def test_a_script_may_list_a_mixin_on_either_side_of_the_base(order):
    def define(mixin, **methods):
        return type("Mine", (mixin, BaseEstimator)[::order], methods)()

    classifier = define(ClassifierMixin, predict=lambda self, X: [0, 1])
    regressor = define(RegressorMixin, predict=lambda self, X: [1, 2])
    doubler = define(TransformerMixin, fit=lambda self, X, y: self, transform=lambda self, X: 2 * X)
    assert (is_classifier(classifier), is_regressor(classifier)) == (True, False)
    assert (is_classifier(regressor), is_regressor(regressor)) == (False, True)
    assert classifier.score(None, [0, 0]) == 0.5
    assert regressor.score(None, [1, 3]) == 0.5
    assert doubler.fit_transform(4) == 8
