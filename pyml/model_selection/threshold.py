"""Where to draw the line between two classes, when the two mistakes differ in cost.

Calling a row positive costs c_FP·(1 − p) on average, and calling it negative c_FN·p. So if p is
the true probability, the cheapest rule is

    positive  where  p ≥ c_FP / (c_FP + c_FN)

For scores that are not calibrated, try every threshold on held-out rows instead.
"""

from dataclasses import field
from typing import Annotated, Any, Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Matrix
from pyml.base import check_is_fitted, clone, is_fitted
from pyml.composite import offered_if
from pyml.metrics.labels import positive_class
from pyml.metrics.ranking import sweep_thresholds, two_sides
from pyml.parameters import NonNegative, Range, check_parameter, check_parameters, estimator
from pyml.wrapping import Answers, OnRows, WrappingClassifier, weight_params

_Threshold = Annotated[float, Range(-np.inf, np.inf, "[]")]
_LEARNED = ("estimator_", "classes_", "n_features_in_", "feature_names_in_")


def cost_threshold(false_positive: float, false_negative: float) -> float:
    """The probability from which it is cheaper to call a row positive."""
    _check_costs(false_positive, false_negative)
    return false_positive / (false_positive + false_negative)


def best_threshold(
    y_true: Data,
    y_score: Data,
    false_positive: float = 1.0,
    false_negative: float = 1.0,
    *,
    pos_label: Any = None,
    sample_weight: Data = None,
) -> tuple[float, float]:
    """The threshold that costs least on these rows, and the mean cost of a row there.

    It lies midway between two neighbouring scores, and of equally good ones it is the highest.
    It is ∞ if no row should be called positive, and −∞ if all should.
    """
    _check_costs(false_positive, false_negative)
    false, true, scores = sweep_thresholds(*two_sides(y_true, y_score, pos_label, sample_weight))
    false, true = np.append(0, false), np.append(0, true)
    costs = (false_positive * false + false_negative * (true[-1] - true)) / (false[-1] + true[-1])
    best = int(np.argmax(costs <= costs.min() * (1 + 1e-12)))
    if best in (0, len(scores)):
        return (-np.inf if best else np.inf), float(costs[best])
    above, below = scores[best - 1], scores[best]
    middle = above / 2 + below / 2
    return float(middle if middle > below else above), float(costs[best])


def _check_costs(false_positive: float, false_negative: float) -> None:
    check_parameter("false_positive", false_positive, NonNegative)
    check_parameter("false_negative", false_negative, NonNegative)
    if false_positive == false_negative == 0:
        raise ValueError("Both costs are 0, so every threshold is as good. Make one positive.")


def _inner_has(model: "FixedThresholdClassifier", method: str) -> bool:
    return hasattr(getattr(model, "estimator_", model.estimator), method)


@estimator
class FixedThresholdClassifier(WrappingClassifier):
    """Predicts `pos_label` where its probability, or else its score, is at least `threshold`.

    The threshold can be moved without refitting, and a fitted `estimator` needs no `fit` at all.
    """

    estimator: Any = field(kw_only=False)
    threshold: _Threshold | Literal["auto"] = "auto"
    pos_label: Any = None
    response_method: Literal["auto", "predict_proba", "decision_function"] = "auto"

    def fit(self, X: Data, y: Data, sample_weight: Data = None, **params: Any) -> Self:
        X = self._start_fit(X)
        self._check_member("estimator", self.estimator)
        codes = self._read_labels(y, X.shape[0])
        self._positive_code()
        params |= weight_params(self.estimator, sample_weight, len(codes))
        self.estimator_ = clone(self.estimator).fit(X, self.classes_[codes], **params)
        self._method()
        return self

    @offered_if(_inner_has)
    def predict_proba(self, X: Data) -> Matrix:
        return self._on_rows(X).predict_proba()

    @offered_if(_inner_has)
    def predict_log_proba(self, X: Data) -> Matrix:
        check_is_fitted(self)
        return np.asarray(self.estimator_.predict_log_proba(X))

    @offered_if(_inner_has)
    def decision_function(self, X: Data) -> Matrix:
        return self._on_rows(X).decision_function()

    def _templates(self) -> list[Any]:
        return [self.estimator]

    def _check_query(self, X: Data) -> Any:
        check_is_fitted(self)
        return X  # the estimator checks the rest

    def _on_rows(self, X: Data) -> Answers:
        check_is_fitted(self)
        return OnRows(self.estimator_, X)

    def _raw(self, X: Any) -> Matrix:
        return self._gather(self._on_rows(X))

    def _gather(self, answers: Answers) -> Matrix:
        """The estimator's probabilities and then its score, side by side, as far as it has them."""
        methods = [m for m in ("predict_proba", "decision_function") if _inner_has(self, m)]
        return np.vstack([getattr(answers, method)().T for method in methods]).T

    def _proba_from(self, raw: Matrix) -> Matrix:
        return raw[:, : len(self.classes_)]

    def _decision_from(self, raw: Matrix) -> Matrix:
        return raw[:, -1] if len(self.classes_) == 2 else raw[:, -1:]

    def _codes_from(self, raw: Matrix) -> Indices:
        check_parameters(self)
        positive = self._positive_code()
        if len(self.classes_) == 1:
            return np.zeros(len(raw), dtype=np.intp)
        if self._method() == "predict_proba":
            values, usual = raw[:, positive], 0.5
        else:
            values, usual = raw[:, -1] if positive else -raw[:, -1], 0.0
        # A probability that equals the threshold on paper reaches it, however it was rounded.
        threshold = usual if self.threshold == "auto" else self.threshold
        reached = values >= threshold - 1e-14 * min(abs(threshold), 1)
        return np.asarray(reached == positive, dtype=np.intp)

    def _positive_code(self) -> int:
        if len(self.classes_) > 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} classes, "
                "and a threshold divides two. Merge some, or use class_weight."
            )
        if self.pos_label is None:
            return 1
        return int(self.classes_[0] != positive_class(self.classes_, self.pos_label))

    def _method(self) -> str:
        wanted = [self.response_method]
        if self.response_method == "auto":
            wanted = ["predict_proba", "decision_function"]
        for method in wanted:
            if _inner_has(self, method):
                return method
        raise ValueError(
            f"{type(self.estimator).__name__} has no {' or '.join(wanted)} to compare with a "
            "threshold. Change response_method, or use another model."
        )

    def __getattr__(self, name: str) -> Any:
        """Before `fit`, what would be learned is borrowed from an estimator that is fitted."""
        inner = vars(self).get("estimator")
        if name in _LEARNED and hasattr(inner, "get_params") and is_fitted(inner):
            return inner if name == "estimator_" else getattr(inner, name)
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "estimator_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
