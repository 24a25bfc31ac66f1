"""A scene's rows as arrays: its source's, less those erased, and then the points that it lists."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Mask, Matrix
from pyml.lab.catalogue.entries import Trait
from pyml.lab.sources import Source, hold_out
from pyml.validation import count_rows


@dataclass(frozen=True, eq=False)
class Dataset:
    classify: bool
    X: Matrix
    y: Labels
    train: Mask
    test: Mask  # an erased row is in neither
    on_stage: Indices  # the source's shown rows, then the listed points
    rows: int
    features: list[str]
    target: str
    source_notices: list[str]

    @cached_property
    def gaps(self) -> int:
        """How many rows miss a value."""
        missing = np.isnan(self.X)
        return int(missing[self.train | self.test].any(axis=1).sum()) if missing.any() else 0

    def traits(self) -> list[Trait]:
        """What kind of data this is, so that the page offers only the models that suit it."""
        X, y = self.X[self.train], self.y[self.train]
        classes = len(set(y.tolist())) if self.classify else 0
        holds: dict[Trait, Any] = {
            "two classes": classes <= 2,
            "many classes": classes > 2,
            "no negatives": not (X < 0).any(),
            "whole numbers": len(X) and not (X % 1 > 0).any() and not (X < 0).any(),
        }
        return [trait for trait, true in holds.items() if true]

    def notices(self) -> list[str]:
        notices = list(self.source_notices)
        if self.gaps:
            notices.append(
                f"A value is missing in {count_rows(self.gaps)}. The model is given the mean of "
                "the training rows in its place."
            )
        if len(self.features) > (shown := 2 if self.classify else 1):
            notices.append(
                f"The model uses {len(self.features)} columns. The stage is a slice through the "
                f"first {'two' if shown == 2 else 'one'}, with the others at their means."
            )
        return notices


def assemble(scene: dict[str, Any], source: Source | None) -> Dataset:
    data, classify = scene["data"], scene["task"] == "classification"
    listed = data.get("X", [])
    features = data.get("features") or _numbered(len(listed[0]) if listed else 1 + classify)
    X = np.array(listed, dtype=np.float64).reshape(len(listed), len(features))
    y = np.array(data.get("y", []), dtype=None if classify else np.float64)
    if source is None and "test" not in data:
        test = hold_out(y, scene["testShare"], stratify=classify)
    else:
        test = np.zeros(len(X), dtype=bool)
        test[data.get("test", [])] = True
    kept, on_stage, rows = np.ones(len(X), dtype=bool), np.arange(len(X)), len(X)

    if source is not None:
        removed = data.get("removed")
        stays = ~np.isin(source.ids, removed) if removed else np.ones(len(source.X), dtype=bool)
        rows += source.rows - int(np.count_nonzero(source.ids[~stays] >= 0))
        on_stage = np.concatenate([source.shown, len(source.X) + on_stage])
        y = np.concatenate([source.y, y]) if len(y) else source.y
        X, test = np.concatenate([source.X, X]), np.concatenate([source.test, test])
        kept = np.concatenate([stays, kept])
    target = data.get("target", "class" if classify else "y")
    notices = source.notices if source else []
    return Dataset(
        classify, X, y, kept & ~test, kept & test, on_stage, rows, features, target, notices
    )


def _numbered(count: int) -> list[str]:
    return ["x"] if count == 1 else [f"x{i + 1}" for i in range(count)]
