import numpy as np
import pytest

from pyml.lab import stage
from pyml.lab.sheet import batch, case, cells, editing
from pyml.lab.workbench import Workbench
from tests.lab.scenes import MOONS, WINDOW, scene, table_scene

TOWNS = ["Bern", "aarau", "Chur"]
# The price is exactly 2 for each square metre, and 100 more in Chur.
HOUSES = [["id", "area", "town", "sold", "price"]] + [
    [
        f"h{i}",
        f"{10 + i * 7 % 40},5",
        TOWNS[i % 3],
        f"{1 + i % 12}/{13 + i * i % 11}/2020",
        21 + 2 * (i * 7 % 40) + 100 * (i % 3 == 2),
    ]
    for i in range(40)
]


@pytest.fixture
def houses():
    rows = [*HOUSES, ["h40", "30,5", "Chur", "3/14/2020", None], ["h41", "NA", "Bern", None, None]]
    bench, chosen = table_scene(rows, "LinearRegression", target="price")
    return bench, changed(chosen, features=["area", "town", "sold"])


def changed(chosen, **data):
    return chosen | {"data": chosen["data"] | data}


def order(bench, chosen, show="all", sort=None, falling=False):
    return cells.outline(bench, chosen, True, show, sort, falling)["order"].tolist()


def file(*lines, separator=","):
    text = "\n".join(line.replace("|", "\t") for line in lines)
    return {"text": text, "separator": separator, "encoding": "UTF-8"}


def test_cells_are_spelled_as_in_the_file_with_gaps_and_edits_marked(houses):
    bench, chosen = houses
    chosen = changed(chosen, edits=[[0, "area", 7.25], [42, "town", "Sion"]], removed=[0])
    first, gaps, added = cells.window(bench, chosen, False, [0, 41, 42, 43], 1, 25)
    assert (first["use"], first["target"]) == ("erased", ("21", False, False))
    assert [text for text, *_ in first["cells"]] == ["h0", "7,25", "Bern", "1/13/2020"]
    assert [edited for *_, edited in first["cells"]] == [False, True, False, False]
    assert (gaps["use"], gaps["cells"][1]) == ("no target", ("NA", True, False))
    assert added["cells"][1:3] == [("", True, False), ("Sion", False, True)]
    columns = cells.outline(bench, chosen, False, "all", None, False)["columns"]
    assert [column["name"] for column in columns if column["ignored"]] == ["id"]


def test_the_residual_is_the_truth_less_the_prediction(houses):
    bench, chosen = houses
    row = order(bench, chosen, "test")[0]
    chosen = changed(chosen, edits=[[row, "price", 1000]])
    (line,) = cells.window(bench, chosen, True, [row], 1, 2)
    assert line["figure"] == pytest.approx(1000 - HOUSES[row + 1][-1])
    assert order(bench, chosen, sort="figure", falling=True)[0] == row


def test_sorting_goes_by_value_ignores_case_and_leaves_gaps_last(houses):
    assert order(*houses, sort=2)[0::41] == [0, 41]
    assert order(*houses, sort=2, falling=True)[0::41] == [17, 41]
    assert order(*houses, sort=3)[:3] == [1, 4, 7]
    assert order(*houses, "no target") == [40, 41]


def test_the_mistakes_are_the_rows_whose_prediction_differs():
    bench, chosen = Workbench(), scene()
    lines = cells.window(bench, chosen, True, order(bench, chosen), 1, 3)
    wrong = [line["row"] for line in lines if line["prediction"] != line["target"][0]]
    assert wrong
    assert order(bench, chosen, "mistakes") == wrong == [x["row"] for x in lines if x["wrong"]]
    shares = stage.predict(bench, chosen, [lines[5]["place"]])["probabilities"][0]
    assert lines[5]["figure"] == pytest.approx(max(shares))
    assert cells.row_at(bench, chosen, *lines[5]["place"]) == 5


def test_cells_show_when_the_target_does_not_suit_the_task(houses):
    bench, chosen = houses
    (line,) = cells.window(bench, changed(chosen, target="id"), False, [3], 1, 2)
    assert (line["use"], line["target"][0]) == ("unused", "h3")


def test_typed_cells_follow_their_columns_conventions(houses):
    reply = editing.read(*houses, [3, None], 2, [["1,234", " Sion "], ["NA"]])
    assert reply["edits"] == [(3, "area", 1.234), (3, "town", "Sion"), (42, "area", None)]


@pytest.mark.parametrize(
    ("start", "texts", "reason"),
    [
        (2, ["big"], '"big" is not a number'),
        (2, ["1e200"], "too large"),
        (4, ["2020-13-45"], "not a date"),
        (4, ["", ""], "room here for 1"),
    ],
)
def test_cells_that_cannot_be_read_are_refused(houses, start, texts, reason):
    with pytest.raises(ValueError, match=reason):
        editing.read(*houses, [0], start, [texts])


def test_an_eleventh_class_is_refused():
    with pytest.raises(ValueError, match="11 classes"):
        editing.read(*table_scene("iris"), list(range(8)), 0, [[name] for name in "abcdefgh"])


