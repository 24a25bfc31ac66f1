"""The jobs that are timed both natively and in Chromium, in the place of the page's requests.

The main one is what a user waits for: fit, then predict on a 256×256 grid.
"""

import time
import warnings
from importlib import import_module

import numpy as np

SIDE = 256


def build(package, spec):
    """An estimator from {"name": "svm.SVC", "params": …}, whose params may hold further specs."""
    if isinstance(spec, list):
        return [
            tuple(build(package, item)) if isinstance(item, list) else build(package, item)
            for item in spec
        ]
    if not isinstance(spec, dict):
        return spec
    module, name = spec["name"].rsplit(".", 1)
    params = {key: build(package, value) for key, value in spec["params"].items()}
    return getattr(import_module(f"{package}.{module}"), name)(**params)


def fit_and_paint(package, spec, X, y, X_test, y_test):
    """The milliseconds that the job takes, and the score on fresh rows."""
    model = build(package, spec)
    X, X_test = np.reshape(X, (len(y), 2)), np.reshape(X_test, (len(y_test), 2))
    y, y_test = np.array(y), np.array(y_test)
    xs, ys = (np.linspace(column.min(), column.max(), SIDE) for column in X.T)
    points = np.column_stack(
        [np.tile(xs, SIDE), np.repeat(ys, SIDE)]
    )  # not counted against scikit-learn
    grid = import_module("pyml.grid")

    with warnings.catch_warnings(action="ignore"):
        start = time.perf_counter()
        model.fit(X, y)
        fitted = time.perf_counter()
        surface = (
            grid.OnGrid(model, grid.Grid(xs, ys)).predict()
            if package == "pyml"
            else model.predict(points)
        )
        end = time.perf_counter()
    assert surface.shape == (SIDE * SIDE,)
    return {
        "ms": 1000 * (end - start),
        "fit_ms": 1000 * (fitted - start),
        "score": model.score(X_test, y_test),
    }


def search_ms(algorithm, rows, columns, dimension, queries, seed):
    """Build the index, and find five neighbours of each query."""
    rng = np.random.default_rng(seed)
    axes = np.linalg.qr(rng.normal(size=(columns, dimension)))[0].T
    X = rng.normal(size=(rows + queries, dimension)) @ axes
    model = import_module("pyml.neighbors").NearestNeighbors(algorithm=algorithm)
    start = time.perf_counter()
    model.fit(X[:rows]).kneighbors(X[rows:])
    return 1000 * (time.perf_counter() - start)


REQUESTS = {"fit_and_paint": fit_and_paint, "search_ms": search_ms}
