from dataclasses import astuple

import numpy as np
import pytest

from pyml.lab.tables import left_out, suggest

ROWS = 60
RANDOM = np.random.default_rng(0)
VALUES = {
    "scale": lambda: RANDOM.normal(size=ROWS).round(3),
    "patchy": lambda: np.where(np.arange(ROWS) % 2, RANDOM.normal(size=ROWS).astype(str), ""),
    "serial": lambda: RANDOM.permutation(ROWS),
    "constant": lambda: np.ones(ROWS),
    "binary": lambda: np.arange(ROWS) % 2,
    "grade": lambda: np.arange(ROWS) % 6,
    "labels": lambda: np.resize(["a", "b", "c"], ROWS),
    "towns": lambda: np.resize(list("abcdefghijkl"), ROWS),
    "names": lambda: np.array([f"Name {row}" for row in range(ROWS)]),
    "sentences": lambda: np.array([f"There are {row} of them here" for row in range(ROWS)]),
    "days": lambda: np.datetime64("2020-01-01") + np.arange(ROWS).astype("timedelta64[D]"),
}


@pytest.fixture
def table_of(read):
    def build(**kinds):
        columns = [VALUES[kind]().astype(str) for kind in kinds.values()]
        return read("|".join(kinds), *map("|".join, zip(*columns, strict=True)))

    return build


@pytest.mark.parametrize(
    ("kinds", "task", "target"),
    [
        ({"a": "scale", "b": "scale", "c": "labels"}, "classification", "c"),
        ({"a": "scale", "b": "labels", "c": "scale"}, "regression", "c"),
        ({"Species": "labels", "a": "scale", "sex": "labels"}, "classification", "Species"),
        ({"Survived": "binary", "a": "scale", "port": "labels"}, "classification", "Survived"),
        ({"a": "scale", "quality": "grade"}, "classification", "quality"),
        ({"SalePrice": "scale", "a": "scale"}, "regression", "SalePrice"),
        ({"y": "scale", "x": "scale"}, "regression", "y"),
        ({"x": "scale", "y": "scale", "colour": "labels"}, "classification", "colour"),
        ({"a": "scale", "b": "scale", "train": "binary"}, "regression", "b"),
        ({"a": "scale", "b": "labels", "c": "towns", "d": "constant"}, "classification", "b"),
        ({"a": "labels", "b": "scale"}, "regression", "b"),
        ({"a": "scale", "b": "scale", "id": "serial"}, "regression", "b"),
    ],
)
def test_the_target_has_a_telling_name_or_is_the_last_that_can_serve(table_of, kinds, task, target):
    assert astuple(suggest(table_of(**kinds)))[:2] == (task, target)


def test_axes_are_the_first_well_filled_continuous_columns(table_of):
    table = table_of(
        id="serial",
        a="constant",
        b="patchy",
        c="grade",
        d="scale",
        e="scale",
        f="scale",
        g="labels",
    )
    assert astuple(suggest(table)) == ("classification", "g", list("bcdef"), ["d", "e"])
    assert astuple(suggest(table, "regression")) == ("regression", "f", list("bcdeg"), ["d"])
    assert suggest(table, target="d").axes == ["e"]
    assert suggest(table, "regression", "c").axes == ["d"]


@pytest.mark.parametrize(
    ("kinds", "axes"),
    [
        ({"a": "binary", "b": "grade", "c": "scale", "d": "labels"}, ["b", "c"]),
        ({"id": "serial", "a": "binary", "b": "labels"}, ["a"]),
        ({"a": "towns", "b": "scale", "c": "labels"}, ["b", "a"]),
        ({"p": "towns", "q": "labels", "r": "labels"}, ["p", "q"]),
        ({"a": "scale", "b": "scale", "c": "scale"}, ["a", "b"]),
        ({"a": "sentences", "b": "labels"}, "pca"),
    ],
)
def test_coarse_columns_and_categories_are_axes_when_there_is_no_better(table_of, kinds, axes):
    assert suggest(table_of(**kinds)).axes == axes


def test_every_usable_column_is_a_feature_and_the_rest_are_explained(table_of):
    table = table_of(
        id="serial", a="names", b="sentences", c="days", d="towns", e="constant", f="labels"
    )
    assert suggest(table).features == ["b", "c", "d"]
    assert left_out(table, "f", ["b", "c"]) == [
        'Left out: "id", because it only identifies the rows.',
        'Also left out: "a" (labels that seldom repeat); "d" (ignored); "e" (only one value).',
    ]
    assert suggest(table.with_kinds([("a", "text")])).features == ["a", "b", "c", "d"]


def test_short_texts_are_used_when_they_are_all_there_is(table_of):
    assert suggest(table_of(id="serial", a="names", b="labels")).features == ["a"]


def test_ten_patients_are_enough_to_lose_their_id(read):
    ids = [12, 95, 40, 77, 3, 58, 61, 29, 84, 16]
    rows = [f"{row}|{id}|{36 + id / 25}|{'HVB'[id // 34]}" for row, id in enumerate(ids)]
    chosen = suggest(read("|PatientID|Temperature|Condition", *rows))
    assert (chosen.target, chosen.features) == ("Condition", ["Temperature"])


def test_a_given_task_finds_its_own_target(table_of):
    table = table_of(Survived="binary", age="scale", fare="scale", year="serial")
    assert suggest(table, "regression").target == "fare"
    assert suggest(table_of(a="scale", b="labels", c="scale"), "classification").target == "b"
    table = table_of(a="scale", b="scale", quality="grade")
    assert suggest(table, "regression").target == "quality"


def test_a_few_numbers_that_do_not_repeat_are_not_classes(read):
    assert suggest(read("x|y", "1|2", "2|4", "3|7", "4|8")).task == "regression"


@pytest.mark.parametrize(
    ("kinds", "task", "target", "message"),
    [
        ({"a": "constant", "b": "labels"}, None, None, "another column to go by"),
        ({"a": "names", "b": "towns"}, None, None, "needs a column to predict"),
        ({"a": "scale", "b": "scale"}, "classification", None, "2 to 10 classes"),
        ({"a": "towns", "b": "labels"}, "regression", None, "numbers to predict"),
        ({"a": "scale", "b": "labels"}, "regression", "b", '"b" does not hold numbers'),
        ({"a": "scale", "b": "towns"}, None, "b", "12 different values"),
        ({"a": "scale", "b": "scale"}, "classification", "b", "Use regression"),
        ({"a": "scale", "b": "constant"}, None, "b", "only one value"),
        ({"a": "scale", "id": "serial"}, None, "a", 'nothing to predict "a" from'),
        ({"a": "scale", "b": "labels"}, None, "c", 'no column named "c"'),
        ({"a": "scale", "b": "labels"}, "ranking", None, "task is 'ranking'"),
    ],
)
def test_a_table_that_cannot_serve_says_why(table_of, kinds, task, target, message):
    with pytest.raises(ValueError, match=message):
        suggest(table_of(**kinds), task, target)


@pytest.mark.parametrize(
    ("kinds", "target"),
    [
        (["scale", "scale", "grade", "names"], "Column 1"),
        (["binary", "scale", "days", "sentences"], "Column 1"),
        (["scale", "scale", "labels", "sentences"], "Column 3"),
        (["names", "scale", "scale", "grade"], "Column 4"),
    ],
)
def test_without_names_the_target_is_at_the_end_that_holds_no_free_text(read, kinds, target):
    rows = map("|".join, zip(*(VALUES[kind]().astype(str) for kind in kinds), strict=True))
    assert suggest(read(*rows, header_row=0)).target == target
