"""Risk: the mean loss over the whole distribution, rather than over a sample of it.

    R(f) = E[L(y, f(x))] = R* + E[r(f(x), x) − min_z r(z, x)],   r(z, x) = E[L(y, z) | x]

The second term, the excess risk, is summed over fixed points. It is at least 0 at each of them,
so no model comes out better than the Bayes risk R*, however coarse the sum.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Matrix, Vector
from pyml.base import check_is_fitted, is_classifier
from pyml.datasets import ClassDistribution, RegressionDistribution
from pyml.grid import Grid, OnGrid
from pyml.parameters import Count, Proportion, check_parameter
from pyml.theory.decisions import (
    Truth,
    bayes_predict,
    check_costs,
    expected_costs,
    is_absolute,
    positions,
)
from pyml.wrapping import Answers, OnRows

DETAIL = 512


class Population(ABC):
    """A distribution as fixed, weighted points. Make one to judge many models against it."""

    weights: Vector  # each point's probability
    target: Matrix  # what squared error aims at: E[y | x] as one row, or p(c | x) for each class
    noise: float  # the squared error that `target` itself has
    scale: float  # of a squared distance from `target`

    def risk(self, model: Any, loss: Data = None) -> float:
        return self.bayes_risk(loss) + self.excess_risk(model, loss)

    @abstractmethod
    def bayes_risk(self, loss: Data = None) -> float: ...

    @abstractmethod
    def excess_risk(self, model: Any, loss: Data = None) -> float: ...

    @abstractmethod
    def estimate(self, model: Any) -> Matrix:
        """A fitted model's version of `target`."""


def population_of(truth: Truth, *, labels: Data = None, detail: int = DETAIL) -> Population:
    """`labels` are the models' names for classes 0, 1, …. A grid has `detail` lines a side."""
    check_parameter("detail", detail, Count)
    if isinstance(truth, ClassDistribution):
        return _Classes(truth, labels, detail)
    if isinstance(truth, RegressionDistribution):
        return _Numbers(truth, detail)
    raise ValueError(f"truth is a {type(truth).__name__} but must be from pyml.datasets.")


def risk(model: Any, truth: Truth, loss: Data = None, *, labels: Data = None) -> float:
    """A fitted model's expected loss on a new row."""
    return population_of(truth, labels=labels).risk(model, loss)


def excess_risk(model: Any, truth: Truth, loss: Data = None, *, labels: Data = None) -> float:
    """How far a fitted model's risk lies above the Bayes risk."""
    return population_of(truth, labels=labels).excess_risk(model, loss)


def bayes_risk(truth: Truth, loss: Data = None) -> float:
    """The risk of the Bayes predictor, which no model beats."""
    return truth.bayes_risk() if loss is None else population_of(truth).bayes_risk(loss)


def best_score(truth: Truth) -> float:
    """The highest expected accuracy, 1 − R*, or the highest R², 1 − R* / Var(y)."""
    least = truth.bayes_risk()
    if isinstance(truth, ClassDistribution):
        return 1 - least
    explained = float(_Numbers(truth, DETAIL).target.var())
    return explained / (explained + least) if least else 1.0


def cover_hart_bound(bayes_risk: float, n_classes: int = 2) -> float:
    """With endless data, the nearest neighbour errs at most R*(2 − K·R*/(K − 1)) of the time."""
    check_parameter("bayes_risk", bayes_risk, Proportion)
    check_parameter("n_classes", n_classes, Count)
    guessing = 1 - 1 / n_classes
    if bayes_risk > guessing + 1e-9:
        raise ValueError(
            f"bayes_risk is {bayes_risk!r} but with {n_classes} classes it is at most {guessing:g}."
        )
    return bayes_risk * (2 - bayes_risk / guessing) if guessing else 0.0


