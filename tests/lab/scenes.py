"""Scenes as the page sends them, and a worker to send them to."""

from pyml.lab import opening, stage
from pyml.lab.workbench import Workbench

WINDOW = {"x": [-2, 3], "y": [-2, 2], "width": 50, "height": 40}
MOONS = {"generator": "moons", "n": 80, "noise": 0.2, "seed": 0}
SINE = {"generator": "sine", "n": 80, "noise": 0.2, "seed": 0}


def scene(
    data=MOONS, name="LinearDiscriminantAnalysis", task="classification", share=0.25, **params
):
    return {
        "task": task,
        "data": data,
        "model": {"name": name, "params": params},
        "testShare": share,
    }


def table_scene(source, name=None, share=0.25, target=None, **params):
    """A workbench with a table open, and the page's first scene on it.

    `source` is a built-in table's name, or a list of rows whose first holds the names.
    """
    bench, table, cells = Workbench(), f"builtin:{source}", None
    if not isinstance(source, str):
        text = "\n".join(
            "\t".join("" if cell is None else str(cell) for cell in row) for row in source
        )
        table, cells = "file", {"text": text, "separator": "\t", "encoding": "UTF-8"}
    opening.open_table(bench, table, cells, None)
    first = opening.suggest(bench, {"table": table}, target=target)
    data = {"table": table, "target": first["target"], "features": first["features"]}
    placeholder = "DummyClassifier" if first["task"] == "classification" else "DummyRegressor"
    chosen = scene(data, placeholder, first["task"], share, **params) | {"axes": first["axes"]}
    chosen["model"]["name"] = name or opening.suggest_model(bench, chosen, keep=False)
    return bench, chosen


class Lab:
    """The stage's requests, each about the scene that was last fitted."""

    def __init__(self, bench=None):
        self.bench = bench or Workbench()

    def fit(self, scene, window=WINDOW):
        self.scene = scene
        return stage.fit(self.bench, scene, window)

    def rows(self, scene):
        return stage.rows(self.bench, scene)

    def predict(self, X):
        return stage.predict(self.bench, self.scene, X)

    def cross_validate(self, scene):
        return stage.cross_validate(self.bench, scene)
