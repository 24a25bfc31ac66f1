"""Number the categories of a column, or the classes of a target: 0, 1, 2, …"""

from typing import Any, Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix
from pyml.base import BaseEstimator, check_is_fitted
from pyml.parameters import estimator
from pyml.preprocessing.categories import (
    UNSEEN,
    Categories,
    CategoryEncoder,
    code_column,
    decode_column,
    find_categories,
)
from pyml.validation import check_column, check_matrix, check_targets, is_missing


@estimator
class OrdinalEncoder(CategoryEncoder):
    """One column of codes for each column. Give `categories` where their order has a meaning."""

    categories: Categories = "auto"
    handle_unknown: Literal["use_encoded_value", "error"] = "use_encoded_value"
    unknown_value: float = -1
    encoded_missing_value: float = np.nan

    def fit(self, X: Data, y: Data = None) -> Self:
        table = self._start_fit(X)
        self._learn_categories(table, self.categories)
        most = max(np.count_nonzero(~is_missing(known)) for known in self.categories_)
        for name in ("unknown_value", "encoded_missing_value"):
            if getattr(self, name) in range(most):
                raise ValueError(
                    f"{name} is {getattr(self, name)}, which is a category's code. Use -1 or NaN."
                )
        if self.handle_unknown == "error":
            self._codes(table, refuse_unseen=True)
        return self

    def transform(self, X: Data) -> Matrix:
        table = self._check_query(X)
        codes = self._codes(table, refuse_unseen=self.handle_unknown == "error").T
        encoded = np.where(codes == UNSEEN, float(self.unknown_value), codes)
        encoded[is_missing(table)] = self.encoded_missing_value
        return encoded

    def inverse_transform(self, X: Data) -> Labels:
        """The categories again. An unseen one comes back as None, and a missing one as NaN."""
        encoded = check_matrix(self._check_query(X), allow_nan=True)
        missing = np.isnan(encoded) | (encoded == self.encoded_missing_value)
        codes = np.where(missing | (encoded == self.unknown_value), UNSEEN, encoded)
        decoded = np.empty(codes.shape, dtype=object)
        for index, known in enumerate(self.categories_):
            checked = _check_codes(codes[:, index], UNSEEN, len(known))
            decoded[:, index] = decode_column(checked, known)
        decoded[missing] = np.nan
        return decoded

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        return self._input_names(input_features)


class LabelEncoder(BaseEstimator):
    """Codes for a target's labels. pyml's classifiers do this themselves."""

    def fit(self, y: Data) -> Self:
        self.classes_ = find_categories(check_column(y))
        return self

    def transform(self, y: Data) -> Indices:
        check_is_fitted(self)
        labels = check_column(y)
        codes = code_column(labels, self.classes_)
        if unseen := labels[codes == UNSEEN].tolist():
            raise ValueError(f"y holds {unseen[0]!r}, which fit never saw. Fit on every label.")
        return codes

    def fit_transform(self, y: Data) -> Indices:
        return self.fit(y).transform(y)

    def inverse_transform(self, y: Data) -> Labels:
        check_is_fitted(self)
        return self.classes_[_check_codes(check_targets(y), 0, len(self.classes_))]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")


def _check_codes(values: Any, least: int, count: int) -> Indices:
    wrong = (values < least) | (values >= count) | (values != np.floor(values))
    if wrong.any():
        raise ValueError(f"{values[wrong][0]:g} is not a code. They run from 0 to {count - 1}.")
    return np.asarray(values, dtype=np.intp)
