"""Every view, on every kind of data, gives a well-formed figure or says why it cannot."""

import copy
import re
import traceback
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from pyml.lab import stage, wire
from pyml.lab.catalogue import MODELS
from pyml.lab.recipes import entry_of
from pyml.lab.views import Context
from pyml.lab.workbench import Workbench, collecting
from tests.lab.scenes import MOONS, SINE, WINDOW, scene, table_scene
from tests.lab.views.opening import VIEWS

QUICK = [
    *("LogisticRegression", "Ridge"),
    *("DecisionTreeClassifier", "DecisionTreeRegressor"),
]
MOST_FIGURES = 2  # of a view that fills in, unless it is run to its end
FITS_EVERY_MODEL = ["models", "boundaries"]  # whichever is the scene's
ORDINARY = ["ordinary", "three classes", "no test rows", "wide table"]
DEGENERATE = ["no points", "one point", "one target", "identical points"]


@cache
def wide_table(classify):
    rng = np.random.default_rng(0)
    rows = [["size", "age", "<b>rate</b>", "flat", "colour_$", "day", "note", "target"]]
    for i in range(60):
        size, colour = round(rng.normal(50, 10), 1), ["red", "green", "blue"][i % 3]
        note = " ".join(rng.choice(["win", "cash", "see", "you", "at", "noon", "free", "tea"], 6))
        value = size + 8 * (colour == "red") + rng.normal()
        age = None if i % 7 == 0 else int(rng.integers(18, 80))
        day = f"20{10 + i % 13}-0{1 + i % 9}-{10 + i % 17}"
        target = ["no", "yes"][int(value > 52)] if classify else round(value, 2)
        rows.append([size, age, round(rng.random(), 3), 1, colour, day, note, target])
    return rows


@cache
def situation(kind, task, model):
    """One workbench serves all the views, as on the page, so that they share its fit."""
    classify = task == "classification"
    if kind == "wide table":
        return table_scene(wide_table(classify), model, target="target")
    width, targets = (2, ["a", "b"]) if classify else (1, [1.0, 2.0])
    spread = np.random.default_rng(0).random((12, width)).tolist()
    example = MOONS if classify else SINE
    three = np.random.default_rng(0).normal(size=(45, 2)) + np.arange(45)[:, None] % 3
    data = {
        "ordinary": example,
        "no test rows": example,
        "three classes": {"X": three.tolist(), "y": [0, 1, 2] * 15},
        "no points": {"X": [], "y": []},
        "one point": {"X": spread[:1], "y": targets[:1]},
        "one target": {"X": spread, "y": targets[:1] * 12},
        "identical points": {"X": [[1.0] * width] * 12, "y": targets * 6},
    }[kind]
    return Workbench(), scene(data, model, task, share=0 if kind == "no test rows" else 0.25)


def cases():
    """By default, one model of each task for each view. The sweep adds the other models."""
    for view in VIEWS.values():
        for task in [view.task] if view.task else ["classification", "regression"]:
            names = [entry.names[task] for entry in MODELS if task in entry.names]
            names = [name for name in names if not view.models or name in view.models]
            names.sort(key=lambda name: [*QUICK, name].index(name))
            if not view.uses_model or view.name in FITS_EVERY_MODEL:
                names = names[:1]
            for place, name in enumerate(names):
                marks = [pytest.mark.slow] if place else []
                depth, label = "other model" if place else "start", f"{view.name}-{name}"
                yield pytest.param(view, task, name, depth, marks=marks, id=label)
                if view.slow and not place:
                    slow = pytest.mark.slow
                    yield pytest.param(view, task, name, "end", marks=slow, id=f"{label}-to-end")


def check_marks(marks):
    for mark in marks:
        if mark["kind"] == "heat":
            assert mark["values"].shape == (mark["height"], mark["width"])
            assert mark["text"] is None or len(mark["text"]) == mark["values"].size
        else:
            arrays = [value for value in mark.values() if isinstance(value, np.ndarray)]
            assert len({array.shape for array in arrays}) == 1
            assert arrays[0].ndim == 1


def check_figure(figure, view):
    wire.encode(figure)
    assert re.fullmatch(r"\S.*[.?]", figure["sentence"])
    assert not re.search(r"\bnan\b|np\.\w+\(", figure["sentence"] + figure["note"])
    assert figure["panels"] or figure["overlay"] or figure["actions"] or view.slow
    named = {control["name"] for control in figure["controls"]} | set(figure["options"])
    assert named | {control.name for control in view.controls} <= set(view.defaults)
    if steps := figure["steps"]:
        assert "step" in view.defaults
        assert 0 <= steps["at"] < steps["count"]
    if overlay := figure["overlay"]:
        check_marks(overlay["marks"])
        assert overlay["shows"] or not overlay["surface"]
    for panel in figure["panels"]:
        if panel["kind"] == "chart":
            assert all(panel[axis]["label"] or panel[axis]["categories"] for axis in "xy")
            assert {mark.get("option") for mark in panel["marks"]} <= {None, *view.defaults}
            check_marks(panel["marks"])
        elif panel["kind"] == "table":
            (rows,) = {len(column["values"]) for column in panel["columns"]}
            assert len(panel["actions"]) in (0, rows)


def check_refusal(error):
    """It was raised on purpose: an accident inside NumPy is a ValueError too."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    assert "numpy" not in Path(frame.filename).parts, error
    assert frame.line.startswith("raise"), error
    assert re.fullmatch(r"\S.*[.?]", str(error), re.DOTALL)


@pytest.mark.parametrize(("view", "task", "model", "depth"), list(cases()))
def test_a_view_draws_or_says_why_not(view, task, model, depth):
    most = None if depth == "end" else MOST_FIGURES
    drawn, offered = [], []
    for kind in ORDINARY + DEGENERATE:
        bench, shared = situation(kind, task, model)
        chosen = copy.deepcopy(shared)
        context = Context(bench, chosen, WINDOW)
        settings = context.params
        chosen["model"]["params"] |= {n: v[0] for n, v in view.when.items() if n in settings}
        with collecting():
            fitted = stage.fit(bench, chosen, WINDOW)
            if not set(view.needs) <= set(fitted["traits"]):
                continue
            if entry_of(chosen).needs in (None, *fitted["traits"]) and kind in ORDINARY:
                offered.append(kind)
            try:
                for count, figure in enumerate(view.figures(context, {}), 1):
                    check_figure(figure.plain(), view)
                    drawn.append(kind)
                    if count == most:
                        break
            except ValueError as error:
                check_refusal(error)
                continue
        assert kind in drawn
    # Some views rightly refuse some models whatever the data, but not the one they are tried with.
    if offered and depth != "other model":
        assert set(drawn) & set(ORDINARY)
