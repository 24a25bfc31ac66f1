"""The catalogue as JSON, with the first examples' points, so the page can start before Python."""

import json
from typing import Any

import numpy as np

from pyml.datasets import EXAMPLES
from pyml.lab.catalogue import MODELS
from pyml.lab.catalogue.entries import Entry, Task
from pyml.lab.catalogue.own import OWN
from pyml.lab.catalogue.shared_settings import THRESHOLD
from pyml.lab.opening import suggest
from pyml.lab.recipes import starting_params
from pyml.lab.sources import FULL_SAMPLE, sample_example
from pyml.lab.stage import rows
from pyml.lab.tables import BUILTIN_TABLES
from pyml.lab.views.figure import plain_setting
from pyml.lab.views.registry import all_views
from pyml.lab.workbench import Workbench

TEST_SHARE = 0.25
ROWS = 200
FIRST = {"classification": ("moons", "SVC"), "regression": ("line", "LinearRegression")}
THUMBNAIL_ROWS = 120


def catalogue_json() -> str:
    catalogue = {
        "models": [_model(entry, task) for entry in MODELS for task in entry.names],
        "own": [_model(OWN, task) for task in OWN.names],
        "examples": [_example(name) for name in EXAMPLES],
        "tables": [
            {"name": name, "title": table.title, "about": table.about, "credit": table.credit}
            | _first_choices(name)
            for name, table in BUILTIN_TABLES.items()
        ],
        "views": [each.listing() for each in all_views()],
        "first": {task: _first(task, *names) for task, names in FIRST.items()},
        "rows": ROWS,
        "fullSample": FULL_SAMPLE,
        "testShare": TEST_SHARE,
    }
    return json.dumps(catalogue, default=_rounded, allow_nan=False)


def _model(entry: Entry, task: Task) -> dict[str, Any]:
    defaults = entry.estimator(task)(**entry.defaults).get_params() | starting_params(entry, task)
    settings = [
        *(s for extension in entry.extensions for s in extension.settings),
        *entry.settings,
        THRESHOLD,
    ]
    settings = [setting for setting in settings if setting.task in (None, task)]
    return {
        "name": entry.names[task],
        "module": entry.estimator(task).__module__,
        "task": task,
        "title": entry.title,
        "variant": entry.variant,
        "needs": entry.needs,
        "family": entry.family,
        "about": entry.about,
        "needsScaling": entry.needs_scaling,
        "params": sorted(name for name in defaults if "__" not in name),
        "settings": [plain_setting(each) | {"default": defaults[each.name]} for each in settings],
    }


def _example(name: str) -> dict[str, Any]:
    example = EXAMPLES[name]
    distribution = example.distribution(example.noise * 0.6)  # so that the shape shows when small
    X, y = distribution.sample(THUMBNAIL_ROWS, random_state=0)
    # (x, y, class), or (x, y) for regression
    thumbnail = np.column_stack([X, y]).round(2)
    return {
        "name": name,
        "task": example.task,
        "title": example.title,
        "about": example.about,
        "noise": example.noise,
        "maxNoise": example.max_noise,
        "view": dict(zip("xy", example.view, strict=True)),
        "classes": sample_example(_data(name), 0).classes,
        "thumbnail": thumbnail,
    }


def _first(task: Any, example: str, model: str) -> dict[str, Any]:
    scene = {"task": task, "data": _data(example), "testShare": TEST_SHARE}
    return {"data": _data(example), "model": model, "rows": rows(Workbench(), scene)}


def _first_choices(name: str) -> dict[str, Any]:
    bench, table = Workbench(), f"builtin:{name}"
    bench.open(table, None, None)
    return suggest(bench, {"table": table})


def _data(example: str) -> dict[str, Any]:
    return {"generator": example, "n": ROWS, "noise": EXAMPLES[example].noise, "seed": 0}


def _rounded(array: Any) -> Any:
    return np.round(array, 4).tolist()
