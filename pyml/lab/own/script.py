"""The script that the editor opens on: the scene's model, on the data that is at hand there."""

from pyml.lab.export.calls import call_of, calls_in, spell
from pyml.lab.export.script import import_lines, scoring_cells
from pyml.lab.recipes import recipe_for
from pyml.lab.workbench import Scene, Workbench


def write(bench: Workbench, scene: Scene) -> str:
    data = bench.dataset(scene)
    recipe = recipe_for(scene, data)
    model = call_of(recipe.model, range(len(data.fields)))
    scoring, tools = scoring_cells(data, "pyml")
    scores = "\n".join(code for _, code in scoring).replace("_train", "")
    building = spell(model, "model = ")
    unprepared = ", prepare=False" * (recipe.preparation.transformer is not None)
    blocks = [
        "# The training rows are in X and y, and the test rows in X_test and y_test.\n"
        + import_lines("pyml", [*calls_in([model, tools])], [("", building)]),
        building,
        scores,
        f"# To see your changes on the stage, remove the next #.\n# stage(model{unprepared})",
    ]
    return "\n\n".join(blocks) + "\n"
