"""The requests that keep the stage and the scores up to date."""

from typing import Any

import numpy as np

from pyml import progress
from pyml.lab import fitting
from pyml.lab.memory import is_out_of_memory
from pyml.lab.planes import plane_for, stage_rows
from pyml.lab.recipes import has_threshold
from pyml.lab.surface import paint
from pyml.lab.workbench import Scene, Workbench
from pyml.validation import count_rows

FEWEST_TEST_ROWS = 10


def rows(bench: Workbench, scene: Scene) -> dict[str, Any]:
    return stage_rows(scene, bench.dataset(scene))


def fit(bench: Workbench, scene: Scene, window: dict[str, Any]) -> dict[str, Any]:
    """Fit, score and paint. If the model refuses, `error` says why and the rest still holds."""
    data = bench.dataset(scene)
    listed = len(scene["data"].get("X", []))
    notices, traits = list(data.source.notices if data.source else []), data.traits()
    if data.is_table:
        from pyml.lab.leaks import leak_notices

        if 0 < (tested := int(data.test.sum())) < FEWEST_TEST_ROWS:
            notices.append(
                f"A score on {count_rows(tested)} is mostly luck. Set the test share to 0 to "
                "cross-validate instead."
            )
        notices[:0] = bench.remembered("leaks", data, lambda: leak_notices(data))
    result = {
        "rows": data.rows,
        "features": data.features,
        "target": data.target,
        "counts": {"train": int(data.train.sum()), "test": int(data.test.sum())},
        "heldOut": data.test[len(data.test) - listed :].nonzero()[0].tolist(),
        "traits": traits,
        "notices": notices,
    }
    try:
        with progress.part(0, 0.7):
            fitted, warnings = bench.fit_and_notices(scene)
        with progress.part(0.7, 0.85):
            scored = fitting.evaluate(fitted)
        with progress.part(0.85, 1):
            painted = surface(bench, scene, window)
    except ValueError as error:
        if is_out_of_memory(error):
            raise  # the page says so, and replaces the worker
        return result | {"error": str(error)}
    notices += warnings
    if len(scored["classes"]) == 1:
        notices.append("There is one class, so it is predicted everywhere. Add a second.")
    if data.classify and has_threshold(fitted.model, data):
        traits.append("a threshold")
    preparation = fitted.recipe.preparation.sentences
    return result | scored | {"preparation": preparation, "surface": painted, "error": None}


def surface(bench: Workbench, scene: Scene, window: dict[str, Any]) -> dict[str, Any]:
    fitted = bench.fit(scene)
    return paint(fitted, plane_for(scene, fitted.data), window)


def predict(bench: Workbench, scene: Scene, X: Any) -> dict[str, Any]:
    fitted = bench.fit(scene)
    return fitted.answer(fitted.data.encode(X))


def predict_at(bench: Workbench, scene: Scene, x: float, y: float) -> dict[str, Any] | None:
    """The answer at a place on the stage, if that place amounts to a row."""
    fitted = bench.fit(scene)
    X = plane_for(scene, fitted.data).rows_at(np.array([x], float), np.array([y], float))
    return None if X is None else fitted.answer(X)


def best_possible(bench: Workbench, scene: Scene) -> float | None:
    """The score that no model can beat on average, if the truth is known."""
    from pyml.theory import best_score

    truth = bench.dataset(scene).truth
    key = {name: value for name, value in scene["data"].items() if name not in ("n", "seed")}
    return None if truth is None else bench.remembered("best", key, lambda: best_score(truth))


def cross_validate(bench: Workbench, scene: Scene) -> dict[str, Any]:
    return fitting.cross_validate(scene, bench.dataset(scene))
