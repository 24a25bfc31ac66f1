"""What bagging, voting and stacking share: averaging members, and keeping a list of named ones."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any

import numpy as np

from pyml import progress
from pyml.arrays import Data, Indices, Labels, Matrix, Vector
from pyml.base import clone
from pyml.composite import Bunch, Composite
from pyml.parameters import Whole, estimator
from pyml.wrapping import Query, Wrapper, weight_params

Seat = tuple[Any, Indices | None, float]  # a fitted member, its columns (None for all), its weight


def mean_value(query: Query, seats: Sequence[Seat]) -> Vector:
    total = np.zeros(query.size)
    for member, columns, weight in progress.each(seats):
        total += weight * query.ask(member, columns).predict()
    return total / sum(weight for *_, weight in seats)


def mean_shares(query: Query, seats: Sequence[Seat], classes: Labels, soft: bool) -> Matrix:
    """(rows, classes): the mean of the members' probabilities, or each class's share of votes."""
    total = np.zeros((len(classes), query.size))
    for member, columns, weight in progress.each(seats):
        answers = query.ask(member, columns)
        places = np.searchsorted(classes, member.classes_)  # its rows may have lacked a class
        if soft:
            shares = answers.predict_proba().T
        else:
            shares = answers.codes() == np.arange(len(places))[:, None]
        for place, share in zip(places, shares, strict=True):
            total[place] += weight * share
    total /= sum(weight for *_, weight in seats)
    return total.T


@estimator
class Committee(Wrapper, Composite):
    """Different models under names of their own. One set to "drop" is left out."""

    estimators: list[Any] | tuple[Any, ...] = field(kw_only=False)
    n_jobs: int | None = None
    verbose: bool | Whole = False

    @property
    def named_estimators(self) -> Bunch:
        return Bunch(self._entries())

    def _sitting(self) -> dict[str, Any]:
        return {name: model for name, model in self._entries() if not isinstance(model, str)}

    def _templates(self) -> list[Any]:
        return list(self._sitting().values())

    def _check_members(self) -> None:
        self._check_parts("drop")
        if not self._sitting():
            raise ValueError('Every one of the estimators is "drop". Keep at least one.')
        for name, model in self._sitting().items():
            self._check_member(repr(name), model)

    def _fit_members(self, X: Any, y: Data, sample_weight: Data) -> None:
        fitted = {
            name: clone(model).fit(X, y, **weight_params(model, sample_weight, len(y)))
            for name, model in progress.each(list(self._sitting().items()))
        }
        self.estimators_ = list(fitted.values())
        self.named_estimators_ = Bunch(self.named_estimators | fitted)
