"""Naive Bayes for a table that mixes kinds of column. Each kind has its own likelihood.

    log p(x | c) = Σ Gaussian terms + Σ categorical terms + Σ multinomial terms

Leaving a term out of the sum is the same as averaging over all that its cell might have held. So
a missing cell is simply skipped, and so is a category that training never saw.
"""

from typing import Any, ClassVar

import numpy as np

from pyml.arrays import Data, Indices, Labels, Mask, Matrix, Vector
from pyml.columns import pick_columns
from pyml.generative.statistics import Groups
from pyml.naive_bayes.base import Likelihood
from pyml.naive_bayes.categorical import Categoricals
from pyml.naive_bayes.column_kinds import text_columns
from pyml.naive_bayes.discrete import DiscreteNB
from pyml.naive_bayes.gaussian import Gaussians, warn_of_no_spread
from pyml.naive_bayes.multinomial import Multinomials
from pyml.parameters import NonNegative, estimator
from pyml.preprocessing.categories import code_column, find_categories
from pyml.sparse import SparseMatrix, hstack
from pyml.validation import (
    check_matrix,
    check_matrix_or_sparse,
    check_table,
    is_missing,
    is_sparse,
    name_column,
)

_KINDS = "gaussian", "categorical", "count"


class Product:
    """Likelihoods of several kinds, each over its own columns."""

    def __init__(self, X: Any, kinds: Labels) -> None:
        self._kinds, self._sparse = kinds, isinstance(X, SparseMatrix)
        self.columns = {kind: (kinds == kind).nonzero()[0] for kind in _KINDS}
        self.parts: dict[str, Likelihood] = {}
        self.categories = [_categories_of(column) for column in self._labels(X).T]

    def blocks(self, X: Any) -> dict[str, Any]:
        """X's columns of each kind, as the numbers that its likelihood takes."""
        labels = self._labels(X)
        codes = np.empty(labels.shape, order="F")
        for index, known in enumerate(self.categories):
            codes[:, index] = code_column(labels[:, index], known)
        codes[is_missing(labels)] = -1
        if isinstance(X, SparseMatrix):
            measured, counts = X[:, self.columns["gaussian"]].toarray(), X[:, self.columns["count"]]
        else:
            X = check_matrix(np.where(self._kinds == "categorical", 0, X), allow_nan=True)
            measured, counts = X[:, self.columns["gaussian"]], X[:, self.columns["count"]]
            counts = np.nan_to_num(counts)
        return {"gaussian": measured, "categorical": codes, "count": counts}

    def _labels(self, X: Any) -> Labels:
        labels = X[:, self.columns["categorical"]]
        return np.asarray(labels.toarray() if isinstance(X, SparseMatrix) else labels)

    def of_rows(self, X: Any) -> Matrix:
        blocks = self.blocks(X)
        return np.asarray(sum(part.of_rows(blocks[kind]) for kind, part in self.parts.items()))

    def of_cells(self, values: Labels, columns: Indices) -> Matrix:
        terms, order = [], []
        for kind, part in self.parts.items():
            cells = (self._kinds[columns] == kind).nonzero()[0]
            within = np.searchsorted(self.columns[kind], columns[cells])
            terms.append(part.of_cells(self._numbers(values[cells], kind, within), within))
            order.append(cells)
        return np.hstack(terms)[:, np.concatenate(order).argsort()]

    def _numbers(self, values: Labels, kind: str, within: Indices) -> Vector:
        """Single cells of one kind, as `blocks` would give them."""
        missing = is_missing(values)
        if kind != "categorical":
            return np.where(missing, 0 if kind == "count" else np.nan, values).astype(np.float64)
        codes = np.empty(len(values))
        for index, known in enumerate(self.categories):
            codes[within == index] = code_column(values[within == index], known)
        return np.where(missing, -1, codes)

    def sample(self, codes: Indices, rng: np.random.Generator) -> Any:
        blocks = []
        for kind, part in self.parts.items():
            drawn = part.sample(codes, rng)
            if kind == "categorical":
                blocks += [known[drawn[:, [j]]] for j, known in enumerate(self.categories)]
            else:
                blocks.append(drawn)
        order = np.concatenate([self.columns[kind] for kind in self.parts]).argsort()
        return (hstack(blocks) if self._sparse else np.hstack(blocks))[:, order]


def _categories_of(column: Labels) -> Labels:
    """Those that occur. A column with none gets NaN as its only one, so that it can be sampled."""
    present = column[~is_missing(column)]
    return find_categories(present) if len(present) else np.array([np.nan])


@estimator
class MixedNB(DiscreteNB):
    """Naive Bayes for a table as it comes, with numbers, categories and gaps.

    Columns are Gaussian unless `count_features` or `categorical_features` names them. The latter
    defaults to those that hold text, True and False, or a pandas category. `kinds_` gives each
    column's kind; the other fitted attributes cover the columns of one kind, in order.
    """

    categorical_features: Data = None
    count_features: Data = None
    var_smoothing: NonNegative = 1e-9

    _allows_nan: ClassVar[bool] = True
    _allows_sparse: ClassVar[bool] = True

    def _check_X(self, X: Data) -> Any:
        if is_sparse(X):
            return check_matrix_or_sparse(X)
        table = check_table(X)
        return table if table.dtype.kind in "fiu" else table.astype(object, copy=False)

    def _start_fit(self, X: Data) -> Any:
        table = super()._start_fit(X)
        counted = self._pick("count_features")
        categorical = self._pick("categorical_features")
        if self.categorical_features is None:
            categorical = text_columns(X, table) & ~counted
        if (both := counted & categorical).any():
            raise ValueError(
                f"Column {name_column(int(both.argmax()), self._column_names())} is in both "
                "categorical_features and count_features. Take it out of one."
            )
        self._kinds = np.array(_KINDS)[categorical + 2 * counted]
        return table

    def _pick(self, parameter: str) -> Mask:
        chosen = getattr(self, parameter)
        return pick_columns(parameter, chosen, self.n_features_in_, self._column_names())

    def _fit_likelihood(self, X: Any, groups: Groups) -> Product:
        product = Product(X, self._kinds)
        blocks, names = product.blocks(X), self._column_names()
        if names is None:
            names = np.arange(self.n_features_in_)
        if len(columns := product.columns["gaussian"]):
            gaussians = Gaussians(blocks["gaussian"], groups, self.var_smoothing, names[columns])
            warn_of_no_spread(gaussians, self.classes_, names[columns])
            product.parts["gaussian"] = gaussians
        if len(columns := product.columns["count"]):
            product.parts["count"] = Multinomials(
                blocks["count"], groups, self.alpha, names[columns]
            )
        if product.categories:
            sizes = np.array([len(known) for known in product.categories])
            product.parts["categorical"] = Categoricals(
                blocks["categorical"], groups, self.alpha, sizes
            )
        self._publish(product)
        return product

    def _publish(self, product: Product) -> None:
        self.kinds_, self.categories_ = self._kinds, product.categories
        for part in product.parts.values():
            if isinstance(part, Gaussians):
                self.theta_, self.var_ = part.means, part.variances
            elif isinstance(part, Categoricals):
                self.category_count_, self.category_log_prob_ = part.counts, part.log_shares
            elif isinstance(part, Multinomials):
                self.feature_count_, self.feature_log_prob_ = part.counts, part.log_shares
