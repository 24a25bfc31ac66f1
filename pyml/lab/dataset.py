"""A scene's rows as arrays: its source's, and then the points that it lists."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix, Vector
from pyml.lab.catalogue.entries import Trait
from pyml.lab.fields import Field
from pyml.lab.sources import Source, hold_out, numbered_fields, sample_truth
from pyml.lab.truths import Truth


@dataclass(frozen=True, eq=False)
class Dataset:
    """For a table, row i of X is row i of the table. See `fields` for how its values are held."""

    classify: bool
    X: Matrix
    y: Labels  # labels or numbers; meaningless in a row that is neither for training nor testing
    train: Mask
    test: Mask  # a row with no target, or an erased one, is in neither
    kept: Mask  # not erased
    on_stage: Indices  # the source's shown rows, then the listed points
    rows: int
    fields: list[Field]
    target: str
    source: Source | None

    @property
    def features(self) -> list[str]:
        return [field.name for field in self.fields]

    @property
    def is_table(self) -> bool:
        return self.source is not None and self.source.table is not None

    @property
    def truth(self) -> Truth | None:
        """The distribution that the rows come from, unless a hand has added or erased any."""
        if self.source is None or len(self.X) != len(self.source.X) or not self.kept.all():
            return None
        return self.source.truth

    def resampled(self, n: int, seed: int) -> "Dataset":
        """n fresh training rows from the truth."""
        if self.truth is None:
            raise ValueError("The true distribution is not known, so it cannot be sampled.")
        task = "classification" if self.classify else "regression"
        return assemble({"task": task, "data": {}}, sample_truth(self.truth, n, seed))

    def columns(self, *kinds: str) -> list[int]:
        return [column for column, field in enumerate(self.fields) if field.kind in kinds]

    @cached_property
    def training(self) -> tuple[Matrix, Labels]:
        return self.X[self.train], self.y[self.train]

    @cached_property
    def testing(self) -> tuple[Matrix, Labels]:
        return self.X[self.test], self.y[self.test]

    @cached_property
    def gaps(self) -> Indices:
        """How many values each column misses."""
        return np.asarray(np.isnan(self.X)[self.kept].sum(axis=0))

    @cached_property
    def typical(self) -> Vector:
        """The training rows' mean of each number and commonest category, with no text."""
        X = self.training[0]
        known = ~np.isnan(X)
        typical = np.where(known, X, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
        for column in self.columns("category"):
            typical[column] = np.bincount(
                X[known[:, column], column].astype(np.intp), minlength=1
            ).argmax()
        typical[self.columns("text")] = np.nan
        return np.asarray(typical)

    def encode(self, rows: Any) -> Matrix:
        """X from rows of numbers, labels and texts, in the order of the features."""
        if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
            raise ValueError("Give a list of rows, each a list of values.")
        for row in rows:
            if len(row) != len(self.fields):
                raise ValueError(
                    f"Each row needs {len(self.fields)} values but one has {len(row)}."
                )
        return np.array([f.encode([row[c] for row in rows]) for c, f in enumerate(self.fields)]).T

    def traits(self) -> list[Trait]:
        """What kind of data this is, so that the page offers only the models that suit it."""
        X, y = self.training
        numbers = X[:, self.columns("number", "date")]
        classes = len(set(y.tolist())) if self.classify else 0
        signed = (numbers < 0).any()
        holds: dict[Trait, Any] = {
            "two classes": classes <= 2,
            "many classes": classes > 2,
            "a known truth": self.truth is not None,
            "only numbers": numbers.shape == X.shape,
            "no negatives": not signed,
            "whole numbers": len(X)
            and not signed
            and not self.columns("text")
            and (np.floor(numbers) == numbers).all()
            and (numbers < 100).all(),
        }
        return [trait for trait, true in holds.items() if true]


def assemble(scene: dict[str, Any], source: Source | None) -> Dataset:
    data, classify = scene["data"], scene["task"] == "classification"
    listed = data.get("X", [])
    fields = source.fields if source else [Field(name) for name in data.get("features", [])]
    fields = fields or numbered_fields(len(listed[0]) if listed else 1 + classify)
    X: Labels = np.array(listed, dtype=np.float64).reshape(len(listed), len(fields))
    y = np.array(data.get("y", []), dtype=None if classify else np.float64)
    test = np.zeros(len(X), dtype=bool)
    if source is None and "test" not in data:
        test = hold_out(y, scene["testShare"], stratify=classify)
    elif listed:
        test[data.get("test", [])] = True
    kept = labelled = np.ones(len(X), dtype=bool)
    on_stage, rows = np.arange(len(X)), len(X)

    if source is not None:
        removed = data.get("removed")
        stays = ~np.isin(source.ids, removed) if removed else np.ones(len(source.X), dtype=bool)
        rows += source.rows - int(np.count_nonzero(source.ids[~stays] >= 0))
        on_stage = np.concatenate([source.shown, len(source.X) + on_stage])
        X, y, test, kept, labelled = (
            np.concatenate([theirs, ours]) if listed else theirs
            for theirs, ours in [
                (source.X, X),
                (source.y, y),
                (source.test, test),
                (stays, kept),
                (source.labelled, labelled),
            ]
        )
    used, target = kept & labelled, data.get("target", "class" if classify else "y")
    return Dataset(
        classify, X, y, used & ~test, used & test, kept, on_stage, rows, fields, target, source
    )
