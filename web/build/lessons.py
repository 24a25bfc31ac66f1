"""Read lessons with the page's parser, and hold them to what they say.

`python -m web.build.lessons FILE [STEP…]` prints each step's live values and faults.
"""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pyml.lab import opening, stage
from pyml.lab.lessons.conditions import judge
from pyml.lab.lessons.quantities import NAMED, Quantities
from pyml.lab.views.registry import View, all_views
from pyml.lab.workbench import Workbench, collecting
from web.build import site
from web.build.paths import STEPS

Parsed = dict[str, Any]
_UNPRINTED = {"cell", "settings", "option", "data", "focus", "fitted", "task", "sentence", "cv"}


@cache
def views() -> dict[str, View]:
    return {view.name: view for view in all_views()}


def read(paths: Sequence[Path]) -> list[Parsed]:
    """Each lesson, or {"mistake": …}."""
    site.export_catalogue()
    command = ["node", "--no-warnings", str(STEPS / "read-lessons.mjs"), *map(str, paths)]
    return list(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))


@dataclass
class Moment:
    """One of a step's scenes: at the start, after the answer, or solved."""

    name: str
    part: Parsed
    goal: Sequence[Parsed] = ()

    def __post_init__(self) -> None:
        self.scene, self.bench = self.part["scene"], Workbench()
        if table := self.scene["data"].get("table"):
            opening.open_table(self.bench, table, None, None)
        self.view = views().get(self.scene.get("panel", {}).get("view"))
        self.module = self.view.listing()["module"] if self.view else None
        self.quantities = Quantities(self.bench, self.scene, self.module)
        self.notices: list[str] = []

    def faults(self) -> list[str]:
        with collecting():
            faults = [f"Line {self.part['line']}: {fault}" for fault in self._drawing_faults()]
            for claim in self.part["claims"]:
                holds, values = self._judge([claim])
                if not holds:
                    faults.append(f"Line {claim['line']}: {claim['text']} is false: {values}")
            if self.goal:
                holds, values = self._judge(self.goal)
                if holds != (self.name == "solved"):
                    fault = "The task starts solved" if holds else "The solution misses the goal"
                    faults.append(f"Line {self.goal[0]['line']}: {fault}: {values}")
        return faults

    def _judge(self, conditions: Sequence[Parsed]) -> tuple[bool, dict[str, Any]]:
        reply = judge(self.bench, self.scene, [each["tree"] for each in conditions], self.module)
        return all(reply["holds"]), reply["values"]

    def _drawing_faults(self) -> Iterator[str]:
        if not len(self.quantities.data.X):
            return  # an empty stage to draw on
        fit = stage.fit(self.bench, self.scene, self.quantities.window())
        self.notices = fit["notices"]
        if fit["error"] and (self.view is None or self.view.uses_model):
            yield f"The model does not fit: {fit['error']}"
        elif self.view:
            settings = self.quantities.settings()
            unmet = [trait for trait in self.view.needs if trait not in fit["traits"]] + [
                f"{name} in {values}"
                for name, values in self.view.when.items()
                if name in settings and settings[name] not in values
            ]
            if unmet:
                yield f"The page offers this view only with: {', '.join(unmet)}"
            for name, value in self.scene["panel"].get("options", {}).items():
                if value is not None and not self.view.accepts(name, value):
                    yield f"The view's option {name} cannot be {value!r}."
            try:
                _ = self.quantities.figure
            except ValueError as refusal:
                yield f"The view does not draw: {refusal}"


def moments(step: Parsed) -> list[Moment]:
    found = [Moment("start", step)]
    if question := step.get("question"):
        found.append(Moment("answered", question["reveal"]))
    if task := step.get("task"):
        found[-1].goal = task["goal"]
        found.append(Moment("solved", task["solution"], task["goal"]))
    return found


def _spelled(value: object) -> str:
    return f"{value:.5g}" if isinstance(value, float) else str(value)


def _describe(moment: Moment) -> Iterator[str]:
    quantities = moment.quantities
    named = [name for each in (*moment.part["claims"], *moment.goal) for name in each["names"]]
    names = [name for name in (*NAMED, *named) if name not in _UNPRINTED or name in named]
    values = {name: quantities.value(name) for name in names if name != "sentence"}
    yield ", ".join(f"{name} {_spelled(v)}" for name, v in values.items() if v is not None)
    yield from (f"notice: {notice}" for notice in moment.notices)
    if sentence := quantities.value("sentence"):
        yield f"sentence: {sentence}"
        yield f"options: {quantities.options() | dict(quantities.figure['options'])}"
        for number, row in enumerate(quantities.cells()[:20]):
            yield f"cell.{number}: {' | '.join(map(_spelled, row))}"


def main(path: str, *wanted: str) -> int:
    (lesson,) = read([Path(path)])
    if "mistake" in lesson:
        sys.exit(lesson["mistake"])
    count = 0
    for number, step in enumerate(lesson["steps"], 1):
        if wanted and str(number) not in wanted:
            continue
        print(f"\n{number}. {step['title']}")
        for moment in moments(step):
            faults = [f"FAULT {fault}" for fault in moment.faults()]
            count += len(faults)
            with collecting():
                print(f"  {moment.name}", *_describe(moment), *faults, sep="\n    ")
    print(f"\nFaults: {count}")
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
