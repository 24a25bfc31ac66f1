"""Give different columns different transformers, and set the results side by side.

    ColumnTransformer([
        ("numbers", StandardScaler(), ["age", "fare"]),
        ("kinds", OneHotEncoder(), ["sex"]),
        ("words", TfidfVectorizer(), "name"),      # no list: one flat column, as text needs
    ])

Columns are chosen by name, by position, by a slice, by a mask, or by a function of X.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np

from pyml.arrays import Data, Labels, Matrix
from pyml.base import Transformer, check_is_fitted, clone
from pyml.columns import are_names, positions_in
from pyml.composite import Bunch, Composite, name_parts
from pyml.parameters import Proportion, estimator
from pyml.pipeline import fit_and_transform
from pyml.sparse import hstack
from pyml.validation import (
    check_matrix,
    check_matrix_or_sparse,
    check_table,
    column_names,
    is_sparse,
)


@dataclass
class _Branch:
    name: str
    transformer: Any  # an estimator, "passthrough" or "drop"
    chosen: Any  # the columns as the caller wrote them
    positions: list[int]

    @property
    def is_used(self) -> bool:
        return self.transformer != "drop" and bool(self.positions)

    def take(self, table: Any, positions: list[int]) -> Any:
        cells = table.iloc if hasattr(table, "iloc") else table
        return cells[:, positions[0] if np.isscalar(self.chosen) else positions]


@estimator
class ColumnTransformer(Composite, Transformer):
    """`remainder` treats the columns that no entry names: "drop", "passthrough" or a transformer.

    The result is sparse if some block is, and under `sparse_threshold` of all cells are stored.
    """

    transformers: list[Any] | tuple[Any, ...] = field(kw_only=False)
    remainder: Any = "drop"
    sparse_threshold: Proportion = 0.3
    verbose_feature_names_out: bool = True
    n_jobs: int | None = None

    _parts_parameter: ClassVar[str] = "transformers"
    _entry_fields: ClassVar[tuple[str, ...]] = ("name", "transformer", "columns")

    def fit(self, X: Data, y: Data = None, **params: Any) -> Self:
        self.fit_transform(X, y, **params)
        return self

    def fit_transform(self, X: Data, y: Data = None, **params: Any) -> Any:
        table = self._start_fit(X)
        self._check_parts("passthrough", "drop")
        by_part, branches = self._params_by_part(params), self._plan(table)
        blocks, start = [], 0
        spans = {branch.name: slice(0, 0) for branch in branches}
        for branch in (branch for branch in branches if branch.is_used):
            block = branch.take(table, branch.positions)
            if branch.transformer != "passthrough":
                block = fit_and_transform(
                    branch.transformer, block, y, by_part.get(branch.name, {})
                )
            blocks.append(_as_block(block, branch, len(table)))
            spans[branch.name] = slice(start, start := start + blocks[-1].shape[1])
        stored = sum(len(block.data) if is_sparse(block) else block.size for block in blocks)
        thin = stored < self.sparse_threshold * len(table) * start
        self._branches, self.output_indices_ = branches, spans
        self.sparse_output_ = thin and any(map(is_sparse, blocks))
        return self._join(blocks, len(table))

    def transform(self, X: Data) -> Any:
        table, places = self._locate(X)
        blocks = []
        for branch in (branch for branch in self._branches if branch.is_used):
            block = branch.take(table, [places[position] for position in branch.positions])
            if branch.transformer != "passthrough":
                block = branch.transformer.transform(block)
            blocks.append(_as_block(block, branch, len(table)))
        return self._join(blocks, len(table))

    def get_feature_names_out(self, input_features: Data = None) -> Labels:
        inputs, names = self._input_names(input_features), []
        for branch in (branch for branch in self._branches if branch.is_used):
            made = inputs[branch.positions]
            if branch.transformer != "passthrough":
                made = branch.transformer.get_feature_names_out(made)
            prefix = f"{branch.name}__" if self.verbose_feature_names_out else ""
            names += [f"{prefix}{name}" for name in made]
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise ValueError(
                f"Two columns would be called {repeated[0]!r}. Set verbose_feature_names_out=True."
            )
        return np.array(names, dtype=object)

    @property
    def transformers_(self) -> list[tuple[str, Any, Any]]:
        """The entries with their fitted transformers, and one for any remaining columns."""
        check_is_fitted(self)
        return [(branch.name, branch.transformer, branch.chosen) for branch in self._branches]

    @property
    def named_transformers_(self) -> Bunch:
        return Bunch((name, transformer) for name, transformer, _ in self.transformers_)

    @property
    def _allows_nan(self) -> bool:  # type: ignore[override]
        parts = self._parts().values()
        return all(getattr(part, "_allows_nan", isinstance(part, str)) for part in parts)

    def _check_X(self, X: Data) -> Any:
        # A DataFrame stays one, so that each column keeps its name and type.
        return X if hasattr(X, "iloc") and X.ndim == 2 and X.size else check_table(X)

    def _plan(self, table: Any) -> list[_Branch]:
        branches = []
        for name, transformer, columns in self.transformers:
            chosen = columns(table) if callable(columns) else columns
            branches.append(_Branch(name, clone(transformer), chosen, positions_in(chosen, table)))
        taken = {position for branch in branches for position in branch.positions}
        if rest := [position for position in range(table.shape[1]) if position not in taken]:
            branches.append(_Branch("remainder", clone(self.remainder), rest, rest))
        for name, part in [*self._parts().items(), ("remainder", self.remainder)]:
            if not hasattr(part, "transform") and part not in ("drop", "passthrough"):
                raise ValueError(
                    f"{name} is {part!r} but must be a transformer, 'drop' or 'passthrough'."
                )
        return branches

    def _locate(self, X: Data) -> tuple[Any, dict[int, int]]:
        """X, and where each fitted column now is. Those that were chosen by name may have moved."""
        check_is_fitted(self)
        names = column_names(X)
        if names is None or not any(are_names(branch.chosen) for branch in self._branches):
            return self._check_query(X), {p: p for p in range(self.n_features_in_)}
        needed = sorted({p for b in self._branches if b.is_used for p in b.positions})
        found = positions_in(self.feature_names_in_[needed].tolist(), X)
        return self._check_X(X), dict(zip(needed, found, strict=True))

    def _join(self, blocks: list[Any], rows: int) -> Any:
        if self.sparse_output_:
            return hstack([b if is_sparse(b) else _as_numbers(b) for b in blocks if b.shape[1]])
        dense = [block.toarray() if is_sparse(block) else block for block in blocks]
        return np.hstack(dense) if dense else np.empty((rows, 0))


def make_column_transformer(*pairs: tuple[Any, Any], **options: Any) -> ColumnTransformer:
    """A ColumnTransformer from (transformer, columns) pairs, named after their classes."""
    names = name_parts([transformer for transformer, _ in pairs])
    entries = [(name, *pair) for name, pair in zip(names, pairs, strict=True)]
    return ColumnTransformer(entries, **options)


@dataclass
class make_column_selector:
    """Choose a DataFrame's columns by type, or by a regular expression on their names."""

    pattern: str | None = None
    dtype_include: Any = field(default=None, kw_only=True)
    dtype_exclude: Any = field(default=None, kw_only=True)

    def __call__(self, frame: Any) -> list[Any]:
        if not hasattr(frame, "select_dtypes"):
            raise ValueError(
                "make_column_selector needs a DataFrame. For an array, list positions."
            )
        if self.dtype_include is not None or self.dtype_exclude is not None:
            frame = frame.select_dtypes(self.dtype_include, self.dtype_exclude)
        return [name for name in frame.columns if re.search(self.pattern or "", str(name))]


def _as_numbers(block: Labels) -> Matrix:
    try:
        return check_matrix(block, allow_nan=True)
    except ValueError as error:
        raise ValueError(
            "The result is sparse, so every column that is kept must hold numbers. Encode the "
            f"others, or set sparse_threshold=0. In one block: {error}"
        ) from None


def _as_block(result: Any, branch: _Branch, rows: int) -> Any:
    block = check_matrix_or_sparse(result) if hasattr(result, "tocsr") else result
    if not is_sparse(block):
        block = np.asarray(block)
        if block.dtype.kind in "US":  # or NumPy would spell the other blocks' numbers as text
            block = block.astype(object)
    if block.ndim != 2 or block.shape[0] != rows:
        raise ValueError(
            f"{branch.name!r} gave shape {block.shape} for {rows} rows, but must give rows × "
            'columns. Text needs one bare column, "name"; all else a list, ["name"].'
        )
    return block
