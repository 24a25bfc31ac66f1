"""Scenes as the page sends them."""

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
