"""Naive Bayes, LDA and QDA on ever more rows: fewer parameters learn sooner, more end lower."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyml.arrays import Indices, Labels, Matrix
from pyml.lab.dataset import Dataset
from pyml.lab.recipes import recipe_for
from pyml.lab.views import Axis, Chart, Column, Context, Figure, Line, Mark, Rule, Table, view
from pyml.lab.views.generative.sampling import MODELS
from pyml.lab.workbench import collecting
from pyml.metrics import zero_one_loss

REPEATS, SIZES = 20, 8
FEWEST_ROWS = 20
FRESH_ROWS, MOST_ROWS, MOST_JUDGES = 500, 2000, 1000


@view(
    "generative-curves",
    "Naive Bayes, LDA or QDA",
    tab="inside",
    task="classification",
    models=MODELS,
    slow=True,
    uses_model=False,
    order=30,
)
def generative_curves(context: Context) -> Iterator[Figure]:
    data = context.data
    classes = len(set(data.training[1].tolist()))
    needed = max(FEWEST_ROWS, 6 * classes)
    if classes < 2 or (data.truth is None and len(data.training[1]) < needed):
        raise ValueError(f"This needs two classes, and at least {needed} training points.")
    names = {
        "Naive Bayes": "GaussianNB" if "only numbers" in data.traits() else "MixedNB",
        "LDA": "LinearDiscriminantAnalysis",
        "QDA": "QuadraticDiscriminantAnalysis",
    }
    scenes = [context.scene | {"model": {"name": name, "params": {}}} for name in names.values()]
    best = None if data.truth is None else data.truth.bayes_risk()
    errors: list[Matrix] = []
    for repeat in range(REPEATS):
        X, y, judges = _split(data, repeat)
        sizes = np.unique(
            np.geomspace(min(3 * classes, len(y)), len(y), SIZES).round().astype(np.intp)
        )
        with collecting():  # few rows make a covariance singular, which is the point
            errors.append(
                np.array(
                    [
                        [_error(recipe_for(s, data).model, X[:n], y[:n], judges) for n in sizes]
                        for s in scenes
                    ]
                )
            )
        yield _figure(list(names), sizes, np.array(errors), best, (repeat + 1) / REPEATS)


def _split(data: Dataset, seed: int) -> tuple[Matrix, Labels, tuple[Matrix, Labels]]:
    """Rows to learn from, in the order of use, and rows to be judged on."""
    if data.truth is None:
        X, y = data.training
        judges = min(len(y) // 4, MOST_JUDGES)
    else:
        X, y = data.resampled(FRESH_ROWS + MOST_JUDGES, seed).training
        judges = MOST_JUDGES
    shuffled = np.random.default_rng(seed).permutation(len(y))
    held, rest = shuffled[:judges], shuffled[judges:][:MOST_ROWS]
    rest = rest[_every_class_first(y[rest])]
    return X[rest], y[rest], (X[held], y[held])


def _every_class_first(y: Labels) -> Indices:
    """An order that starts with two rows of each class, so that no fit lacks one."""
    early = np.zeros(len(y), dtype=bool)
    for label in set(y.tolist()):
        early[np.flatnonzero(y == label)[:2]] = True
    return (~early).argsort(kind="stable")


def _error(model: Any, X: Matrix, y: Labels, judges: tuple[Matrix, Labels]) -> float:
    try:
        return zero_one_loss(judges[1], model.fit(X, y).predict(judges[0]))
    except ValueError:  # too few rows for this model: its curve starts later
        return np.nan


def _figure(
    names: list[str], sizes: Indices, errors: Matrix, best: float | None, done: float
) -> Figure:
    means = errors.mean(axis=0)  # (models, sizes)
    marks: list[Mark] = [Line(sizes, means[m], color=m, name=name) for m, name in enumerate(names)]
    if best is not None:
        marks.append(Rule(y=best, color="truth", dashed=True, name="Best possible"))
    y = Axis("Error on unseen rows", zero=True, format="percent")
    columns = [Column("Model", names, "text")]
    columns += [Column(f"{sizes[end]:,} rows", means[:, end], "percent") for end in (0, -1)]
    source = (
        "fresh samples from the true distribution"
        if best is not None
        else "shuffles of the training rows"
    )
    return Figure(
        "QDA has the most to estimate, so it needs the most rows. "
        "It gains only if the classes differ in shape.",
        [
            Chart(Axis("Training rows", log=True), y, marks, title="Learning curves", weight=2),
            Table(columns, title="Error with few rows and with many"),
        ],
        note=f"The mean of {len(errors)} {source}, with each model's usual settings.",
        progress=done if done < 1 else None,
    )
