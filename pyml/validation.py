"""Turn what a caller hands in into clean float64 arrays, or say what is wrong with it.

The arrays returned may be the caller's own, so no model writes into them. A few messages
contain a phrase of scikit-learn's, because its conformance checks look for it.
"""

import math
import warnings
from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.exceptions import DataConversionWarning
from pyml.sparse import SparseMatrix

_MOST_FILLED_IN = 1 << 25  # cells, which is 256 MB


def column_names(X: Data) -> Labels | None:
    """A DataFrame's column names, if they are all strings."""
    names = list(getattr(X, "columns", ()))
    if names and all(isinstance(name, str) for name in names):
        return np.array(names, dtype=object)
    return None


def name_column(index: int, names: Labels | None) -> str:
    """How a message refers to a column: "age" in quotes, or its number."""
    return str(index) if names is None else f'"{names[index]}"'


def is_sparse(X: Data) -> bool:
    return isinstance(X, SparseMatrix) or hasattr(X, "tocsr")


def check_table(X: Data) -> Labels:
    """X as a two-dimensional array with at least one cell, of whatever type it holds."""
    table = _as_array(_filled_in(X) if is_sparse(X) else X, "X")
    if table.ndim != 2:
        raise ValueError(
            f"X has shape {table.shape} but must be rows × columns. Reshape your data: "
            "X.reshape(-1, 1) is one column, and X.reshape(1, -1) is one row."
        )
    _check_not_empty(table.shape)
    return table


def check_matrix(X: Data, *, allow_nan: bool = False, for_text: str = "Encode it") -> Matrix:
    """X as a dense matrix of finite numbers. With `allow_nan`, NaN marks a missing value.

    `for_text` opens the advice on a column of strings, which goes on "… with OneHotEncoder".
    """
    names = column_names(X)
    matrix = _as_numbers(check_table(X), "X", names, for_text)
    if not np.isfinite(matrix).all():
        _refuse_infinity(matrix, names)
        if not allow_nan:
            _refuse_missing(matrix, names)
    return matrix


def check_matrix_or_sparse(X: Data) -> Matrix | SparseMatrix:
    """As `check_matrix`, but a sparse matrix (pyml's or SciPy's) stays sparse."""
    if not is_sparse(X):
        return check_matrix(X)
    if not isinstance(X, SparseMatrix):
        if X.ndim != 2:
            raise ValueError(f"X has shape {X.shape} but must be rows × columns.")
        X = X.tocsr(copy=True)
        X.sum_duplicates()
        values = _as_numbers(X.data, "X")
        X = SparseMatrix(values, X.indices.astype(np.intp), X.indptr.astype(np.intp), X.shape)
    sparse: SparseMatrix = X
    _check_not_empty(sparse.shape)
    if not np.isfinite(sparse.data).all():
        raise ValueError("X holds NaN or inf. A sparse matrix must hold finite numbers.")
    return sparse


def check_column(y: Data, rows: int | None = None, name: str = "y") -> Labels:
    """One value for each row, as a flat array of whatever type it holds."""
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    column = _as_array(y, name)
    if column.ndim == 2 and column.shape[1] == 1:
        warnings.warn(
            f"A column-vector y was passed when a 1d array was expected. Pass {name}.ravel().",
            DataConversionWarning,
            stacklevel=2,
        )
        column = column.ravel()
    if column.ndim != 1:
        raise ValueError(f"{name} has shape {column.shape} but must hold one value for each row.")
    if rows is not None and len(column) != rows:
        raise ValueError(f"There are {rows} rows but {name} has {len(column)} values.")
    return column


def check_targets(y: Data, rows: int | None = None, name: str = "y") -> Vector:
    """One finite number for each row."""
    targets = _as_numbers(check_column(y, rows, name), name)
    if bad := np.count_nonzero(~np.isfinite(targets)):
        raise ValueError(f"{name} is NaN or inf in {count_rows(bad)}. Leave those rows out.")
    return targets


def check_labels(y: Data, rows: int | None = None, name: str = "y") -> tuple[Labels, Indices]:
    """The sorted classes, and each row's position among them."""
    labels = check_column(y, rows, name)
    if missing := np.count_nonzero(is_missing(labels)):
        raise ValueError(f"{name} is missing (NaN) in {count_rows(missing)}. Leave those rows out.")
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError(
            f"{name} mixes text and numbers. Make its labels all of one kind."
        ) from None
    if classes.dtype.kind in "fO":
        for label in classes.tolist():
            if isinstance(label, float) and not label.is_integer():
                raise ValueError(
                    f"{name} holds continuous values such as {label:g}, but a classifier needs "
                    "class labels. Use a regressor, or turn the labels into strings."
                )
    return classes, codes


