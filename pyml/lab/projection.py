"""All the columns on two axes: the widest directions (PCA), or those that part the classes (LDA).

Many rows share each place in a projection. The model is asked about the one that a linear fit
expects there. No such row can be made up for a text, so then the stage is left unshaded.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from pyml.arrays import Matrix, Vector
from pyml.decomposition import PCA
from pyml.discriminant_analysis import LinearDiscriminantAnalysis
from pyml.lab.catalogue.entries import Diet
from pyml.lab.dataset import Dataset
from pyml.lab.preparation import prepare

MOST_ROWS = 2000  # the directions are found on a sample of the training rows


@dataclass(frozen=True, eq=False)
class Projection:
    data: Dataset
    names: list[str]
    transformer: Any
    centre: Vector
    directions: Matrix  # (prepared columns, 2)
    lifts: list[Matrix]  # for each feature, (1, x, y) ↦ its value, or each category's share

    @property
    def axes(self) -> list[dict[str, Any]]:
        return [{"name": name, "kind": "projection", "labels": []} for name in self.names]

    def places(self, X: Matrix) -> Matrix:
        return np.asarray((self.transformer.transform(X) - self.centre) @ self.directions).T

    def rows_at(self, xs: Vector, ys: Vector) -> Matrix | None:
        if self.data.columns("text"):
            return None
        places = np.column_stack([np.ones(len(xs)), xs, ys])
        expected = zip(self.data.fields, (places @ lift for lift in self.lifts), strict=True)
        return np.array(
            [v[:, 0] if each.is_number else v.argmax(axis=1) for each, v in expected], float
        ).T


@lru_cache(maxsize=1)
def project(data: Dataset, method: str) -> Projection:
    X, y = data.training
    if len(y) < 3:
        raise ValueError("A projection needs at least 3 training rows.")
    rows = np.random.default_rng(0).permutation(len(y))[:MOST_ROWS]
    X, y = X[rows], y[rows]
    transformer = prepare(data, Diet(), scale=True).transformer
    Z = transformer.fit_transform(X)
    centre = Z.mean(axis=0)
    Z = Z - centre
    directions, names = _widest(Z) if method == "pca" else _most_telling(Z, y)
    solver = np.linalg.pinv(np.column_stack([np.ones(len(Z)), Z @ directions]))
    filled = np.where(np.isnan(X), data.typical, X)
    lifts = [
        solver
        @ (column[:, None] if each.is_number else column[:, None] == np.arange(len(each.labels)))
        for each, column in zip(data.fields, filled.T, strict=True)
        if each.kind != "text"
    ]
    return Projection(data, names, transformer, centre, directions, lifts)


def _widest(Z: Matrix) -> tuple[Matrix, list[str]]:
    pca = PCA(min(2, Z.shape[1])).fit(Z)
    directions, shares = np.zeros((Z.shape[1], 2)), np.zeros(2)
    directions[:, : pca.n_components_] = pca.components_.T
    shares[: pca.n_components_] = pca.explained_variance_ratio_
    return directions, [
        f"Principal component {i + 1} ({s:.0%} of the variance)" for i, s in enumerate(shares)
    ]


def _most_telling(Z: Matrix, y: Any) -> tuple[Matrix, list[str]]:
    """Two classes have one discriminant. The second axis is then the widest that is left."""
    found = LinearDiscriminantAnalysis(shrinkage="auto").fit(Z, y).scalings_[:, :2]
    if found.shape[1] == 2:
        return found, ["Discriminant 1", "Discriminant 2"]
    left = Z - Z @ found @ np.linalg.pinv(found)
    return np.column_stack([found, _widest(left)[0]])[:, :2], [
        "Discriminant",
        "The widest other direction",
    ]
