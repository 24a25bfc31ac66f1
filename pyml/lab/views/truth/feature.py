"""One numeric column of the training rows, class by class, and its truth if that is known."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from pyml.arrays import Data, Labels, Matrix, Vector
from pyml.datasets import GaussianClasses
from pyml.inference.distributions import normal_sf
from pyml.lab.catalogue.entries import Setting, Value, menu, slider
from pyml.lab.dataset import Dataset
from pyml.lab.planes import Slice
from pyml.lab.views import Axis, Context, Line, Mark, Overlay, Rule, pick
from pyml.naive_bayes import GaussianNB
from pyml.theory import Marginal

MOST_ROWS = 5000
ALL_ROWS = "All rows"  # the one group of a regression

_marginal_of = lru_cache(maxsize=2)(Marginal.of)


@dataclass(frozen=True, eq=False)
class Feature:
    data: Dataset
    column: int  # one past the last is a regression's target
    name: str
    values: Vector
    labels: Labels  # each value's class
    note: str

    @cached_property
    def classes(self) -> list[Any]:
        return list(np.unique(self.labels).tolist())

    @cached_property
    def groups(self) -> list[Vector]:
        return [self.values[self.labels == label] for label in self.classes]

    @cached_property
    def sample(self) -> Marginal:
        return Marginal(self.groups)

    @cached_property
    def truth(self) -> Marginal | None:
        """For the same classes as the sample has."""
        if self.data.truth is None or self.data.source is None:
            return None
        whole, names = _marginal_of(self.data.truth, self.column), self.data.source.classes
        met = [names.index(label) for label in self.classes] if names else [0]
        return Marginal([whole.groups[c] for c in met], whole.priors[met] / whole.priors[met].sum())

    @cached_property
    def bells(self) -> GaussianClasses:
        """A Gaussian fitted to each class, and never too thin to draw."""
        fitted = GaussianNB(var_smoothing=1e-5).fit(self.values[:, None], self.labels)
        variances = np.maximum(fitted.var_, (self.xs[1] - self.xs[0]) ** 2)
        return GaussianClasses(fitted.theta_, variances[:, :, None], fitted.class_prior_)

    def bells_below(self, x: Data) -> Matrix:
        """P(X ≤ x | c) under the fitted Gaussians, as (classes, places)."""
        return np.asarray(normal_sf((self.bells.means - x) / self.bells.covariances[:, 0] ** 0.5))

    def bells_joint(self, x: Vector) -> Matrix:
        """p(x, c) under the fitted Gaussians, as (classes, places)."""
        return np.asarray(np.exp(self.bells.log_joint(x[:, None]).T))

    @cached_property
    def xs(self) -> Vector:
        """Where curves are drawn."""
        low, high = self.values.min(), self.values.max()
        return np.linspace(low - 0.12 * (high - low), high + 0.12 * (high - low), 301)

    @property
    def axis(self) -> Axis:
        return Axis(self.name, domain=(self.xs[0], self.xs[-1]))

    @cached_property
    def stops(self) -> list[float]:
        """Round numbers across the axis, for a handle to rest at."""
        return list(self._multiples(120, self.xs[0], self.xs[-1])[1:-1].tolist())

    @cached_property
    def edges(self) -> Vector:
        """Of a histogram's bars, which are centred on round numbers."""
        bars = min(max(2 * len(self.values) ** 0.5, 8), 40)
        centres = self._multiples(bars, self.values.min(), self.values.max())
        half = (centres[1] - centres[0]) / 2
        return np.append(centres - half, centres[-1] + half)

    def rest(self, value: object, default: float) -> float:
        """A handle's place: its option if that lies on this axis, or else the stop at `default`."""
        if isinstance(value, int | float) and self.xs[0] <= value <= self.xs[-1]:
            return value
        return min(self.stops, key=lambda stop: abs(stop - default))

    def handle(self, name: str, label: str) -> Setting:
        return slider(name, label, self.stops, "")

    def paint(self, code: int) -> dict[str, Any]:
        """A mark's arguments for a class's colour."""
        return {"classes": self.classes[code]} if self.data.classify else {"color": "model"}

    def true_densities(self) -> Matrix | None:
        width = (self.xs[-1] - self.xs[0]) / 30
        return self.truth.density(self.xs, width) if self.truth else None

    def _multiples(self, count: float, low: float, high: float) -> Vector:
        """About `count` multiples of a round step, from at most `low` to at least `high`."""
        power = math.floor(math.log10((high - low) / count))
        steps = [digit * 10.0**power for digit in (1, 2, 5, 10)]
        step = min(steps, key=lambda each: abs(math.log(each * count / (high - low))))
        multiples = range(math.floor(low / step), math.ceil(high / step) + 1)
        return np.array([round(multiple * step, -power) for multiple in multiples])


def choose_feature(context: Context, name: object) -> tuple[Feature, Setting]:
    """The column of this name, and the menu. It starts at the target, or at the stage's first."""
    data = context.data
    columns = {data.features[column]: column for column in data.columns("number", "date")}
    first = next((each for each in _on_stage(context) if each in columns), None)
    if not data.classify:
        columns, first = {data.target: len(data.fields)} | columns, data.target
    if not columns:
        raise ValueError("This needs a column of numbers. Add one to the features.")
    chosen = pick(name if name in list(columns) else first, list(columns))
    feature = context.bench.remembered(
        "one feature", (data, chosen), lambda: _read(data, columns[chosen], chosen)
    )
    words: dict[Value, str] = {each: each for each in columns}
    return feature, menu("feature", "Column", words, "")


def stage_axis(context: Context, feature: Feature) -> str | None:
    """The stage's axis that shows this column, "x" or "y", if either does."""
    return dict(zip(_on_stage(context), "xy", strict=False)).get(feature.name)


def across_stage(context: Context, feature: Feature, at: Data, name: str) -> Overlay | None:
    """Lines at these values of the column, if the stage shows it."""
    if (axis := stage_axis(context, feature)) is None:
        return None
    x, y = (at, None) if axis == "x" else (None, at)
    return Overlay([Rule(x=x, y=y, color="ink", dashed=True, name=name)])


def truth_lines(feature: Feature, densities: Matrix | None) -> list[Mark]:
    if densities is None:
        return []
    return [Line(feature.xs, densities, width=1.25, color="ink", dashed=True, name="Truth")]


def _on_stage(context: Context) -> list[str]:
    data = context.data
    if not data.train.any() or not isinstance(plane := context.plane, Slice):
        return []
    return [data.features[column] for column in plane.columns] + [data.target]


def _read(data: Dataset, column: int, name: str) -> Feature:
    X, y = data.training
    values = X[:, column] if column < X.shape[1] else y
    rows, note = np.flatnonzero(~np.isnan(values)), ""
    if len(rows) > MOST_ROWS:
        rows = np.random.default_rng(0).choice(rows, MOST_ROWS, replace=False)
        note = f"From {MOST_ROWS:,} of the training rows. "
    values = values[rows]
    if len(rows) < 2 or np.ptp(values) <= 1e-12 * np.abs(values).max():
        raise ValueError(f'This needs training rows that differ in "{name}". Add some.')
    labels = y[rows] if data.classify else np.full(len(rows), ALL_ROWS)
    return Feature(data, column, name, values, labels, note)
