"""Every model that suits the data: ranked on the same folds, and drawn side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pyml.lab.catalogue import MODELS
from pyml.lab.catalogue.entries import Entry, Setting, switch
from pyml.lab.catalogue.own import OWN
from pyml.lab.fitting import fit_scene
from pyml.lab.recipes import entry_of
from pyml.lab.views import Action, Column, Context, Figure, Table, Thumbnail, Thumbnails, view
from pyml.lab.views.compare_trials import (
    Measure,
    Trial,
    Trials,
    choose_measure,
    excuse,
    ranked,
    score_column,
)
from pyml.lab.workbench import Scene

# From the quickest to the slowest. A module that is not listed comes last.
_BY_SPEED = [
    *("dummy", "linear_model", "naive_bayes", "discriminant_analysis"),
    *("tree", "neighbors", "svm", "ensemble"),
]
_LAST = ("GradientBoosting", "HistGradientBoosting", "RandomForest")  # slower than their modules
_TITLES = {"Classic": "Gradient boosting", "With histograms": "Histogram boosting"}
_SKIPPED = "Skipped: slow on this many rows."
_SLOW = switch("slow", "Include the slow models", "On this many rows, they may take minutes.")


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    scene: Scene
    current: bool
    slow: bool

    @property
    def title(self) -> str:
        """Short, with what tells variants apart at the front."""
        variant = self.entry.variant.partition(" (")[0]
        if self.is_baseline:
            return "Baseline (one guess)"
        if self.entry.module == "naive_bayes":
            return f"{variant} naive Bayes"
        return _TITLES.get(variant, variant) or self.entry.title

    @property
    def is_baseline(self) -> bool:
        return self.entry.module == "dummy"

    @property
    def action(self) -> Action | None:
        return None if self.current else Action("Use", model=self.scene["model"]["name"])


def candidates(context: Context) -> list[Candidate]:
    """Quick ones first. The scene's model keeps its settings, and the rest start afresh."""
    scene, data = context.scene, context.data
    traits, rows, found = data.traits(), int(data.train.sum()), []
    yours = [entry_of(scene)] if scene["model"]["name"] in OWN.names.values() else []
    for entry in yours + sorted(MODELS, key=_slowness):
        name = entry.names.get(scene["task"])
        current = name == scene["model"]["name"]
        if current or (name and entry.needs in (None, *traits)):
            own = scene if current else scene | {"model": {"name": name, "params": {}}}
            slow = rows > entry.quick_rows and not current and entry.module != "dummy"
            found.append(Candidate(entry, own, current, slow))
    return found


@view("models", "All models", tab="compare", order=10, slow=True)
def models(context: Context, measure: str | None = None, slow: bool = False) -> Iterator[Figure]:
    chosen, control = choose_measure(context.data, measure)
    bench, everyone = Trials.of(context), candidates(context)
    entered = [each for each in everyone if slow or not each.slow]
    skipped = [each for each in everyone if each.slow and not slow]
    trials = [bench.trial(each.scene) for each in entered]
    for share in bench.run(trials):
        order = ranked(trials, chosen)
        listed, results = [entered[i] for i in order], [trials[i] for i in order]
        yield Figure(
            _verdict(listed, results, chosen)
            if share is None
            else "The quickest models come first.",
            [_ranking(listed + skipped, results, chosen)],
            note=f"{bench.description} Other models have their starting settings.",
            controls=[control, *_slow_switch(everyone)],
            options={"measure": chosen.name},
            progress=share,
        )


@view("boundaries", "Side by side", tab="compare", order=20, slow=True)
def boundaries(context: Context, slow: bool = False) -> Iterator[Figure]:
    data, everyone = context.data, candidates(context)
    if not data.train.any():
        raise ValueError("There are no training points yet. Click the stage to add some.")
    context = _closer(context)
    items = [Thumbnail(e.title, None, action=e.action, strong=e.current) for e in everyone]
    for done, (each, item) in enumerate(zip(everyone, items, strict=True), start=1):
        if each.slow and not slow:
            item.note = _SKIPPED
        else:
            try:
                item.surface = context.paint(fit_scene(each.scene, data))
            except (ValueError, MemoryError) as error:
                item.note = excuse(error)
        yield Figure(
            "The same training rows, as each model sees them. They differ most where rows are few.",
            [Thumbnails(list(items))],
            controls=_slow_switch(everyone),
            progress=done / len(items) if done < len(items) else None,
        )


def _slowness(entry: Entry) -> tuple[bool, int]:
    last = any(name.startswith(_LAST) for name in entry.names.values())
    return last, _BY_SPEED.index(entry.module) if entry.module in _BY_SPEED else len(_BY_SPEED)


def _closer(context: Context) -> Context:
    """The stage is often far wider than its points, which a small picture cannot afford."""
    window, across = context.window, context.plane.places(context.data.training[0])[0]
    across = across[np.isfinite(across)]
    if not len(across):
        return context
    margin = 0.15 * np.ptp(across)
    low, high = np.clip([across.min() - margin, across.max() + margin], *window["x"]).tolist()
    return (
        Context(context.bench, context.scene, window | {"x": [low, high]})
        if low < high
        else context
    )


def _slow_switch(everyone: list[Candidate]) -> list[Setting]:
    return [_SLOW] if any(each.slow for each in everyone) else []


def _ranking(listed: list[Candidate], trials: list[Trial], measure: Measure) -> Table:
    """The candidates after the last trial are the skipped ones."""
    skipped = len(listed) - len(trials)
    remarks = [trial.remark(measure) for trial in trials]
    remarks += [_SKIPPED] * skipped
    trials = trials + [Trial(each.scene) for each in listed[len(trials) :]]
    scores = score_column(trials, measure)
    seconds = [trial.seconds if trial.done and not trial.problem else None for trial in trials]
    return Table(
        [
            Column("Model", [each.title + " (current)" * each.current for each in listed], "text"),
            scores,
            Column("Time", seconds, "seconds"),
            *[Column("Note", remarks, "text")] * any(remarks),
        ],
        actions=[each.action for each in listed],
        strong=[place for place, each in enumerate(listed) if each.current],
        faint=np.flatnonzero(np.isnan(scores.values)).tolist(),
    )


def _verdict(listed: list[Candidate], trials: list[Trial], measure: Measure) -> str:
    (best, spread), *others = (trial.summary(measure) for trial in trials)
    if np.isnan(best):
        return f"No model has a score. {trials[0].remark(measure)}"
    if listed[0].is_baseline:
        return "No model beats the baseline, which ignores the features."
    leads = f"{listed[0].title} leads with {measure.spell(best)}."
    near = sum(abs(mean - best) <= spread for mean, _ in others)
    if not near:
        return f"{leads} No other comes within its spread."
    who = "Another is" if near == 1 else f"Another {near} are"
    return f"{leads} {who} within its spread, so the order at the top may be luck."
