"""Line true labels up with predicted ones, and refuse those that could never be equal."""

from typing import Any

import numpy as np

from pyml.arrays import Data, Indices, Labels
from pyml.validation import check_column, check_labels


def check_truth(y_true: Data) -> Labels:
    truth = check_column(y_true, name="y_true")
    if not len(truth):
        raise ValueError("y_true has no rows, so there is nothing to score.")
    return truth


def check_label_pair(y_true: Data, y_pred: Data) -> tuple[Labels, Labels]:
    truth = check_truth(y_true)
    predicted = check_column(y_pred, len(truth), "y_pred")
    _check_same_kind(truth, predicted, "y_pred")
    return truth, predicted


def code_label_pair(y_true: Data, y_pred: Data) -> tuple[Labels, Indices, Indices]:
    """The sorted classes that occur on either side, and both sides as positions among them."""
    truth, predicted = check_label_pair(y_true, y_pred)
    classes, codes = np.unique(np.concatenate([truth, predicted]), return_inverse=True)
    return classes, codes[: len(truth)], codes[len(truth) :]


def places_of(labels: Data, classes: Labels) -> Indices:
    """Where each label stands among the classes. One that is absent is given len(classes)."""
    wanted = check_column(labels, name="labels")
    if not len(wanted) or len(set(wanted.tolist())) < len(wanted):
        raise ValueError(f"labels is {wanted.tolist()} but must list classes, each of them once.")
    _check_same_kind(classes, wanted, "labels")
    place = {label: code for code, label in enumerate(classes.tolist())}
    return np.array([place.get(label, len(classes)) for label in wanted.tolist()], dtype=np.intp)


def code_truth(y_true: Data, labels: Data = None) -> tuple[Labels, Indices]:
    """The sorted classes, which are `labels` if given, and each row's position among them."""
    present, codes = check_labels(check_truth(y_true), name="y_true")
    if labels is None:
        return present, codes
    classes = check_column(labels, name="labels")
    if classes.tolist() != check_labels(classes, name="labels")[0].tolist():
        raise ValueError(f"labels is {classes.tolist()} but must be sorted, like the columns.")
    _check_same_kind(present, classes, "labels")
    places = places_of(present, classes)
    if places.max() == len(classes):
        raise ValueError(
            f"y_true holds {present.tolist()[places.argmax()]!r}, which is not among the classes "
            f"{classes.tolist()} that were scored. Train on some rows of that class."
        )
    return classes, places[codes]


def positive_class(classes: Labels, pos_label: Any) -> Any:
    """The class that counts as positive. Only with 0 and 1, or ±1, does it go without saying."""
    present = classes.tolist()
    if pos_label is None:
        if set(present) <= {0, 1} or set(present) <= {-1, 1}:
            return 1
        raise ValueError(f"The classes are {present}. Say which is positive, with pos_label.")
    same_kind = isinstance(pos_label, str) == isinstance(present[0], str)
    if pos_label not in present and (len(present) > 1 or not same_kind):
        raise ValueError(f"pos_label is {pos_label!r} but must be one of the classes {present}.")
    return pos_label


def _check_same_kind(truth: Labels, other: Labels, name: str) -> None:
    kinds = _kind_of_labels(truth, "y_true"), _kind_of_labels(other, name)
    if kinds[0] != kinds[1]:
        raise ValueError(
            f"y_true holds {kinds[0]} such as {truth[:1].tolist()[0]!r} but {name} holds "
            f"{kinds[1]} such as {other[:1].tolist()[0]!r}. Make them the same kind."
        )


def _kind_of_labels(labels: Labels, name: str) -> str:
    kind = labels.dtype.kind
    if kind == "O" and set(map(type, labels.tolist())) <= {str, np.str_}:
        return "text"
    # Only these can hide a missing value, a fraction or a mixture, so only these are searched.
    if kind == "O" or (kind == "f" and (labels != np.floor(labels)).any()):
        return "text" if isinstance(check_labels(labels, name=name)[0][0], str) else "numbers"
    return {"U": "text", "T": "text", "S": "bytes"}.get(kind, "numbers")
