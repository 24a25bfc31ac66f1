"""One 0/1 column for each category, which implies no order among them.

    colour        blue  green  red
    red      →     0     0      1
    blue           1     0      0
    (unseen)       0     0      0

Rare categories can share one column, which comes last.
"""

from dataclasses import dataclass
from numbers import Integral
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np

from pyml.arrays import Data, Indices, Labels, Mask
from pyml.base import check_is_fitted
from pyml.parameters import Count, Range, estimator
from pyml.preprocessing.categories import UNSEEN, Categories, CategoryEncoder, decode_column
from pyml.sparse import SparseMatrix
from pyml.validation import check_matrix

_NO_COLUMN = -1


@dataclass
class _Block:
    """The output columns of one input column."""

    columns: Indices  # the column of each category, and last that of an unseen one
    titles: Labels  # what each column stands for
    dropped: Labels  # what a row of zeros stands for, if anything


@estimator
class OneHotEncoder(CategoryEncoder):
    """`drop` leaves out a first category, so that a linear model's columns are independent."""

    categories: Categories = "auto"
    drop: Literal["first", "if_binary"] | None = None
    sparse_output: bool = True
    dtype: Any = np.float64
    handle_unknown: Literal["ignore", "infrequent_if_exist", "error"] = "ignore"
    min_frequency: Count | Annotated[float, Range(0, 1, "()")] | None = None
    max_categories: Count | None = None

    _removes_nan: ClassVar[bool] = True

    def fit(self, X: Data, y: Data = None) -> Self:
        table = self._start_fit(X)
        self._learn_categories(table, self.categories)
        codes = self._codes(table, refuse_unseen=self.handle_unknown == "error")
        self._blocks: list[_Block] = []
        self.infrequent_categories_: list[Labels | None] = []
        for column, known in zip(codes, self.categories_, strict=True):
            rare = self._rare(np.bincount(column[column != UNSEEN], minlength=len(known)))
            self._blocks.append(self._lay_out(known, rare))
            self.infrequent_categories_.append(known[rare] if rare.any() else None)
        return self

    def transform(self, X: Data) -> Any:
        codes = self._codes(self._check_query(X), refuse_unseen=self.handle_unknown == "error")
        starts = self._starts()
        within = np.array([b.columns[c] for b, c in zip(self._blocks, codes, strict=True)]).T
        hot = within != _NO_COLUMN  # (rows, input columns)
        indptr = np.append(0, hot.sum(axis=1).cumsum()).astype(np.intp)
        indices = (within + starts[:-1])[hot]
        ones = SparseMatrix(np.ones(len(indices)), indices, indptr, (len(hot), int(starts[-1])))
        return ones if self.sparse_output else ones.toarray().astype(self.dtype, copy=False)

    def inverse_transform(self, X: Data) -> Labels:
        """The categories again. A row of zeros is the dropped category, or else None."""
        check_is_fitted(self)
        encoded, starts = check_matrix(X), self._starts()
        if encoded.shape[1] != starts[-1]:
            raise ValueError(
                f"X has {encoded.shape[1]} columns but this encoder makes {starts[-1]}."
            )
        decoded = np.empty((len(encoded), len(self._blocks)), dtype=object)
        for index, block in enumerate(self._blocks):
            ones = encoded[:, starts[index] : starts[index + 1]]
            codes = np.column_stack([~ones.any(axis=1), ones]).argmax(axis=1)
            titles = np.append(block.dropped, block.titles)
            decoded[:, index] = decode_column(codes - 1 + len(block.dropped), titles)
        return decoded

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        pairs = zip(self._input_names(input_features), self._blocks, strict=True)
        return np.array(
            [f"{name}_{t}" for name, block in pairs for t in block.titles], dtype=object
        )

    def _rare(self, counts: Indices) -> Mask:
        least = self.min_frequency or 0
        rare = counts < (least if isinstance(least, Integral) else least * counts.sum())
        most = self.max_categories
        if most is not None and np.count_nonzero(~rare) + rare.any() > most:
            rare[counts.argsort(kind="stable")[: len(counts) - most + 1]] = True
        return np.asarray(rare)

    def _lay_out(self, known: Labels, rare: Mask) -> _Block:
        titles = known[~rare].tolist()
        columns = np.where(rare, len(titles), (~rare).cumsum() - 1)
        shared = rare.any() and self.handle_unknown == "infrequent_if_exist"
        columns = np.append(columns, len(titles) if shared else _NO_COLUMN)
        named = np.array(titles + ["infrequent"] * bool(rare.any()), dtype=object)
        cut = int(self.drop == "first" or (self.drop == "if_binary" and len(named) == 2))
        return _Block(np.maximum(columns - cut, _NO_COLUMN), named[cut:], named[:cut])

    def _starts(self) -> Indices:
        return np.cumsum([0, *(len(block.titles) for block in self._blocks)], dtype=np.intp)
