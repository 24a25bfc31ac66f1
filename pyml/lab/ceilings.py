"""How large a model the page will fit.

A link's model is fitted as soon as it is opened. Work that only takes long can be cancelled, so
the limits here are on what takes memory.
"""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pyml.lab.dataset import Dataset

_CEILINGS = {
    "n_estimators": 5000,
    "max_iter": 1_000_000,
    "degree": 50,
    "n_knots": 200,
    "layers": 20,
    "units": 1000,
    "hidden_layer_sizes": 1000,
    "cv": 100,
    "cache_size": 500,
    "max_samples": 1_000_000,
    "max_surrogates": 100,
    "min_categories": 1000,
    "threshold": 1,
}
_MOST_WEIGHTS = 500_000  # L-BFGS keeps about 25 copies of them
_MOST_LEAVES = 10_000_000
_MOST_CELLS = 1 << 25  # 256 MB


def check_size(scene: Mapping[str, Any], params: Mapping[str, Any], data: Dataset) -> None:
    """`params` are all the model's settings. Those of the wrong type are left for it to refuse."""
    rounds = (
        "max_iter" if scene["model"]["name"].startswith("HistGradientBoosting") else "n_estimators"
    )
    for setting, most in (_CEILINGS | {rounds: _CEILINGS["n_estimators"]}).items():
        largest = max(_numbers(params.get(setting)), key=abs, default=0)
        if abs(largest) > most:
            raise ValueError(f"{setting} is {largest:,.10g}, and the page allows up to {most:,}.")
    layers = _layers(params)
    if len(layers) > _CEILINGS["layers"] or sum(a * b for a, b in pairwise(layers)) > _MOST_WEIGHTS:
        raise ValueError("That network is too large. Use fewer layers or units.")

    # No link holds a file's rows, and whoever opens one may use all the memory there is.
    if not scene["data"].get("table", "builtin:").startswith("builtin:"):
        return
    rows = len(data.X)
    members = _count(params, rounds, 0)
    if members * _leaves(params, int(data.train.sum())) > _MOST_LEAVES:
        raise ValueError(
            f"{members:,} members of that size would fill the memory. "
            f"Use fewer rows, a smaller {rounds} or a smaller max_depth."
        )
    width = sum(layers) or _terms(params, len(data.fields))
    if rows * width > _MOST_CELLS:
        raise ValueError(
            f"{rows:,} rows, each turned into so many features, would fill the memory. "
            "Use fewer rows or a smaller model."
        )


def _numbers(value: Any) -> list[float]:
    values = value if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, int | float)]


def _count(params: Mapping[str, Any], name: str, otherwise: int) -> int:
    value = params.get(name)
    return value if isinstance(value, int) and value > 0 else otherwise


def _layers(params: Mapping[str, Any]) -> list[float]:
    same: list[float] = [_count(params, "units", 0)] * _count(params, "layers", 0)
    return _numbers(params.get("hidden_layer_sizes")) or same


def _leaves(params: Mapping[str, Any], rows: int) -> int:
    """The most that one member can have."""
    depth = min(_count(params, "max_depth", 30), 30)
    by_size = rows // _count(params, "min_samples_leaf", 1)
    return min(by_size, 1 << depth, _count(params, "max_leaf_nodes", rows))


def _terms(params: Mapping[str, Any], columns: int) -> int:
    if params.get("features") == "polynomial":
        return math.comb(columns + _count(params, "degree", 1), columns)
    return columns * _count(params, "n_knots", 1) if params.get("features") == "spline" else 0
