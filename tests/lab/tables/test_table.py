import numpy as np
import pytest

from pyml.lab.tables import BUILTIN_TABLES, builtin_cells, describe, label_key, read_table, suggest


@pytest.fixture
def table(read):
    return read(
        "size|rooms|town|sold",
        "1,5|2|Ely|13/01/2020",
        "NA|10|Rye|14/01/2020",
        "2,5|2|ely|15/01/2020",
        "4|3|Ely|?",
        separator=";",
    )


def test_texts_keep_the_spelling_and_blank_what_is_missing(table):
    assert table.column("size").texts() == ["1,5", "", "2,5", "4"]
    assert table.column("town").texts() == ["Ely", "Rye", "ely", "Ely"]
    assert label_key(" St  Ives.") == label_key("st ives") != label_key("St Ive")


def test_an_edit_leaves_the_table_and_shares_the_other_columns(table):
    edited = table.with_edits([(0, "size", 7.25), (1, "size", "1.234"), (2, "size", None)])
    np.testing.assert_array_equal(edited.column("size").numbers, [7.25, 1234, np.nan, 4])
    assert edited.column("size").texts() == ["7,25", "1.234", "", "4"]
    assert table.column("size").numbers[0] == 1.5
    assert edited.columns[1:] == table.columns[1:]


def test_edited_labels_join_their_class_and_empty_classes_go(table):
    town = table.with_edits([(1, "town", " ELY"), (0, "town", "Bath"), (3, "town", "NA")]).columns[
        2
    ]
    labels, codes = town.as_classes()
    assert (labels, codes.tolist()) == (["Bath", "Ely"], [0, 1, 1, -1])


def test_dates_are_edited_as_years_or_in_the_order_of_their_column(table):
    sold = table.with_edits([(0, "sold", 1970 + 1 / 365.2425), (1, "sold", "2/1/1970")]).columns[3]
    assert sold.texts()[0] == "1970-01-02"
    assert sold.numbers[0] == sold.numbers[1]


def test_a_row_past_the_end_is_missing_elsewhere(table):
    longer = table.with_edits([(5, "size", 1)])
    assert longer.rows == 6
    assert [column.missing for column in longer.columns] == [2, 2, 2, 3]
    assert table.with_edits([(5, "size", 2)]).columns[1:] == longer.columns[1:]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ((0, "size", "big"), '"big" is not a number'),
        ((0, "size", np.inf), "not a finite number"),
        ((0, "sold", "soon"), '"soon" is not a date'),
        ((0, "sold", 1e9), "not a year"),
        ((-1, "size", 1), "cannot be edited"),
        ((10**9, "size", 1), "cannot be edited"),
        ((0, "price", 1), 'no column named "price"'),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(table, edit, message):
    with pytest.raises(ValueError, match=message):
        table.with_edits([edit])


def test_numbers_as_categories_keep_their_order(table):
    changed = table.with_kinds([("rooms", "category")])
    rooms = changed.column("rooms")
    assert (rooms.kind, rooms.numbers, rooms.as_classes()[0]) == (
        "category",
        None,
        ["2", "3", "10"],
    )
    assert changed.column("size") is table.column("size")


def test_forcing_numbers_makes_the_other_cells_missing_with_a_notice(read):
    table = read("kids|n", "0|1", "3+|2", "1|3", "3+|4").with_kinds([("kids", "number")])
    np.testing.assert_array_equal(table.column("kids").numbers, [0, np.nan, 1, np.nan])
    assert '"3+" in row 3' in table.notices[0]
    assert table.with_kinds([("kids", "category")]).notices == []


@pytest.mark.parametrize("kind", ["number", "category", "date", "text"])
def test_any_column_can_be_forced_to_any_kind_and_described(table, kind):
    changed = table.with_kinds([(column.name, kind) for column in table.columns])
    for facts in describe(changed):
        assert facts["kind"] == kind
        assert sum(facts["histogram"]["counts"]) == 4 - facts["missing"]


def test_a_description_counts_what_is_there(table):
    size, rooms, town, sold = describe(table)
    assert (size["missing"], size["distinct"]) == (1, 3)
    assert size["kinds"] == ["number", "category", "text"]
    assert rooms["histogram"] == {"low": "2", "high": "10", "counts": [2, 1, 0, 0, 0, 0, 0, 0, 1]}
    assert town["histogram"] == {"labels": ["Ely", "Rye"], "counts": [3, 1]}
    assert (sold["histogram"]["low"], sold["histogram"]["high"]) == ("2020-01-13", "2020-01-15")


@pytest.mark.parametrize("name", BUILTIN_TABLES)
def test_a_built_in_table_reads_cleanly_and_suggests_its_own_target(name):
    table, builtin = read_table(builtin_cells(name)), BUILTIN_TABLES[name]
    chosen = suggest(table)
    assert (chosen.task, chosen.target, table.notices) == (builtin.task, builtin.target, [])
    assert {column.name for column in table.columns} - {*chosen.features} <= {
        builtin.target,
        "PatientID",
    }


def test_the_patients_id_gives_their_condition_away_and_is_left_out():
    table = read_table(builtin_cells("patients"))
    in_order = table.column("Condition").as_classes()[1][table.columns[0].numbers.argsort()]
    assert np.count_nonzero(np.diff(in_order)) == 2
    assert "PatientID" not in suggest(table).features
