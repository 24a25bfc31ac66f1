"""Word counts: cell (i, j) is how often term j occurs in document i. Terms are in sorted order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count, repeat
from numbers import Integral
from typing import Any, Self

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels
from pyml.base import check_is_fitted
from pyml.feature_extraction.terms import TermReader
from pyml.parameters import Count, Proportion, Whole, estimator
from pyml.sparse import SparseMatrix, vstack
from pyml.validation import check_matrix_or_sparse

_DOCUMENTS_PER_BLOCK = 1000
_UNKNOWN = -1


@estimator
class CountVectorizer(TermReader):
    """`vocabulary_` maps each term to its column. Terms outside it are ignored.

    `min_df` and `max_df` bound the documents that a term is in: a whole number counts them, and
    a float is a share of all.
    """

    max_df: Count | Proportion = 1.0
    min_df: Whole | Proportion = 1
    max_features: Count | None = None
    vocabulary: Data = None
    binary: bool = False

    def fit(self, X: Data, y: Data = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Data, y: Data = None, **fit_params: Any) -> SparseMatrix:
        vars(self).pop("vocabulary_", None)
        if self.vocabulary is not None:
            return self._count_known(X)
        seen: dict[str, int] = defaultdict(count().__next__)  # a new term takes the next number
        counts = self._count(X, lambda terms: map(seen.__getitem__, terms), seen)
        if not seen:
            raise ValueError(
                "The documents hold no terms, which leaves an empty vocabulary. Check stop_words "
                "and token_pattern: by default a word has at least two letters or digits."
            )
        terms = sorted(seen)
        numbers = np.array([seen[term] for term in terms])
        kept = self._worth_keeping(counts, numbers)
        self.vocabulary_ = {terms[place]: column for column, place in enumerate(kept.tolist())}
        return counts[:, numbers[kept]]  # type: ignore[no-any-return]

    def transform(self, X: Data) -> SparseMatrix:
        return self._count_known(X)

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        known = self._known_terms()
        return np.fromiter(sorted(known, key=known.__getitem__), dtype=object)

    def inverse_transform(self, X: Data) -> list[Labels]:
        """The terms that each row holds."""
        terms, rows = self.get_feature_names_out(), as_sparse(check_matrix_or_sparse(X))
        if rows.shape[1] != len(terms):
            raise ValueError(f"X has {rows.shape[1]} columns but there are {len(terms)} terms.")
        return [terms[np.sort(found)] for found in np.split(rows.indices, rows.indptr[1:-1])]

    def _known_terms(self) -> dict[str, int]:
        if self.vocabulary is not None and not hasattr(self, "vocabulary_"):
            self.vocabulary_ = _check_vocabulary(self.vocabulary)
        check_is_fitted(self)
        return self.vocabulary_

    def _count_known(self, X: Data) -> SparseMatrix:
        known = self._known_terms()
        return self._count(X, lambda terms: map(known.get, terms, repeat(_UNKNOWN)), known)

    def _count(
        self, X: Data, number: Callable[[list[str]], Iterable[int]], terms: Mapping[str, int]
    ) -> SparseMatrix:
        """Count each document's terms. `number` gives their columns, and may add to `terms`."""
        analyse = self.build_analyzer()
        documents = _check_documents(X, only_text=not callable(self.analyzer))
        blocks = []
        for start in progress.each(range(0, len(documents), _DOCUMENTS_PER_BLOCK)):
            columns: list[int] = []
            ends = [0]
            for document in documents[start : start + _DOCUMENTS_PER_BLOCK]:
                columns.extend(number(analyse(document)))
                ends.append(len(columns))
            blocks.append(_tally(np.array(columns, dtype=np.int64), np.diff(ends)))
        counts = vstack([SparseMatrix(*block, (len(block[2]) - 1, len(terms))) for block in blocks])
        return counts.with_data(np.ones(counts.nnz)) if self.binary else counts

    def _worth_keeping(self, counts: SparseMatrix, numbers: Indices) -> Indices:
        """Which of these columns are neither too rare nor too common, as places in `numbers`."""
        least, most = (
            bound if isinstance(bound, Integral) else bound * len(counts)
            for bound in (self.min_df, self.max_df)
        )
        documents = np.bincount(counts.indices)[numbers]
        kept = np.flatnonzero((documents >= least) & (documents <= most))
        if not len(kept):
            raise ValueError(
                f"No term is in at least {least:g} and at most {most:g} of the {len(counts):,} "
                "documents. Lower min_df or raise max_df."
            )
        commonest = np.argsort(-counts.sum(axis=0)[numbers[kept]], kind="stable")
        return np.sort(kept[commonest[: self.max_features]])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def as_sparse(X: Any) -> SparseMatrix:
    """A checked matrix as a sparse one that stores no zeros."""
    if not isinstance(X, SparseMatrix):
        return SparseMatrix.from_dense(X)
    if X.data.all():
        return X
    real = X.data != 0
    return SparseMatrix.from_cells(X.data[real], X.rows[real], X.indices[real], X.shape)


def _tally(columns: Labels, lengths: Indices) -> tuple[Any, Indices, Indices]:
    """`data`, `indices` and `indptr`, from every occurrence's column and each row's number."""
    rows = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)
    cells, counts = np.unique((rows << 32 | columns)[columns != _UNKNOWN], return_counts=True)
    indptr = np.searchsorted(cells >> 32, np.arange(len(lengths) + 1))
    return counts.astype(np.float64), (cells & 0xFFFFFFFF).astype(np.intp), indptr


def _check_documents(X: Data, only_text: bool) -> list[Any]:
    if isinstance(X, str | bytes) or not np.iterable(X):
        raise ValueError(f"X is one {type(X).__name__} but must be a list of documents. Pass [X].")
    if getattr(X, "ndim", 1) != 1:
        X = np.asarray(X)
        if X.shape[1:] != (1,):
            raise ValueError(f"X has shape {X.shape} but must be one column of documents.")
        X = X[:, 0]
    documents = [text.decode() if isinstance(text, bytes) else text for text in X]
    if not documents:
        raise ValueError("X has no documents. Add at least one.")
    for row, text in enumerate(documents if only_text else ()):
        if not isinstance(text, str):
            raise ValueError(
                f'Document {row} is {text!r}, which is not text. Write "" for one that is missing.'
            )
    return documents


def _check_vocabulary(given: Data) -> dict[str, int]:
    if isinstance(given, str) or not np.iterable(given):
        raise ValueError(f"vocabulary is {given!r} but must be a list of terms, or a dict.")
    if not isinstance(given, Mapping):
        ordered = sorted(given) if isinstance(given, set | frozenset) else given
        given = {term: column for column, term in enumerate(ordered)}
    if not given or set(given.values()) != set(range(len(given))):
        raise ValueError(
            "vocabulary must hold at least one term and none twice, and number them 0, 1, 2, … "
            "if it is a dict."
        )
    return dict(given)
