"""Bias², variance and noise along one of the model's sliders."""

from collections.abc import Iterator

import numpy as np

from pyml.arrays import Matrix
from pyml.lab.catalogue.entries import Setting, Value, menu
from pyml.lab.views import Action, Axis, Chart, Context, Figure, Line, Points, Rule, pick, view
from pyml.lab.views.spelling import spell_stop
from pyml.lab.views.truth.known import fresh_fit, population, sample_size, up_to
from pyml.lab.views.truth.resample import SAMPLES, squared_error
from pyml.lab.views.tune_ranges import search_for, settings_of
from pyml.theory import Refits

STOPS = 10  # taken from a long slider
_NOT_COMPLEXITY = ("threshold", "random_state")


@view("bias-variance", "Bias and variance", tab="truth", order=30, controls=[SAMPLES], slow=True)
def bias_variance(
    context: Context, setting: str | None = None, samples: int = 20
) -> Iterator[Figure]:
    judge, (n, rows) = population(context, 64), sample_size(context)
    sliders, params = _sliders(context), context.params
    chosen = sliders[pick(setting, list(sliders))]
    # A degree means nothing until the features are polynomial.
    needed = {name: each[0] for name, each in chosen.when.items() if params[name] not in each}
    now = [] if needed else [params[chosen.name]]
    stops = _stops(chosen, now)
    words = [spell_stop(chosen, value) for value in stops]
    changes = [needed | {chosen.name: value} for value in stops]
    choices: dict[Value, str] = {name: each.label for name, each in sliders.items()}

    refits, parts = [Refits(judge) for _ in stops], np.full((len(stops), 3), np.nan)
    refusal = "This model could not be fitted to the fresh samples."
    for done, (number, place) in enumerate(np.ndindex(samples, len(stops)), start=1):
        try:
            fit = fresh_fit(context, context.scene_with(**changes[place]), n, number)
            refits[place].add(fit.model)
        except ValueError as error:  # such as more neighbours than rows, which leaves a gap
            refusal = str(error)
        if refits[place].count > 1:
            parts[place] = refits[place].decomposition()
        if np.isnan(parts).all():
            continue
        totals, finished = parts.sum(axis=1), done == samples * len(stops)
        best = int(np.nanargmin(totals))
        axes = (
            Axis(f"{chosen.label} ({chosen.name})", categories=words),
            Axis(squared_error(context), domain=up_to(totals, judge)),
        )
        use = Action(f"Set {chosen.label.lower()} to {words[best]}", params=changes[best])
        yield Figure(
            "Flexibility trades bias for variance, and the noise stays. "
            f"Here their total is least at {chosen.name} = {words[best]}.",
            [_chart(axes, parts, samples, [stops.index(value) for value in now if value in stops])],
            note=f"From {samples} fresh samples of {rows}.",
            controls=[menu("setting", "Setting", choices, "")],
            options={"setting": chosen.name},
            actions=[use] if finished else [],
            progress=None if finished else done / (samples * len(stops)),
        )
    if np.isnan(parts).all():
        raise ValueError(refusal)


def _sliders(context: Context) -> dict[str, Setting]:
    """Those that matter to the model as it is set, beginning with the ones that Tune searches."""
    params = context.params
    sliders = {
        each.name: each
        for each in settings_of(context.scene)
        if each.control == "slider"
        and each.name not in _NOT_COMPLEXITY
        and all(name == "features" or params[name] in values for name, values in each.when.items())
    }
    if not sliders:
        raise ValueError(
            "This model has no slider for its complexity. Resample shows its bias and variance."
        )
    tuned = search_for(context.scene, context.data).grid
    return {name: sliders[name] for name in tuned if name in sliders} | sliders


def _stops(setting: Setting, now: list[Value]) -> list[Value]:
    """Some of the slider's stops, evenly spread, with the current one in place of its nearest."""
    # A word other than "inf" is a rule that chooses the value, and has no place on the scale.
    values = [value for value in setting.values if value == "inf" or not isinstance(value, str)]
    count = len(values) if len(values) <= 1.5 * STOPS else STOPS
    places = np.linspace(0, len(values) - 1, count).round().astype(np.intp)
    for place in (values.index(value) for value in now if value in values):
        places[np.abs(places - place).argmin()] = place
    return [values[place] for place in places]


def _chart(axes: tuple[Axis, Axis], parts: Matrix, samples: int, current: list[int]) -> Chart:
    at, (bias, variance, noise), totals = np.arange(len(parts)), parts.T, parts.sum(axis=1)
    # The mean of wild fits is itself too unsteady to say what the bias is.
    bias = np.where(variance / samples > np.nanmin(totals), np.nan, bias)
    marks = [
        Line(at, bias, color="problem", name="Bias²"),
        Line(at, variance, color="model", name="Variance"),
        Line(at, noise, color="truth", dashed=True, name="Noise"),
        Line(at, totals, color="ink", width=3, name="Total"),
        Points(at, totals, color="ink"),
        *(Rule(x=place, color="muted", dashed=True, name="Your setting") for place in current),
    ]
    return Chart(*axes, marks, title="The parts of the expected error")
