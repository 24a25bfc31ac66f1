"""An opened table as a source of rows."""

from typing import Any

import numpy as np

from pyml.arrays import Labels, Mask, Vector
from pyml.lab.fields import Field
from pyml.lab.sources import MOST_SHOWN, Source, hold_out
from pyml.lab.tables import Column, Table, left_out
from pyml.validation import count_rows

MOST_CLASSES = 10


def table_source(scene: dict[str, Any], unedited: Table) -> Source:
    """The test rows are chosen before any edit, so that an edit never reshuffles them."""
    data, classify = scene["data"], scene["task"] == "classification"
    table = unedited.with_edits(data["edits"]) if data.get("edits") else unedited
    first_classes, first_y, first_labelled = _target(unedited.column(data["target"]), classify)
    test = np.zeros(table.rows, dtype=bool)
    test[np.flatnonzero(first_labelled)] = hold_out(
        first_y[first_labelled], scene["testShare"], stratify=classify
    )
    test[[row for row in data.get("test", []) if row < table.rows]] = True

    classes, y, labelled = _target(table.column(data["target"]), classify)
    if classify:
        y = np.array([*classes, ""])[y]
        classes = list(dict.fromkeys([*first_classes, *data.get("classes", []), *classes]))
    fields, columns = zip(*(as_field(table.column(name)) for name in data["features"]), strict=True)

    notices = [*table.notices, *left_out(table, data["target"], data["features"])]
    if unlabelled := int(np.count_nonzero(~labelled)):
        notices.append(
            f'"{data["target"]}" has no value in {count_rows(unlabelled)}. '
            "The model does not learn from those, but predicts them in the table."
        )
    if table.rows > MOST_SHOWN:
        notices.append(f"The model uses every row. The stage draws {MOST_SHOWN:,} of them.")
    X, ids, added = np.array(columns).T, np.arange(table.rows), table.rows - unedited.rows
    return Source(
        X, y, labelled, test, ids, list(fields), classes, table.rows, added, table, notices
    )


def as_field(column: Column) -> tuple[Field, Vector]:
    """An identifier that the user insists on counts as a number or a category."""
    if column.numbers is not None and column.kind not in ("category", "text"):
        return Field(column.name, "date" if column.kind == "date" else "number"), column.numbers
    if column.kind == "text":
        texts = column.texts()
        return Field(column.name, "text", texts), np.where(
            list(map(bool, texts)), np.arange(len(texts)), np.nan
        )
    labels, codes = column.as_classes()
    return Field(column.name, "category", labels), np.where(codes < 0, np.nan, codes)


def _target(column: Column, classify: bool) -> tuple[list[str], Labels, Mask]:
    """The classes, each row's code or value, and which rows have one."""
    if not classify:
        if column.numbers is None:
            raise ValueError(f'"{column.name}" does not hold numbers. Choose another target.')
        return [], column.numbers, ~np.isnan(column.numbers)
    classes, codes = column.as_classes()
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f'"{column.name}" has {len(classes):,} different values, and the stage shows at most '
            f"{MOST_CLASSES} classes. Choose another target."
        )
    return classes, codes, codes >= 0
