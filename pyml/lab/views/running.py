"""The request that draws a view."""

import time
from collections.abc import Iterator
from typing import Any

from pyml.lab.views.context import Context
from pyml.lab.views.figure import Figure
from pyml.lab.views.registry import find_view
from pyml.lab.workbench import Scene, Workbench

SECONDS_BETWEEN_FIGURES = 0.15


def advance(
    bench: Workbench,
    scene: Scene,
    window: dict[str, Any],
    module: str,
    name: str,
    options: dict[str, Any],
    run: int | None = None,
) -> dict[str, Any]:
    """The view's next figure, or without a `run` its last.

    The page asks again with the same `run` until the reply is `done`. A worker that does not know
    that run, because it has replaced another, starts it from the beginning.
    """
    chosen = find_view(module, name)

    def start() -> tuple[Context, Iterator[Figure]]:
        context = Context(bench, scene, window)
        return context, chosen.figures(context, options)

    context, figures = start() if run is None else bench.remembered(chosen.tab, run, start)
    pause = time.monotonic() + SECONDS_BETWEEN_FIGURES
    latest, refusal, done = None, None, True
    try:
        for latest in figures:  # noqa: B007
            if run is not None and time.monotonic() > pause:
                done = False
                break
    except ValueError as error:
        if "array is too big" in str(error):
            raise  # the page replaces a worker that is out of memory
        latest, refusal = None, str(error)
    return {
        "figure": latest and latest.plain(),
        "refusal": refusal,
        "done": done,
        "reads": sorted(context.reads),
    }
