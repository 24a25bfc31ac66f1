"""The views of one decision tree."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, SINE, scene, table_scene
from tests.lab.views.opening import columns_of, figure_of, marks_of

TREE = "DecisionTreeClassifier"
# Left of x1 = 0.5 all is "a". To the right, x2 = 0 parts "b" from "c".
CORNERS = {
    "X": [[0, -1], [0, 1], [-1, 1], [-1, -1], [1, -1], [2, -1], [1, 1], [2, 1]],
    "y": [*"aaaabbcc"],
}
SHOP = [["price", "colour", "sold"]] + [
    [price, colour, "yes" if price < 1300 and colour != "green" else "no"]
    for price in range(1000, 1500, 50)
    for colour in ("blue", "green", "red")
]


def labels_of(figure):
    (panel,) = (panel for panel in figure["panels"] if panel["kind"] == "tree")
    return {node["route"]: node["label"] for node in panel["nodes"]}


def spans_of(line):
    return [np.nanmin(line["x"]), np.nanmax(line["x"]), np.nanmin(line["y"]), np.nanmax(line["y"])]


def test_a_chosen_node_is_outlined_and_a_focused_place_lights_its_path():
    chosen = scene(CORNERS, TREE, share=0) | {"focus": {"x": 2, "y": -1}}
    figure = figure_of("tree", chosen, node="nn")
    assert [*labels_of(figure).values()][1:] == ["a", labels_of(figure)["n"], "b", "c"]
    assert labels_of(figure)[""].endswith("≤ 0.5")
    assert (figure["panels"][0]["lit"], figure["panels"][0]["chosen"]) == ("ny", "nn")
    lit, outlined = marks_of(figure["overlay"], "line")
    assert_allclose(spans_of(lit), [0.5, 3, -2, 0], atol=0.03)
    assert_allclose(spans_of(outlined), [0.5, 3, 0, 2], atol=0.03)


@pytest.mark.parametrize(("node", "reached"), [("yyyn", "y"), (7, None), ("", "")])
def test_a_route_is_followed_as_far_as_the_tree_goes(node, reached):
    figure = figure_of("tree", scene(CORNERS, TREE, share=0), node=node)
    assert figure["panels"][0]["chosen"] == reached


def test_a_large_tree_is_sent_in_part_and_a_choice_sends_more():
    large, bench = scene(SINE | {"n": 2000}, "DecisionTreeRegressor", "regression"), Workbench()
    nodes = figure_of("tree", large, bench)["panels"][0]["nodes"]
    assert len(nodes) < 300 < nodes[0]["leaves"]
    route = next(node["route"] for node in nodes if node["cutShort"])
    assert f"{route}y" in labels_of(figure_of("tree", large, bench, node=route))


@pytest.mark.parametrize(("view", "model"), [("tree", TREE), ("member", "BaggingClassifier")])
def test_questions_use_the_files_units_and_names(view, model):
    bench, chosen = table_scene([SHOP[0], *SHOP[1:] * 5], model, share=0, target="sold")
    asked = set(labels_of(figure_of(view, chosen, bench)).values()) - {"yes", "no"}
    assert {each.replace("is not", "is") for each in asked} == {"price ≤ 1275", "colour is green"}


def test_a_box_along_categories_covers_their_bands():
    bench, chosen = table_scene(SHOP, TREE, share=0, target="sold")
    chosen["axes"] = ["colour", "price"]
    labels = labels_of(figure_of("tree", chosen, bench))
    route = next(route for route, label in labels.items() if label == "colour is green")
    green = bench.dataset(chosen).fields[1].labels.index("green")
    (line,) = marks_of(figure_of("tree", chosen, bench, node=f"{route}y")["overlay"], "line")
    assert green == 1
    assert spans_of(line)[:2] == [0.5, 1.5]


def test_gains_are_falls_in_gini_and_the_handle_tries_another_threshold():
    figure = figure_of("split-gains", scene(CORNERS, TREE, share=0), cut=-0.4)
    (line,) = marks_of(figure["panels"][1], "line")
    assert_allclose(line["x"], [-0.5, 0.5, 1.5])
    assert_allclose(line["y"], [5 / 8 - 1 / 2, 5 / 8 - 1 / 4, 5 / 8 - 1 / 2])
    assert figure["overlay"]["marks"][-1]["x1"].tolist() == [-0.5]


def test_growth_adds_one_split_a_step():
    figures = [figure_of("tree-growth", scene(CORNERS, TREE, share=0), step=s) for s in range(3)]
    assert [len(labels_of(figure)) for figure in figures] == [1, 3, 5]
    assert [figure["panels"][0]["chosen"] for figure in figures] == [None, "", "n"]
    assert [len(set(f["overlay"]["surface"]["codes"].tolist())) for f in figures] == [1, 2, 3]
    assert_allclose(marks_of(figures[0]["panels"][1], "line")[0]["y"], [0.5, 0.25, 0])


def test_pruning_opens_on_the_tree_that_its_button_gives():
    data = MOONS | {"noise": 0.4}
    figure = figure_of("pruning", scene(data, TREE))
    pruned = figure_of("tree", scene(data, TREE, **figure["actions"][0]["params"]))
    assert labels_of(figure) == labels_of(pruned)
    assert len(labels_of(figure_of("pruning", scene(data, TREE), step=0))) > len(labels_of(figure))


def test_a_surrogate_that_runs_the_other_way_is_worded_so():
    data = {"X": [[1, 9], [2, 8], [3, 7], [4, 0], [5, 3], [6, 2], [7, 1], [8, 0.5]]}
    figure = figure_of("surrogates", scene(data | {"y": [*"aaaabbbb"]}, TREE, share=0))
    table = columns_of(figure["panels"][1])
    assert [text[3:] for text in table["Question"][:2]] == ["≤ 4.5", "> 5"]
    assert_allclose(table["Agrees"], [1, 7 / 8, 1 / 2])


def test_leaves_and_surfaces_follow_a_moved_threshold():
    data = {"X": [[0, 0]] * 4 + [[1, 0]] * 4, "y": [*"aaaaaaab"]}
    figure = figure_of("tree-growth", scene(data, TREE, share=0, threshold=0.25))
    assert [labels_of(figure)[route] for route in "yn"] == ["a", "b"]
    assert set(figure["overlay"]["surface"]["codes"].tolist()) == {0, 1}


def test_two_close_cuts_on_one_path_read_differently():
    close = {"X": [[x, 0] for x in (-3, -2, 0.06, 0.062, 0.064, 2, 3)], "y": [*"aaabaaa"]}
    labels = labels_of(figure_of("tree", scene(close, TREE, share=0)))
    assert {text for text in labels.values() if "≤" in text} == {"x1 ≤ 0.061", "x1 ≤ 0.063"}
