"""tf-idf: weigh each count by how rare its term is, then give every document the same length.

    x_ij = tf_ij · idf_j,      idf_j = 1 + log((1 + n) / (1 + df_j))

df_j of the n documents hold term j. The 1s in the fraction are `smooth_idf`. `sublinear_tf`
replaces tf with 1 + log tf.
"""

from typing import Any, ClassVar, Literal, Self

import numpy as np

from pyml.arrays import Data, Labels
from pyml.base import Transformer
from pyml.exceptions import not_fitted
from pyml.feature_extraction.counts import CountVectorizer, as_sparse
from pyml.parameters import estimator
from pyml.sparse import SparseMatrix


@estimator
class _Weighting(Transformer):
    norm: Literal["l1", "l2"] | None = "l2"
    use_idf: bool = True
    smooth_idf: bool = True
    sublinear_tf: bool = False

    def _learn_idf(self, counts: SparseMatrix) -> None:
        holding = np.bincount(counts.indices, minlength=counts.shape[1]) + self.smooth_idf
        idf = 1 + np.log((len(counts) + self.smooth_idf) / np.maximum(holding, 1))
        self.idf_ = idf if self.use_idf else np.ones(len(idf))

    def _weigh(self, counts: SparseMatrix) -> SparseMatrix:
        tf = counts.data
        if self.sublinear_tf:
            if (tf < 0).any():
                raise ValueError(f"X holds {tf.min():g}, but sublinear_tf needs counts above 0.")
            tf = 1 + np.log(tf)
        weights = tf * self.idf_[counts.indices]
        if self.norm is not None:
            power = 1 if self.norm == "l1" else 2
            lengths = counts.with_data(np.abs(weights) ** power).sum(axis=1) ** (1 / power)
            weights /= np.where(lengths > 0, lengths, 1)[counts.rows]
        return counts.with_data(weights)


@estimator
class TfidfTransformer(_Weighting):
    """tf-idf weights from a matrix of counts, dense or sparse."""

    _allows_sparse: ClassVar[bool] = True

    def fit(self, X: Data, y: Data = None) -> Self:
        self._learn_idf(as_sparse(self._start_fit(X)))
        return self

    def transform(self, X: Data) -> SparseMatrix:
        return self._weigh(as_sparse(self._check_query(X)))

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        return self._input_names(input_features)


@estimator
class TfidfVectorizer(CountVectorizer, _Weighting):
    """tf-idf weights straight from documents."""

    def fit_transform(self, X: Data, y: Data = None, **fit_params: Any) -> SparseMatrix:
        vars(self).pop("idf_", None)
        counts = super().fit_transform(X)
        self._learn_idf(counts)
        return self._weigh(counts)

    def transform(self, X: Data) -> SparseMatrix:
        if not hasattr(self, "idf_"):  # a given vocabulary is not enough
            raise not_fitted(f"This {type(self).__name__} is not fitted yet. Call fit first.")
        return self._weigh(super().transform(X))