def check_weights(sample_weight: Data, rows: int) -> Vector:
    """Each row's weight; 1 where none is given."""
    if sample_weight is None:
        return np.ones(rows)
    if np.isscalar(sample_weight):
        sample_weight = np.full(rows, sample_weight)
    weights = check_targets(sample_weight, rows, "sample_weight")
    if weights.min() < 0:
        raise ValueError(f"sample_weight holds {weights.min():g}, but no weight may be negative.")
    if not weights.any():
        raise ValueError("Every sample_weight is zero. Give at least one row some weight.")
    return weights


def is_missing(values: Labels) -> Any:
    """Where an array of any type holds NaN, None or pandas' NA."""
    if values.dtype.kind == "O":
        return np.frompyfunc(_is_missing_cell, 1, 1)(values).astype(bool)
    return values != values


def count_rows(count: int | np.integer[Any]) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _filled_in(X: Data) -> Matrix:
    """A sparse table, pyml's or SciPy's, is made dense for a model that needs that, if small."""
    if (cells := math.prod(X.shape)) > _MOST_FILLED_IN:
        raise ValueError(
            f"X is sparse, and this estimator needs all {cells:,} of its cells ({cells >> 17:,} "
            "MB). Use naive Bayes or a linear model, keep fewer columns, or pass X.toarray()."
        )
    return np.asarray(X.toarray())


def _is_missing_cell(cell: Any) -> bool:
    # NaN differs from itself, and pandas' NA answers every comparison with NA.
    same = cell == cell
    return cell is None or not (same is True or same is np.True_)


def _as_array(values: Data, name: str) -> Labels:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all the same.") from None
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    if array.dtype.kind == "U" and isinstance(values, list | tuple):
        # NumPy would spell the numbers and NaNs of a mixed list as text.
        cells = np.asarray(values, dtype=object)
        if not all(isinstance(cell, str) for cell in cells.flat):
            return cells
    return array


def _as_numbers(
    array: Labels, name: str, names: Labels | None = None, for_text: str = "Encode it"
) -> Matrix:
    if array.dtype.kind in "Mm":
        return _seconds(array)
    if array.dtype.kind == "O":
        array = np.where(is_missing(array), np.nan, array)
    try:
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError):
        place = next(place for place, cell in np.ndenumerate(array) if not _is_number(cell))
    where = name if array.ndim == 1 else f"Column {name_column(place[1], names)}"
    if not isinstance(cell := array[place], str | bytes):
        raise TypeError(
            f"{where} holds a {type(cell).__name__}, but each cell of an argument must be "
            "a string or a number. Convert it first."
        )
    advice = "" if array.ndim == 1 else f" {for_text} with OneHotEncoder, or leave it out."
    raise ValueError(f"{where} holds {str(cell)!r}, which is not a number.{advice}")


def _seconds(times: Labels) -> Matrix:
    """Durations, and dates since 1970, in one unit however finely they were stored."""
    elapsed = times - np.datetime64(0, "s") if times.dtype.kind == "M" else times
    return np.asarray(elapsed / np.timedelta64(1, "s"))


def _is_number(cell: Any) -> bool:
    try:
        float(cell)
    except (TypeError, ValueError):
        return False
    return True


def _check_not_empty(shape: tuple[int, ...]) -> None:
    if shape[0] == 0:
        raise ValueError("X has no rows. Add at least one.")
    if shape[1] == 0:
        raise ValueError(f"X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.")


def _refuse_infinity(matrix: Matrix, names: Labels | None) -> None:
    counts = np.isinf(matrix).sum(axis=0)
    if counts.any():
        column = int(np.flatnonzero(counts)[0])
        raise ValueError(
            f"Column {name_column(column, names)} is infinite in {count_rows(counts[column])}. "
            "Replace those values, or leave the rows out."
        )


def _refuse_missing(matrix: Matrix, names: Labels | None) -> None:
    counts = np.isnan(matrix).sum(axis=0)
    column = int(np.flatnonzero(counts)[0])
    raise ValueError(
        f"Column {name_column(column, names)} has no value (NaN) in {count_rows(counts[column])}. "
        "Add SimpleImputer, or use a tree."
    )
