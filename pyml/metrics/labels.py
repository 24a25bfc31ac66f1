"""Line true labels up with predicted ones, and refuse those that could never be equal."""

import numpy as np

from pyml.arrays import Data, Labels
from pyml.validation import check_column, check_labels


def check_label_pair(y_true: Data, y_pred: Data) -> tuple[Labels, Labels]:
    truth = check_column(y_true, name="y_true")
    predicted = check_column(y_pred, len(truth), "y_pred")
    if not len(truth):
        raise ValueError("y_true has no rows, so there is nothing to score.")
    kinds = _kind_of_labels(truth, "y_true"), _kind_of_labels(predicted, "y_pred")
    if kinds[0] != kinds[1]:
        raise ValueError(
            f"y_true holds {kinds[0]} such as {truth[:1].tolist()[0]!r} but y_pred holds "
            f"{kinds[1]} such as {predicted[:1].tolist()[0]!r}. Make them the same kind."
        )
    return truth, predicted


def _kind_of_labels(labels: Labels, name: str) -> str:
    kind = labels.dtype.kind
    if kind == "O" and set(map(type, labels.tolist())) <= {str, np.str_}:
        return "text"
    # Only these can hide a missing value, a fraction or a mixture, so only these are searched.
    if kind == "O" or (kind == "f" and (labels != np.floor(labels)).any()):
        return "text" if isinstance(check_labels(labels, name=name)[0][0], str) else "numbers"
    return {"U": "text", "S": "bytes"}.get(kind, "numbers")
