"""Ordered target statistics: replace a category by the mean target of its rows, without a leak.

A plain mean would hand each training row its own answer. So the rows are put in a random order,
and a row sees only those before it:

    xᵢ ↦ (Σ_{j before i, xⱼ = xᵢ} yⱼ + a·p) / (their number + a)

p is the mean of all y, and a is `smooth`. New rows see every training row. For classes, y is 1
for the class and 0 otherwise: one column for two classes, and one for each where there are more.
"""

from typing import Any, ClassVar, Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix
from pyml.parameters import Positive, Seed, estimator
from pyml.preprocessing.categories import CategoryEncoder
from pyml.validation import check_column, check_labels, check_targets

# Whole numbers with more distinct values than this are taken for amounts, not for classes.
_MOST_CLASSES = 20


@estimator
class OrderedTargetEncoder(CategoryEncoder):
    """Train on what `fit_transform` gives, as a Pipeline does: `transform` is for new rows.

    With `shuffle=False` the rows' own order is used, which suits rows that are in order of time.
    """

    target_type: Literal["auto", "continuous", "binary", "multiclass"] = "auto"
    smooth: Positive = 1.0
    shuffle: bool = True
    random_state: Seed = None

    _removes_nan: ClassVar[bool] = True

    def fit(self, X: Data, y: Data = None) -> Self:
        self._learn(X, y)
        return self

    def fit_transform(self, X: Data, y: Data = None) -> Matrix:  # type: ignore[override]
        codes, deviations = self._learn(X, y)
        rows = len(deviations)
        rng = np.random.default_rng(self.random_state)
        order = rng.permutation(rows) if self.shuffle else np.arange(rows)
        return np.hstack([self._from_earlier_rows(column, deviations, order) for column in codes])

    def transform(self, X: Data) -> Matrix:
        codes = self._codes(self._check_query(X))
        # An unseen category, at position −1, gets the mean of all y.
        tables = (np.vstack([encoding, self.target_mean_]) for encoding in self.encodings_)
        return np.hstack([table[column] for table, column in zip(tables, codes, strict=True)])

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        names = self._input_names(input_features)
        if self.target_type_ != "multiclass":
            return names
        return np.array([f"{name}_{c}" for name in names for c in self.classes_], dtype=object)

    def _learn(self, X: Data, y: Data) -> tuple[Indices, Matrix]:
        """Fit, and give the codes, (columns, rows), and y − p, (rows, statistics)."""
        table = self._start_fit(X)
        targets = self._read_targets(check_column(y, len(table)))
        self._learn_categories(table)
        codes = self._codes(table)
        self.target_mean_ = targets.mean(axis=0)
        deviations = targets - self.target_mean_
        self.encodings_ = []  # for each column, (categories, statistics)
        for column in codes:
            sums = np.array([np.bincount(column, one) for one in deviations.T], np.float64).T
            self.encodings_.append(self._smoothed(sums, np.bincount(column)))
        return codes, deviations

    def _read_targets(self, y: Labels) -> Matrix:
        kind = self.target_type
        if kind == "continuous" or (kind == "auto" and _are_amounts(y)):
            targets, self.target_type_ = check_targets(y), "continuous"
            return targets[:, None]
        self.classes_, codes = check_labels(y)
        count = len(self.classes_)
        if kind == "binary" and count > 2:
            raise ValueError(
                f'target_type is "binary" but y has {count} classes. Use "multiclass".'
            )
        self.target_type_ = "multiclass" if count > 2 else "binary"
        shown = np.arange(count) if count > 2 else count - 1
        return np.asarray(codes[:, None] == shown, dtype=np.float64)

    def _from_earlier_rows(self, column: Indices, deviations: Matrix, order: Any) -> Matrix:
        order = order[column[order].argsort(kind="stable")]  # by category, then by turn
        grouped = column[order]
        first = grouped.searchsorted(grouped)  # where each row's category starts
        before = np.zeros_like(deviations)
        np.cumsum(deviations[order[:-1]], axis=0, out=before[1:])
        encoded = np.empty_like(deviations)
        encoded[order] = self._smoothed(before - before[first], np.arange(len(order)) - first)
        return encoded

    def _smoothed(self, sums: Matrix, counts: Indices) -> Matrix:
        """The formula above, from sums of y − p."""
        return np.asarray(self.target_mean_ + sums / (counts[:, None] + self.smooth))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _are_amounts(y: Labels) -> bool:
    values = set(y.tolist())
    if any(isinstance(value, str) for value in values):
        return False
    numbers = check_targets(y)
    return len(values) > _MOST_CLASSES or bool((numbers != np.floor(numbers)).any())
