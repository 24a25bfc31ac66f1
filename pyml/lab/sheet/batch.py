"""The requests that predict many rows: a second file's, or the open table's that have no target.

Both give the rows' own columns, each as one string with a line for each row, and the outcomes.
"""

from collections import defaultdict
from typing import Any

import numpy as np

from pyml import progress
from pyml.arrays import Labels, Mask, Matrix
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import baseline_for, score
from pyml.lab.sheet.matching import match_columns
from pyml.lab.sheet.new_cells import column_like, known_labels, read_feature, read_numbers
from pyml.lab.sheet.outcomes import outcome_columns
from pyml.lab.tables.spelling import listing, quote
from pyml.lab.workbench import Scene, Workbench

_UNREADABLE = "Could not be read, and so counted as missing"
_UNSEEN = "In a category that no training row has"


def from_file(bench: Workbench, scene: Scene, cells: dict[str, Any]) -> dict[str, Any]:
    data = bench.dataset(scene)
    with progress.part(0, 0.15):
        layout, names, places = match_columns(data, cells)
    X = np.empty((len(layout.row_numbers), len(data.fields)))
    faults: dict[str, list[tuple[str, int, str]]] = defaultdict(list)

    def written(name: str) -> list[str]:
        return list(map(str.strip, layout.columns[places[name]].split("\n")))

    def note(fault: str, name: str, texts: list[str], where: Mask) -> None:
        if len(rows := np.flatnonzero(where)):
            example = f"{quote(texts[rows[0]])} in row {layout.row_numbers[rows[0]]}"
            faults[fault].append((name, len(rows), example))

    with progress.part(0.15, 0.3):
        for place, name in enumerate(progress.each(data.features)):
            reading = read_feature(data, place, texts := written(name))
            X[:, place] = reading.values
            note(_UNREADABLE, name, texts, reading.unreadable)
            note(_UNSEEN, name, texts, reading.unseen)
    with progress.part(0.3, 0.7):
        fit = bench.fit(scene)
    with progress.part(0.7, 1):
        outcomes = outcome_columns(fit, X, names)

    scores, notices = None, [*cells.get("notices", []), *layout.notices]
    if data.target in places:
        truth, known, unreadable, unseen = _truth(data, texts := written(data.target))
        note(_UNREADABLE, data.target, texts, unreadable)
        note(_UNSEEN, data.target, texts, unseen)
        learned = _training_rows_among(data, X)
        judged = known & ~learned
        scores = _scores(data, truth[judged], outcomes[0]["values"][judged])
        if count := np.count_nonzero(known & learned):
            notices.append(
                f"Predicted but not scored, because the model trained on the same values: "
                f"{count:,} of these rows."
            )
    notices += [_notice(fault, found) for fault, found in faults.items()]
    return _result(names, layout.columns, outcomes) | {"scores": scores, "notices": notices}


def without_target(bench: Workbench, scene: Scene) -> dict[str, Any]:
    data = bench.dataset(scene)
    table = data.source.table if data.source else None
    rows = np.flatnonzero(data.kept & ~data.train & ~data.test).tolist()
    if table is None or not rows:
        raise ValueError("Every row has a target, so there is none to predict.")
    with progress.part(0, 0.7):
        fit = bench.fit(scene)
    names = [column.name for column in table.columns]
    columns = ["\n".join(map(column.written().__getitem__, rows)) for column in table.columns]
    with progress.part(0.7, 1):
        return _result(names, columns, outcome_columns(fit, data.X[rows], names))


def count_without_target(bench: Workbench, scene: Scene) -> int:
    data = bench.dataset(scene)
    return int(np.count_nonzero(data.kept & ~data.train & ~data.test))


def _result(names: list[str], columns: list[str], outcomes: list[Any]) -> dict[str, Any]:
    for outcome in outcomes:
        if outcome["values"].dtype.kind in "biu":  # labels, which a typed array could change
            outcome["values"] = outcome["values"].tolist()
    return {"names": names, "columns": columns, "outcomes": outcomes, "scores": None, "notices": []}


def _truth(data: Dataset, cells: list[str]) -> tuple[Labels, Mask, Mask, Mask]:
    """Each row's target; and which have one, are unreadable, and are of an unseen class."""
    none = np.zeros(len(cells), dtype=bool)
    if not data.classify:
        numbers, unreadable = read_numbers(column_like(data, data.target), cells)
        return numbers, ~np.isnan(numbers), unreadable, none
    classes = np.unique(data.training[1]).tolist()
    labels = known_labels(classes, cells)
    code_of = {None: -2} | {label: code for code, label in enumerate(classes)}
    codes = np.array([code_of.get(label, -1) for label in labels])
    return codes, codes != -2, none, codes == -1


def _training_rows_among(data: Dataset, X: Matrix) -> Mask:
    """The rows that equal a training row, or none if chance would explain that many.

    A new row equals a training row about as often as a training row has a twin.
    """

    def keys(rows: Matrix) -> Labels:
        filled = np.ascontiguousarray(np.where(np.isnan(rows), np.inf, rows))
        return filled.view(f"S{filled.itemsize * filled.shape[1]}").ravel()

    seen, counts = np.unique(keys(data.training[0]), return_counts=True)
    equal, by_chance = np.isin(keys(X), seen), counts[counts > 1].sum() / counts.sum()
    spread = np.sqrt(by_chance * (1 - by_chance) / len(X))
    return equal if equal.mean() > 1.25 * by_chance + 3 * spread else np.zeros_like(equal)


def _scores(data: Dataset, truth: Labels, predicted: Labels) -> dict[str, Any] | None:
    y = data.training[1]
    guess = baseline_for(data).fit(np.zeros((len(y), 1)), y).predict([[0]]).repeat(len(truth))
    if data.classify:
        predicted, guess = (np.searchsorted(np.unique(y), each) for each in (predicted, guess))
    if (model := score(data, truth, predicted)) is None:
        return None
    return {"model": model, "baseline": score(data, truth, guess), "rows": len(truth)}


def _notice(fault: str, found: list[tuple[str, int, str]]) -> str:
    names, counts, examples = zip(*found, strict=True)
    cells = "1 cell" if sum(counts) == 1 else f"{sum(counts):,} cells"
    return f"{fault}: {cells} of {listing(names)}. See {examples[0]}."
