"""The Bayes predictor: at each x, the answer whose expected loss is least.

    f*(x) = argmin_z E[L(y, z) | x]

    loss                 f*(x)
    "zero_one"           the most probable class
    a matrix of costs    argmin_z Σ_y p(y | x) costs[y, z]
    "squared"            the mean of y given x
    "absolute"           the median of y given x

No loss at all means "zero_one" for classes and "squared" for numbers.
"""

from typing import Any, Literal, TypeAlias

import numpy as np

from pyml import losses
from pyml.arrays import Data, Indices, Labels, Matrix
from pyml.base import is_classifier
from pyml.datasets import ClassDistribution, RegressionDistribution
from pyml.parameters import check_parameter
from pyml.scores import first_largest
from pyml.validation import check_column, check_matrix

Truth: TypeAlias = ClassDistribution | RegressionDistribution


def bayes_predict(truth: Truth, X: Data, loss: Data = None) -> Labels:
    """The best answer for each row: a class from 0 to k − 1, or a number."""
    if isinstance(truth, ClassDistribution):
        costs = check_costs(loss, truth.n_classes)
        return first_largest(-expected_costs(truth.posterior(X).T, costs).T)
    return truth.median(X) if is_absolute(loss) else truth.regression_function(X)


def empirical_risk(
    model: Any, X: Data, y: Data, loss: Data = None, *, labels: Data = None
) -> float:
    """A fitted model's mean loss on these rows. `labels` orders the rows and columns of costs."""
    answers = model.predict(X)
    if not is_classifier(model):
        kind = losses.AbsoluteLoss() if is_absolute(loss) else losses.SquaredLoss()
        return losses.empirical_risk(kind, y, answers)
    actual = check_column(y, len(answers))
    if labels is None:
        labels = np.union1d(model.classes_, actual)
    costs = check_costs(loss, len(labels))
    return losses.weighted_mean(costs[positions(actual, labels), positions(answers, labels)])


def expected_costs(probabilities: Matrix, costs: Matrix) -> Matrix:
    """What each answer costs at each point. Both it and the probabilities are (classes, points)."""
    return np.asarray(np.einsum("yz,yi->zi", costs, probabilities))


def check_costs(loss: Data, classes: int) -> Matrix:
    """costs[y, z] is the cost of answering z when the class is y."""
    if loss is None or (isinstance(loss, str) and loss == "zero_one"):
        return 1 - np.eye(classes)
    if np.shape(loss) != (classes, classes):
        raise ValueError(
            f'loss is {loss!r} but must be "zero_one" or a {classes} × {classes} matrix of costs, '
            "with a row for each true class and a column for each answer."
        )
    return check_matrix(loss)


def is_absolute(loss: Data) -> bool:
    """Whether a loss for numbers is the absolute one rather than the squared one."""
    check_parameter("loss", loss, Literal["squared", "absolute"] | None)
    return bool(loss == "absolute")


def positions(values: Labels, labels: Data) -> Indices:
    """Where each value stands among the labels."""
    known = np.asarray(labels).tolist()
    distinct, which = np.unique(values, return_inverse=True)
    for label in distinct.tolist():
        if label not in known:
            raise ValueError(
                f"The class {label!r} is not among {known}. Pass labels=[…] with the name of "
                "each class, in order."
            )
    return np.array([known.index(label) for label in distinct.tolist()], dtype=np.intp)[which]