class _Numbers(Population):
    scale = 1.0

    def __init__(self, truth: RegressionDistribution, detail: int) -> None:
        self.truth, self.X = truth, truth.even_points(8 * detail)
        self.weights = np.full(len(self.X), 1 / len(self.X))
        self.target = truth.regression_function(self.X)[None]
        self.noise = truth.bayes_risk()

    def bayes_risk(self, loss: Data = None) -> float:
        return float(self._least_absolute.mean()) if is_absolute(loss) else self.noise

    def excess_risk(self, model: Any, loss: Data = None) -> float:
        (answers,) = self.estimate(model)
        if not is_absolute(loss):
            return float(((answers - self.target) ** 2).mean())
        errors = self.truth.absolute_error(self.X, answers)
        return float(np.maximum(errors - self._least_absolute, 0).mean())

    def estimate(self, model: Any) -> Matrix:
        if is_classifier(model):
            raise ValueError(
                "The model predicts classes but the truth is a curve. Use a regressor."
            )
        return np.asarray(model.predict(self.X), dtype=np.float64)[None]

    @cached_property
    def _least_absolute(self) -> Vector:
        return self.truth.absolute_error(self.X, bayes_predict(self.truth, self.X, "absolute"))


class _Classes(Population):
    # Halved, the squared error of a certain answer is its 0-1 loss.
    scale = 0.5

    def __init__(self, truth: ClassDistribution, labels: Data, detail: int) -> None:
        self.truth = truth
        self.labels = list(range(truth.n_classes) if labels is None else labels)
        if len(self.labels) != truth.n_classes:
            raise ValueError(f"labels is {labels!r} but must name {truth.n_classes} classes.")
        self.points, self.joint = _on_a_grid(truth, detail) or _scattered(truth, detail)
        self.weights = self.joint.sum(axis=0)
        self.target = self.joint / np.maximum(self.weights, 1e-300)
        self.noise = self.scale * float((self.joint * (1 - self.target)).sum())

    def bayes_risk(self, loss: Data = None) -> float:
        costs = check_costs(loss, len(self.labels))
        if (costs == check_costs(None, len(self.labels))).all():
            return self._least_errors
        return float(expected_costs(self.joint, costs).min(axis=0).sum())

    def excess_risk(self, model: Any, loss: Data = None) -> float:
        by_answer = expected_costs(self.joint, check_costs(loss, len(self.labels)))
        chosen = self._known(model)[self._answers(model).codes()]
        return float((by_answer[chosen, np.arange(len(chosen))] - by_answer.min(axis=0)).sum())

    def estimate(self, model: Any) -> Matrix:
        known, answers = self._known(model), self._answers(model)
        estimate = np.zeros(self.joint.shape)
        if hasattr(model, "predict_proba"):
            estimate[known] = answers.predict_proba().T
        else:
            estimate[known] = np.arange(len(known))[:, None] == answers.codes()
        return estimate

    @cached_property
    def _least_errors(self) -> float:
        return self.truth.bayes_risk()

    def _known(self, model: Any) -> Indices:
        """The classes that the model has met, which in a small sample may not be all."""
        if not is_classifier(model):
            raise ValueError(
                "The model predicts numbers but the truth has classes. Use a classifier."
            )
        if not hasattr(model, "classes_"):
            check_is_fitted(model)
        return positions(model.classes_, self.labels)

    def _answers(self, model: Any) -> Answers:
        if isinstance(self.points, Grid):
            return OnGrid(model, self.points)
        return OnRows(model, self.points)


def _on_a_grid(truth: ClassDistribution, detail: int) -> tuple[Grid | Matrix, Matrix] | None:
    """A grid and p(cell, c), unless the truth is not in the plane or is too thin for the grid."""
    if truth.n_features != 2:
        return None
    reach = np.concatenate([truth.even_points(code, 2048) for code in range(truth.n_classes)])
    low, high = reach.min(axis=0), reach.max(axis=0)
    margin = 0.1 * (high - low)
    lines, steps = np.linspace(low - margin, high + margin, max(detail, 2), retstep=True)
    joint = truth.joint_on_grid(lines[:, 0], lines[:, 1]) * np.prod(steps)
    if not np.allclose(joint.sum(axis=1), truth.priors, rtol=1e-3, atol=0):
        return None
    return Grid(lines[:, 0], lines[:, 1]), joint / joint.sum()


def _scattered(truth: ClassDistribution, detail: int) -> tuple[Grid | Matrix, Matrix]:
    """Points that follow each class, and p(point, c)."""
    count = max(detail, detail**2 // 16)
    X = np.concatenate([truth.even_points(code, count) for code in range(truth.n_classes)])
    return X, truth.posterior(X).T * np.repeat(truth.priors / count, count)
