"""Whether the settled page shows the current scene, judged by a fresh fit outside the browser."""

import warnings

import numpy as np
import pytest

from pyml.lab import stage
from pyml.lab.workbench import Workbench
from tests.browser.walk.files import cells_of

PALEST, DEEPEST = 0.07, 0.4  # The share of a class's colour in its shading.
SAMPLES = 24  # Along each axis.
LOOK = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const probe = document.body.appendChild(document.createElement("i"));
  const colour = (name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color.match(/[\\d.]+/g).slice(0, 3).map(Number);
  };
  const look = {
    x: all("view-controls [name=x]").map(({ value }) => Number(value)),
    y: all("view-controls [name=y]").map(({ value }) => Number(value)),
    chips: all("[aria-label='Class to draw'] [aria-pressed]").map((chip) => chip.innerText.trim()),
    paper: colour("paper"),
    ink: colour("ink"),
    classes: [...Array(10).keys()].map((place) => colour(`class-${place}`)),
    scores: ["train", "test"].map((name) => all(`#${name}-score strong`)[0].textContent),
    faded: all(".score.stale").length,
    standIn: all(".stand-in").length,
    picture: all("#stage")[0].dataset.picture,
  };
  probe.remove();
  return look;
}"""


def judge(hand):
    """Returns how far it got: "refusal", "rounding", "scores" or, with those, "picture"."""
    results = hand.wait("pyml.getResults()")
    if results["error"] == "The fit was cancelled.":
        hand.press("Fit again")
        results = hand.wait("pyml.getResults()")
    pixels = hand.pixels()
    scene, look = hand.scene(), hand.page.evaluate(LOOK)
    with warnings.catch_warnings(action="ignore"):
        bench, fit = refit(scene)
        assert results["error"] == fit["error"]
        if fit["error"]:
            assert look["picture"] == "none" or look["standIn"]
            return "refusal"
        if any("rounding swamps" in notice for notice in results["notices"]):
            return "rounding"  # The page says so, and another machine's fit would differ.
        if fit["counts"]["test"] == 0 and results["scores"]["test"] is not None:
            fit["scores"]["test"] = stage.cross_validate(bench, scene)["score"]
        elif fit["counts"]["test"] == 0:
            fit["scores"]["test"] = None  # There are too few rows, or the walk cancelled it.
        check_scores(results, look, fit)
        if look["standIn"] or not look["x"]:
            return "scores"
        return "picture" if check_picture(pixels, look, fit, bench, scene) else "scores"


def refit(scene):
    bench, data = Workbench(), scene["data"]
    if table := data.get("table"):
        bench.open(table, None if table.startswith("builtin:") else cells_of(data["target"]), None)
    try:
        return bench, stage.fit(bench, scene, {"x": [0, 1], "y": [0, 1], "width": 2, "height": 2})
    except ValueError as error:
        return bench, {"error": str(error)}


def check_scores(results, look, fit):
    assert [results[name] for name in ("rows", "features", "target")] == [
        fit[name] for name in ("rows", "features", "target")
    ]
    assert look["faded"] == 0
    for name, shown in zip(("train", "test"), look["scores"], strict=True):
        score = fit["scores"][name]
        if score is None or not np.isfinite(score):
            assert (results["scores"][name], shown) == (None, "–")
            continue
        assert results["scores"][name] == pytest.approx(score, rel=1e-3, abs=1e-3), name
        if score > -9:
            number = float(shown.replace("−", "-").replace("%", "e-2"))
            assert number == pytest.approx(score, abs=2e-3), name


def check_picture(pixels, look, fit, bench, scene):
    """Returns whether the stage had enough bare background to judge."""
    window = {"x": look["x"], "y": look["y"], "width": SAMPLES, "height": SAMPLES}
    surface = stage.surface(bench, scene, window)
    pixels = pixels[::-1]  # As in a surface, the lowest row is first.
    rows, columns = (
        ((np.arange(surface[side]) + 0.5) * size / surface[side]).astype(int).clip(1, size - 2)
        for side, size in zip(("height", "width"), pixels.shape, strict=False)
    )
    if "curve" in surface:
        agreeing = on_curve(pixels, columns, surface["curve"], look)
    elif "codes" in surface or "values" in surface:
        around = np.array([pixels[np.ix_(rows + i, columns + j)] for i, j in np.ndindex(2, 2)])
        bare = (np.ptp(around, axis=0).max(axis=2) <= 2).ravel()  # No edge of a mark or a line.
        colours = around[0].reshape(-1, 3)[bare]
        if "codes" in surface:
            agreeing = in_shade(colours, surface["codes"][bare], surface["depth"][bare], look, fit)
        else:
            agreeing = in_heat(colours, surface["values"][bare])
    else:
        return False
    if len(agreeing) < SAMPLES / 2:
        return False
    assert np.mean(agreeing) > 0.85, "The stage shows another model."
    return True


def on_curve(pixels, columns, curve, look):
    """For each sampled column, whether there is ink close to the curve's height."""
    heights = len(pixels) * (curve - look["y"][0]) / np.ptp(look["y"])
    inked = np.abs(pixels - look["ink"]).max(axis=2) < 70
    return [
        inked[int(height) - 4 : int(height) + 5, column - 3 : column + 4].any()
        for column, height in zip(columns, heights, strict=True)
        if 5 < height < len(pixels) - 5
    ]


def in_shade(colours, codes, depth, look, fit):
    """For each pixel outside the marks, whether it has its class's colour at the right depth."""
    paper, palette = np.array(look["paper"]), np.array(look["classes"])
    labels = [str(label) for label in fit["classes"]]
    if not set(labels) <= set(look["chips"]):  # A lesson may hide them.
        return []
    inks = palette[[look["chips"].index(label) for label in labels]]
    share = PALEST + (DEEPEST - PALEST) * depth[:, None] / 255
    expected = paper + share * (inks[codes] - paper)
    of_marks = np.abs(colours[:, None] - np.vstack([palette, paper])).max(axis=2).min(axis=1) < 3
    return (np.abs(colours - expected).max(axis=1) <= 5)[~of_marks]


def in_heat(colours, values):
    """For pairs of pixels, whether the greener has the larger value, and equal values match."""
    half = len(values) // 2
    greener, larger = (each[:half] - each[half : 2 * half] for each in (colours[:, 1], values))
    order = np.sign(greener) * (np.abs(greener) > 8)
    return (order == np.sign(larger))[(order != 0) | (larger == 0)]
