import numpy as np
import pytest

from pyml.lab.tables import suggest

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
        ({"a": "labels", "b": "scale"}, "classification", "a"),
        ({"a": "scale", "b": "scale", "id": "serial"}, "regression", "b"),
    ],
)
def test_the_target_has_a_telling_name_or_is_the_last_that_can_serve(table_of, kinds, task, target):
    assert suggest(table_of(**kinds))[:2] == (task, target)


def test_features_are_the_first_well_filled_continuous_columns(table_of):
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
    assert suggest(table) == ("classification", "g", ["d", "e"])
    assert suggest(table, "regression") == ("regression", "f", ["d"])
    assert suggest(table, target="d") == ("regression", "d", ["e"])
    assert suggest(table, "regression", "c") == ("regression", "c", ["d"])


def test_coarse_columns_serve_when_there_is_no_better(table_of):
    assert suggest(table_of(a="binary", b="grade", c="scale", d="labels"))[2] == ["b", "c"]
    assert suggest(table_of(id="serial", a="binary", b="labels"))[2] == ["a"]


def test_a_given_task_finds_its_own_target(table_of):
    table = table_of(Survived="binary", age="scale", fare="scale", year="serial")
    assert suggest(table, "regression")[1] == "fare"
    assert suggest(table_of(a="scale", b="labels", c="scale"), "classification")[1] == "b"
    assert suggest(table_of(a="scale", b="scale", quality="grade"), "regression")[1] == "quality"


def test_a_few_numbers_that_do_not_repeat_are_not_classes(read):
    assert suggest(read("x|y", "1|2", "2|4", "3|7", "4|8")) == ("regression", "y", ["x"])


@pytest.mark.parametrize(
    ("kinds", "task", "target", "message"),
    [
        ({"a": "labels", "b": "labels"}, None, None, "no column of numbers"),
        ({"a": "scale", "b": "towns"}, None, None, "needs a column to predict"),
        ({"a": "scale", "b": "scale"}, "classification", None, "2 to 10 classes"),
        ({"a": "scale", "b": "labels"}, "regression", None, "numbers to predict"),
        ({"a": "scale", "b": "labels"}, "regression", "b", '"b" does not hold numbers'),
        ({"a": "scale", "b": "towns"}, None, "b", "12 different values"),
        ({"a": "scale", "b": "scale"}, "classification", "b", "Use regression"),
        ({"a": "scale", "b": "constant"}, None, "b", "only one value"),
        ({"a": "scale", "b": "labels"}, None, "a", "only column of numbers"),
        ({"a": "scale", "b": "labels"}, None, "c", 'no column named "c"'),
        ({"a": "scale", "b": "labels"}, "ranking", None, "task is 'ranking'"),
    ],
)
def test_a_table_that_cannot_serve_says_why(table_of, kinds, task, target, message):
    with pytest.raises(ValueError, match=message):
        suggest(table_of(**kinds), task, target)
