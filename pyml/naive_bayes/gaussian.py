"""Gaussian naive Bayes: each class is a Gaussian whose axes are the columns.

    log p(x_j | c) = −½ (x_j − μ_cj)² / σ²_cj − ½ log 2πσ²_cj

σ²_cj is the class's variance (over N_c) plus `var_smoothing` times the column's overall variance,
so no column's unit matters. A constant column is no evidence, and neither is a missing value.

A class with a single value in a column would be ruled out by any other value, whatever the other
columns say. So it is given some spread there.
"""

import warnings

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector, pick
from pyml.exceptions import DegenerateDataWarning
from pyml.generative.statistics import THICKNESSES, Groups, varying_columns
from pyml.naive_bayes.base import NaiveBayes
from pyml.parameters import NonNegative, estimator
from pyml.validation import name_column

_NO_VARIANCE = 1e-24  # as a share of the column's variance: what rounding alone can leave
_THIN = 1e-6  # smoothing below this leaves a class with no spread too thin to be met again


class Gaussians:
    def __init__(self, X: Matrix, groups: Groups, smoothing: float, names: Labels | None) -> None:
        varying, origin = varying_columns(X, names)
        means, variances, overall = _moments(X - origin, groups)
        origin[np.isnan(origin)] = 0  # a column with no value at all
        overall = overall * varying
        self.no_spread = varying & (variances <= _NO_VARIANCE * overall)
        self.added = max(smoothing, _NO_VARIANCE) * overall
        self.means, self._varying = origin + means, varying
        self._adopt(variances * varying + self.added)
        self.thickness = 0.0
        if smoothing < _THIN and self.no_spread.any():
            self._thicken(X, groups, overall)

    def _adopt(self, variances: Matrix) -> None:
        self.variances, usable = variances, np.where(self._varying, variances, 1)
        self._curvatures = -0.5 * self._varying / usable
        self._peaks = -0.5 * self._varying * np.log(2 * np.pi * usable)

    @np.errstate(divide="ignore")  # a class whose rows all weigh nothing
    def _thicken(self, X: Matrix, groups: Groups, overall: Vector) -> None:
        thin, log_counts = self.variances, np.log(groups.totals)[:, None]
        options = {share: thin + self.no_spread * share**2 * overall for share in THICKNESSES}

        def weight_right(share: float) -> float:
            self._adopt(options[share])
            right = (self.of_rows(X) + log_counts).argmax(axis=0) == groups.codes
            return float(groups.weights @ right)

        self.thickness = max(options, key=weight_right)
        self._adopt(options[self.thickness])

    def of_rows(self, X: Matrix) -> Matrix:
        missing = np.isnan(X)
        gaps = missing.any()
        scores = np.empty((len(self.means), len(X)))
        for code, mean in enumerate(self.means):
            squares = X - mean
            squares *= squares
            if gaps:
                squares[missing] = 0
            scores[code] = squares @ self._curvatures[code]
        scores += self._peaks @ ~missing.T if gaps else self._peaks.sum(axis=1)[:, None]
        return scores

    def of_cells(self, values: Vector, columns: Indices) -> Matrix:
        squares = np.square(values - self.means[:, columns])
        terms = self._peaks[:, columns] + self._curvatures[:, columns] * squares
        return np.where(np.isnan(values), 0, terms)

    def sample(self, codes: Indices, rng: np.random.Generator) -> Matrix:
        return rng.normal(self.means[codes], np.sqrt(self.variances)[codes])


def _moments(X: Matrix, groups: Groups) -> tuple[Matrix, Matrix, Vector]:
    """Each class's means and variances, and the overall variances, of the cells that are there."""
    missing = np.isnan(X)
    gaps = missing.any()
    counts = groups.sums(1.0 - missing) if gaps else groups.totals[:, None]
    divisors = np.where(counts > 0, counts, 1)
    if gaps:
        X = np.where(missing, 0, X)
    means = groups.sums(X) / divisors
    residuals = X - pick(means, groups.codes, axis=0)
    if gaps:
        residuals[missing] = 0
    variances = groups.sums(np.square(residuals, out=residuals)) / divisors

    total = counts.sum(axis=0)
    shares = counts / np.where(total > 0, total, 1)
    centre = (shares * means).sum(axis=0)
    overall = (shares * (variances + np.square(means - centre))).sum(axis=0)
    # Where gaps leave a class no mean or no spread of its own, it borrows the column's.
    unknown = counts == 0
    borrows = unknown
    if gaps:
        borrows = unknown | (groups.sums(1.0 * missing) > 0) & (variances <= _NO_VARIANCE * overall)
    return np.where(unknown, centre, means), np.where(borrows, overall, variances), overall


def warn_of_no_spread(fitted: Gaussians, classes: Labels, names: Labels | None) -> None:
    if fitted.thickness:
        code, column = np.argwhere(fitted.no_spread)[0]
        warnings.warn(
            f"Class {classes.tolist()[code]!r} has only one value in column "
            f"{name_column(column, names)}, so it was given {100 * fitted.thickness:g}% of the "
            "column's overall spread. Add more varied rows, or raise var_smoothing.",
            DegenerateDataWarning,
            stacklevel=4,
        )


@estimator
class GaussianNB(NaiveBayes):
    """Naive Bayes for measurements. It learns the means `theta_` and the variances `var_`."""

    priors: Data = None
    var_smoothing: NonNegative = 1e-9

    def _choose_priors(self, counts: Vector) -> None:
        self._set_priors(counts, self.priors)

    def _fit_likelihood(self, X: Matrix, groups: Groups) -> Gaussians:
        names = self._column_names()
        fitted = Gaussians(X, groups, self.var_smoothing, names)
        warn_of_no_spread(fitted, self.classes_, names)
        self.theta_, self.var_, self.epsilon_ = fitted.means, fitted.variances, fitted.added
        return fitted
