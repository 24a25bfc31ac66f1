"""Five published tables. Their sources and licences are in data/README.md."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from pyml.arrays import Labels, Matrix


@dataclass(frozen=True, eq=False)
class Bunch:
    """A table as arrays. As in scikit-learn, `bunch["data"]` is `bunch.data`."""

    data: Matrix
    target: Labels
    feature_names: list[str]
    target_names: Labels | None  # what each class number stands for
    DESCR: str

    def keys(self) -> list[str]:
        return list(vars(self))

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]


Loaded: TypeAlias = Bunch | tuple[Matrix, Labels]


def load_iris(*, return_X_y: bool = False) -> Loaded:
    about = "The sepals and petals of 150 flowers of three species (Fisher, 1936)."
    return _give(_load("iris", about, ["setosa", "versicolor", "virginica"]), return_X_y)


def load_wine(*, return_X_y: bool = False) -> Loaded:
    about = "The chemistry of 178 wines from three cultivars (Aeberhard and Forina, 1992)."
    bunch = _load("wine", about, ["Cultivar 1", "Cultivar 2", "Cultivar 3"])
    names = [name.replace(" ", "_") for name in bunch.feature_names]
    classes = np.array(["class_0", "class_1", "class_2"])
    return _give(replace(bunch, feature_names=names, target_names=classes), return_X_y)


def load_breast_cancer(*, return_X_y: bool = False) -> Loaded:
    about = "The shapes of cell nuclei in 569 breast masses (Wolberg and others, 1993)."
    return _give(_load("breast_cancer", about, ["malignant", "benign"]), return_X_y)


def load_diabetes(*, return_X_y: bool = False, scaled: bool = True) -> Loaded:
    """If `scaled`, each column is centred and its squares sum to 1."""
    about = "442 patients, and their diabetes a year later (Efron and others, 2004)."
    bunch = _load("diabetes", about)
    X = bunch.data
    if scaled:
        X = (X - X.mean(axis=0)) / (X.std(axis=0) * np.sqrt(len(X)))
    names = ["age", "sex", "bmi", "bp", "s1", "s2", "s3", "s4", "s5", "s6"]
    return _give(replace(bunch, data=X, feature_names=names), return_X_y)


def load_penguins(*, return_X_y: bool = False) -> Loaded:
    """The four measurements, of the 342 penguins that have them."""
    about = "The bills, flippers and masses of three species (Gorman, Williams and Fraser, 2014)."
    return _give(_load("penguins", about, ["Adelie", "Chinstrap", "Gentoo"], 4), return_X_y)


def read_rows(name: str) -> list[list[str]]:
    """A table's names and then its rows. The target is the last column."""
    import pkgutil  # most visits read no table

    text = pkgutil.get_data("pyml.datasets", f"data/{name}.csv") or b""
    return [line.split(",") for line in text.decode().splitlines()]


def _load(name: str, about: str, classes: list[str] | None = None, width: int = -1) -> Bunch:
    header, *rows = read_rows(name)
    rows = [row for row in rows if all(row[:width])]
    X = np.array([row[:width] for row in rows], dtype=np.float64)
    y = np.array([classes.index(row[-1]) if classes else float(row[-1]) for row in rows])
    names = [name.lower() for name in header[:width]]
    return Bunch(X, y, names, np.array(classes) if classes else None, about)


def _give(bunch: Bunch, return_X_y: bool) -> Loaded:
    return (bunch.data, bunch.target) if return_X_y else bunch
