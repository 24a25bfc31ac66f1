"""A scorer judges a fitted model on some rows: `scorer(model, X, y)`.

Higher is always better, so a loss is negated and its name starts with "neg_".
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from pyml.arrays import Data
from pyml.metrics import classification, precision_recall, probability, ranking, regression
from pyml.metrics.labels import positive_class

ScoreFunction: TypeAlias = Callable[..., float]


@dataclass(frozen=True, eq=False)
class Scorer:
    metric: Callable[..., Any]
    methods: tuple[str, ...]  # the first of these that the model has is asked
    sign: int
    options: dict[str, Any]

    def __call__(self, model: Any, X: Data, y: Data, sample_weight: Data = None) -> float:
        method = next((name for name in self.methods if hasattr(model, name)), None)
        if method is None:
            raise ValueError(
                f"This score needs {' or '.join(self.methods)}, which {type(model).__name__} "
                "lacks. Choose another score or another model."
            )
        answers, options = getattr(model, method)(X), dict(self.options)
        if sample_weight is not None:
            options["sample_weight"] = sample_weight
        if method != "predict":
            takes = inspect.signature(self.metric).parameters
            if "labels" in takes:  # these rows may lack a class that has a column
                options.setdefault("labels", model.classes_)
            if len(model.classes_) == 2:
                if "pos_label" in takes:
                    options.setdefault("pos_label", model.classes_.tolist()[1])
                answers = _for_positive_class(answers, model.classes_, options.get("pos_label"))
        return self.sign * float(self.metric(y, answers, **options))


def make_scorer(
    score_func: Callable[..., Any],
    *,
    response_method: str | Sequence[str] = "predict",
    greater_is_better: bool = True,
    **options: Any,
) -> Scorer:
    """A scorer from a metric, `score_func(y_true, what the model answers, **options)`."""
    methods = (response_method,) if isinstance(response_method, str) else tuple(response_method)
    return Scorer(score_func, methods, 1 if greater_is_better else -1, options)


def get_scorer(scoring: Any) -> ScoreFunction:
    """The scorer with this name. A scorer stays as it is, and None means the model's `score`."""
    if scoring is None:
        return _own_score
    if isinstance(scoring, str) and scoring in _BY_NAME:
        return _BY_NAME[scoring]
    if not callable(scoring):
        raise ValueError(
            f"scoring is {scoring!r} but must be a function of (model, X, y) or one of: "
            f"{', '.join(get_scorer_names())}."
        )
    if inspect.isfunction(scoring) and "y_true" in list(inspect.signature(scoring).parameters)[:1]:
        raise ValueError(f"{scoring.__name__} is a metric. Pass make_scorer({scoring.__name__}).")
    scorer: ScoreFunction = scoring
    return scorer


def get_scorer_names() -> list[str]:
    return sorted(_BY_NAME)


def is_several(scoring: Any) -> bool:
    return isinstance(scoring, Mapping | list | tuple | set) and len(scoring) > 0


def get_scorers(scoring: Any) -> dict[str, ScoreFunction]:
    """Scorers by name, from a list of names or a dictionary. A single one is called "score"."""
    if not is_several(scoring):
        return {"score": get_scorer(scoring)}
    if isinstance(scoring, Mapping):
        return {name: get_scorer(one) for name, one in scoring.items()}
    if not all(isinstance(name, str) for name in scoring):
        raise ValueError("A list for scoring must hold names. Put other scorers in a dictionary.")
    return {name: get_scorer(name) for name in scoring}


def _own_score(model: Any, X: Data, y: Data, **weights: Data) -> float:
    return float(model.score(X, y, **weights))


def _for_positive_class(answers: Any, classes: Any, pos_label: Any) -> Any:
    """One number for each row, which is higher for the positive one of two classes."""
    first = pos_label is not None and positive_class(classes, pos_label) == classes[0]
    if answers.ndim == 2:
        return answers[:, 0 if first else 1]
    return -answers if first else answers


def _named_scorers() -> dict[str, Scorer]:
    ranks = ("decision_function", "predict_proba")
    scorers = {
        "accuracy": make_scorer(classification.accuracy_score),
        "balanced_accuracy": make_scorer(classification.balanced_accuracy_score),
        "average_precision": make_scorer(ranking.average_precision_score, response_method=ranks),
        "roc_auc": make_scorer(ranking.roc_auc_score, response_method=ranks),
        "r2": make_scorer(regression.r2_score),
    }
    for name, loss, method in (
        ("log_loss", probability.log_loss, "predict_proba"),
        ("brier_score", probability.brier_score_loss, "predict_proba"),
        ("mean_squared_error", regression.mean_squared_error, "predict"),
        ("root_mean_squared_error", regression.root_mean_squared_error, "predict"),
        ("mean_absolute_error", regression.mean_absolute_error, "predict"),
    ):
        scorers[f"neg_{name}"] = make_scorer(loss, response_method=method, greater_is_better=False)
    for name in ("precision", "recall", "f1"):
        metric = getattr(precision_recall, f"{name}_score")
        scorers[name] = make_scorer(metric)
        for average in ("macro", "micro", "weighted"):
            scorers[f"{name}_{average}"] = make_scorer(metric, average=average)
    for scheme in ("ovr", "ovo"):
        for suffix, average in (("", "macro"), ("_weighted", "weighted")):
            scorers[f"roc_auc_{scheme}{suffix}"] = make_scorer(
                ranking.roc_auc_score,
                response_method="predict_proba",
                multi_class=scheme,
                average=average,
            )
    return scorers


_BY_NAME = _named_scorers()
