"""Training and held-out scores as the rows, or one setting, change. They never see test rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pyml.arrays import Matrix
from pyml.lab.catalogue.entries import Setting, Value, menu
from pyml.lab.catalogue.shared_settings import THRESHOLD
from pyml.lab.dataset import Dataset
from pyml.lab.fitting import folds_for
from pyml.lab.recipes import entry_of, has_threshold
from pyml.lab.views import (
    Action,
    Axis,
    Band,
    Chart,
    Context,
    Figure,
    Line,
    Mark,
    Points,
    Rule,
    pick,
    view,
)
from pyml.lab.views.judging import score_name
from pyml.lab.views.spelling import spell_stop
from pyml.model_selection import KFold, cross_validate, learning_curve

SIZES = 8
MOST_VALUES = 12
RULES = ("sqrt", "cv")  # stops that choose a value, and so have no place along the curve
LOWEST_R2 = -0.5  # lower scores fall off the chart, or they would flatten the rest
NOTE = (
    "Cross-validated on the training rows alone. Bands are one standard deviation over the folds."
)


@view("learning-curve", "Learning curve", tab="evaluate", order=60, slow=True)
def learning(context: Context) -> Iterator[Figure]:
    data = context.data
    (X, y), folds = data.training, _folds(data)
    most = min(len(train) for train, _ in folds.split(X, y))
    sizes = np.unique(np.linspace(max(most / 10, 2), most, SIZES).astype(int))
    scores = np.full((2, len(sizes), folds.n_splits), np.nan)
    for place, size in enumerate(sizes):
        try:
            _, train, held = learning_curve(
                context.model(), X, y, train_sizes=[size], cv=folds, shuffle=True, random_state=0
            )
        except ValueError:
            if size == most:
                raise
            continue  # too few rows for this model
        scores[:, place] = train[0], held[0]
        across = Axis("Training rows", domain=(0, most), format="integer")
        yield Figure(
            "If the held-out score is still rising, more rows would help. "
            "If both lines are low and close, the model is too simple.",
            [_chart(data, across, sizes, scores, "Score as the rows grow")],
            note=NOTE,
            progress=(place + 1) / len(sizes),
        )


@view("validation-curve", "Validation curve", tab="evaluate", order=70, slow=True)
def validation(context: Context, setting: str | None = None) -> Iterator[Figure]:
    data, sliders = context.data, _sliders(context)
    (X, y), folds = data.training, _folds(data)
    chosen = sliders[pick(setting, list(sliders))]
    in_use = context.params[chosen.name]
    values = _values(chosen, in_use)
    words = [spell_stop(chosen, value) for value in values]
    choices = menu("setting", "Setting", {name: s.label for name, s in sliders.items()}, "")
    scores = np.full((2, len(values), folds.n_splits), np.nan)
    for place, value in enumerate(values):
        try:
            model = context.model(**{chosen.name: value})
            found = cross_validate(model, X, y, cv=folds, return_train_score=True)
            scores[:, place] = found["train_score"], found["test_score"]
        except ValueError:
            pass  # a value that this data cannot bear leaves a gap
        held, done = scores[1].mean(axis=1), place == len(values) - 1
        sentence = "Where the training score rises but the held-out one falls, the model overfits."
        actions = []
        if np.isnan(held).all():
            sentence = "No value so far could be fitted on every fold."
        elif done:
            best = int(np.nanargmax(held))
            if held[values.index(in_use)] >= held[best]:
                sentence += " The value in use does best."
            else:
                label = f"Use the best, {words[best]}"
                actions = [Action(label, params={chosen.name: values[best]})]
        across = Axis(f"{chosen.label} ({chosen.name})", categories=words)
        now = Rule(x=values.index(in_use), color="ink", dashed=True, name="In use")
        yield Figure(
            sentence,
            [_chart(data, across, range(len(values)), scores, "Score as one setting changes", now)],
            note=NOTE,
            controls=[choices],
            options={"setting": chosen.name},
            actions=actions,
            progress=(place + 1) / len(values),
        )


def _folds(data: Dataset) -> KFold:
    folds = folds_for(data)
    if not data.classify and data.train.sum() < 2 * folds.n_splits:
        raise ValueError("R² needs two rows in every fold, so this needs 10 training points.")
    return folds


def _sliders(context: Context) -> dict[str, Setting]:
    """The sliders that the model's panel now shows, main ones first."""
    entry, params, data = entry_of(context.scene), context.params, context.data
    traits = [None, *data.traits()]
    if data.classify and has_threshold(context.model(), data):
        traits.append("a threshold")
    settings = [
        *(s for each in entry.extensions for s in each.settings),
        *entry.settings,
        THRESHOLD,
    ]
    sliders = {
        each.name: each
        for each in sorted(settings, key=lambda each: each.more)
        if each.control == "slider"
        and each.task in (None, context.scene["task"])
        and each.needs in traits
        and all(params[name] in values for name, values in each.when.items())
    }
    if not sliders:
        raise ValueError("This model has no slider to vary, as it is set now.")
    return sliders


def _values(setting: Setting, in_use: Value) -> list[Value]:
    """Some of the slider's stops, with the value in use in its place among them."""
    stops = [stop for stop in setting.values if stop == in_use or stop not in RULES]
    if in_use not in stops:
        number = in_use if isinstance(in_use, int | float) else -np.inf
        below = [i + 1 for i, s in enumerate(stops) if isinstance(s, int | float) and s < number]
        stops.insert(max(below, default=0), in_use)
    places = np.linspace(0, len(stops) - 1, MOST_VALUES).round().astype(int).tolist()
    return [stops[place] for place in sorted({*places, stops.index(in_use)})]


def _chart(
    data: Dataset, across: Axis, x: Sequence[int] | Any, scores: Matrix, title: str, *more: Mark
) -> Chart:
    """`scores` is (training and held out, x, folds)."""
    marks = list(more)
    means, spreads = scores.mean(axis=2), scores.std(axis=2)
    lows, highs = means - spreads, np.minimum(means + spreads, 1)
    series: list[tuple[str, Any]] = [("Training", "train"), ("Held out", "test")]
    for side, (name, color) in enumerate(series):
        marks += [
            Band(x, lows[side], highs[side], color=color),
            Line(x, means[side], color=color, name=name),
            Points(x, means[side], color=color),
        ]
    domain = (LOWEST_R2, 1) if (lows < LOWEST_R2).any() and (means[1] > LOWEST_R2).any() else None
    up = Axis(score_name(data), domain=domain, format="percent" if data.classify else "number")
    return Chart(across, up, marks, title=title)