def test_a_point_keeps_its_other_values_and_the_kind_of_its_label():
    drawn = scene({"X": [[0.123456789, 1], [2, 3]], "y": [0, 1]}, share=0)
    (point,) = editing.read(Workbench(), drawn, [0], 0, [["1"]])["points"]
    assert (point["label"], point["values"], point["listed"]) == (1, [0.123456789, 1], True)
    (point,) = editing.read(Workbench(), scene(), [MOONS["n"]], 0, [["b", "4"]])["points"]
    assert (point["id"], point["test"], point["label"], point["values"][0]) == (-1, True, "B", 4)
    blank = scene({"X": [], "y": []})
    assert editing.read(Workbench(), blank, [None], 0, [["cat"]])["points"][0]["label"] == "cat"


def test_a_typed_case_is_predicted_or_told_what_is_wrong(houses):
    assert [entry["text"] for entry in case.form(*houses, 0)] == ["10,5", "Bern", "2020-01-13"]
    reply = case.answer(*houses, ["20,25", "chur", ""])
    assert reply["answer"]["predictions"] == pytest.approx([140.5])
    reply = case.answer(*houses, ["big", "Sion", "2020-02-02"])
    assert (reply["answer"], reply["invalid"]) == (None, [True, False, False])
    assert "No training row" in reply["remarks"][1]


def test_a_date_can_be_given_as_text(houses):
    data = houses[0].dataset(houses[1])
    assert data.encode([[10.5, "Bern", "2020-01-13"]])[0].tolist() == data.X[0].tolist()
    with pytest.raises(ValueError, match="needs a date"):
        data.encode([[10.5, "Bern", "3/4/2020"]])


def test_a_second_file_is_matched_by_name_and_read_like_the_first(houses):
    second = file(
        "For sale",
        "note| TOWN |Sold|Area|Price",
        "=1|chur||1,250|102.5",
        "b|Bern||2,500|6",
        "c|Sion||big|",
    )
    result = batch.from_file(*houses, second)
    assert result["names"] == ["note", "TOWN", "Sold", "Area", "Price"]
    assert result["columns"][0] == "=1\nb\nc"
    assert result["outcomes"][0]["values"][:2] == pytest.approx([102.5, 5])
    assert result["scores"]["rows"] == 2
    assert result["scores"]["model"] == pytest.approx(1 - 1 / (2 * 48.25**2))
    notices = " ".join(result["notices"])
    assert 'missing: 1 cell of "area". See "big" in row 5' in notices
    assert 'has: 1 cell of "town". See "Sion" in row 5' in notices


def test_doubtful_dates_take_the_first_tables_order():
    rows = [["day", "month"]] + [[f"{month}/20/2020", month] for month in range(1, 13)]
    bench, chosen = table_scene(rows, "LinearRegression", 0, "month")
    chosen = changed(chosen, features=["day"]) | {"task": "regression"}
    result = batch.from_file(bench, chosen, file("Day", "2/11/2020"))
    assert result["outcomes"][0]["values"] == pytest.approx([1.7], abs=0.1)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["area|sold|x", "1||2"], 'no column named "town"'),
        (["Area|AREA|town|sold", "1|2|Bern|"], 'could each be "area"'),
        (["1|2|3", "4|5|6", "7|8|8"], "no row of names"),
    ],
)
def test_a_file_that_cannot_be_matched_is_refused(houses, lines, reason):
    with pytest.raises(ValueError, match=reason):
        batch.from_file(*houses, file(*lines))


def test_a_long_file_gets_the_models_own_answers_and_a_score():
    bench, chosen = Workbench(), scene()
    X = np.random.default_rng(0).normal(size=(6000, 2)).round(4)
    result = batch.from_file(bench, chosen, file("x2|x1|class", *(f"{b}|{a}|b" for a, b in X)))
    expected = stage.predict(bench, chosen, X.tolist())
    predicted, _, share = result["outcomes"]
    assert predicted["values"].tolist() == expected["predictions"]
    assert share["name"] == "probability of B"
    assert share["values"] == pytest.approx(np.array(expected["probabilities"])[:, 1])
    assert result["scores"]["model"] == expected["predictions"].count("B") / 6000


def test_rows_with_no_target_come_with_their_predictions(houses):
    result = batch.without_target(*houses)
    assert result["columns"][:2] == ["h40\nh41", "30,5\nNA"]
    assert result["outcomes"][0]["values"][0] == pytest.approx(161)


def test_training_rows_in_a_second_file_are_predicted_but_not_scored(houses):
    def predicted(rows):
        lines = ("|".join(map(str, row)) for row in [HOUSES[0], *rows])
        return batch.from_file(*houses, file(*lines, separator=";"))

    same = predicted(HOUSES[1:])
    assert "trained on the same values: 30 of these rows" in " ".join(same["notices"])
    assert (len(same["outcomes"][0]["values"]), same["scores"]["rows"]) == (40, 10)
    assert same["scores"]["model"] == pytest.approx(stage.fit(*houses, WINDOW)["scores"]["test"])
    others = [[name, 99, *rest] for name, _, *rest in HOUSES[1:]]
    assert predicted(others)["scores"]["rows"] == 40
    assert predicted([*others, *HOUSES[1:5]])["scores"]["rows"] < 44


def test_rows_that_equal_training_rows_by_chance_are_scored():
    rows = [["a", "b", "y"], *([i % 3, i % 4, "pq"[i % 2]] for i in range(120))]
    lines = ("|".join(map(str, row)) for row in rows[:25])
    assert batch.from_file(*table_scene(rows, target="y"), file(*lines))["scores"]["rows"] == 24
