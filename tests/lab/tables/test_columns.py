import numpy as np
import pytest

from pyml.lab.tables import describe, key_among, read_table


@pytest.fixture
def table_with(read):
    """A table whose second column holds these cells."""

    def build(cells, name="value", separator=","):
        rows = (f"{7 * row % 5}|{cell}" for row, cell in enumerate(cells))
        return read(f"other|{name}", *rows, separator=separator)

    return build


@pytest.mark.parametrize(
    "cells",
    [
        ["1234.5", "-12", "0.25"],
        ["1234,5", "-12", "0,25"],
        ["1,234.5", "-12", ".25"],
        ["1.234,5", "-12,", ",25"],
        ["1 234,50", "−12", "0,25"],
        ["1\u202f234,50", "–12", "0,25"],
        ["1'234.50", "-12", "+0.25"],
        ["$1,234.50", "-$12.00", "$0.25"],
        ["£ 1,234.50", "(£12.00)", "£0.25"],
        ["1.234,50 €", "-12,00 €", "0,25 €"],
        ["CHF 1’234.50", "CHF -12", "CHF 0.25"],
        ["1234.5%", "-12 %", "0.25%"],
        ["1.2345E+03", "-1.2e1", "2.5e-1"],
        ["1,2345E+03", "-1,2e1", "2,5e-1"],
        ["１２３４.５", "-12", "0.25"],
        ["1234.5", "-12", "0,25"],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("separator", [",", ";"])
def test_numbers_are_read_however_they_are_written(table_with, cells, separator):
    table = table_with(cells, separator=separator)
    assert table.column("value").numbers.tolist() == [1234.5, -12, 0.25]
    assert table.notices == []


@pytest.mark.parametrize(
    ("other", "expected"),
    [("0,5", 1.234), ("1.000.000", 1.234), ("2.5", 1234), ("1,000,000", 1234), ("12,34,567", 1234)],
)
def test_an_ambiguous_number_follows_its_column_or_else_the_file(read, other, expected):
    for table in read("x|y", "1,234|1", f"{other}|2"), read("x|y", "1,234|1", f"5|{other}"):
        assert (table.column("x").numbers[0], table.notices) == (expected, [])


def test_a_decisive_number_is_found_far_down_its_column(table_with):
    table = table_with(["1,250"] * 1000 + ["0,125"])
    assert table.column("value").numbers[0] == 1.25


@pytest.mark.parametrize(
    ("cell", "separator", "expected", "notice"),
    [
        ("1.234", ",", 1.234, None),
        ("1,234", ",", 1234, "read as a whole number, 1234"),
        ("1,234", "\t", 1234, "read as a whole number, 1234"),
        ("1,234", ";", 1.234, "read as a decimal, 1.234"),
        ("1.234", ";", 1.234, "read as a decimal, 1.234"),
    ],
)
def test_a_guess_at_a_number_is_announced(table_with, cell, separator, expected, notice):
    table = table_with([cell, "5"], separator=separator)
    assert table.column("value").numbers[0] == expected
    assert notice in table.notices[0] if notice else table.notices == []


@pytest.mark.parametrize("cells", [["$5", "€6", "$7"], ["5%", "0.06", "7%"]])
def test_mixed_units_are_pointed_out(table_with, cells):
    assert "share one unit" in table_with(cells).notices[0]


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "?", "-", ".", "NaN", "None", "#DIV/0!"])
def test_na_and_its_kin_are_missing_numbers(table_with, gap):
    table = table_with(["1.5", gap, gap, "4"])
    np.testing.assert_array_equal(table.column("value").numbers, [1.5, np.nan, np.nan, 4])
    assert (table.column("value").missing, table.notices) == (2, [])


@pytest.mark.parametrize("slip", ["about 5", "inf", "1e999", "1_2", "1.2.3", "<3"])
def test_a_slip_among_numbers_is_missing_and_pointed_out(table_with, slip):
    table = table_with(["1", "2", "3", slip, "5", "6"])
    np.testing.assert_array_equal(table.column("value").numbers, [1, 2, 3, np.nan, 5, 6])
    assert f'"{slip}" in row 5' in table.notices[0]


def test_one_phrase_for_no_value_can_fill_much_of_a_number_column(table_with):
    column = table_with([*range(20), *["not asked"] * 12, *range(30)]).column("value")
    assert (column.kind, column.missing) == ("number", 12)


def test_a_label_that_recurs_among_a_few_numbers_makes_them_all_labels(table_with):
    column = table_with(["0", "1", "2", "0", "1", "0", "3+"] * 3).column("value")
    assert column.as_classes()[0] == ["0", "1", "2", "3+"]


def test_labels_that_differ_in_case_or_spaces_are_one(table_with):
    cells = ["Café noir", "tea", "café  NOIR ", "Cafe\u0301 noir", "NA", "Tea.", "tea", "None"]
    table = table_with(cells)
    labels, codes = table.column("value").as_classes()
    assert labels == ["Café noir", "None", "tea"]
    assert codes.tolist() == [0, 2, 0, 0, -1, 2, 2, 1]
    assert "count as one label" in table.notices[0]


def test_a_minus_is_a_label_beside_a_plus(table_with):
    assert table_with(["+", "-", "-", "+"]).column("value").as_classes()[0] == ["+", "-"]


def test_numbers_as_classes_are_in_numerical_order_and_keep_their_spelling(table_with):
    labels, codes = table_with(["10", "9", "", "10.0", "-1"]).column("value").as_classes()
    assert (labels, codes.tolist()) == (["-1", "9", "10"], [2, 1, -1, 2, 0])


SCATTERED = [str(number * 37 % 101) for number in range(40)]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("PatientID", SCATTERED[:10], "identifier"),
        ("customer_id", SCATTERED * 2, "identifier"),
        ("Sample No.", SCATTERED, "identifier"),
        ("ID", [f"P{cell}" for cell in SCATTERED], "identifier"),
        ("class_id", ["1", "2"] * 5, "number"),
        ("acid", SCATTERED, "number"),
        ("Number of rooms", SCATTERED, "number"),
        ("price index", SCATTERED, "number"),
        ("smokes", ["TRUE", "FALSE"] * 5, "category"),
        ("town", [f"Town {cell}" for cell in SCATTERED] * 3, "category"),
        ("name", [f"Person {cell}" for cell in SCATTERED], "text"),
        ("when", ["2024-01-31", "2024-02-01T10:00:00Z"], "date"),
        ("when", ["31.01.2024", "1/2/24 9:30 PM"], "date"),
        ("when", ["31 Jan 2024", "February 1, 2024"], "date"),
    ],
)
def test_a_column_s_kind_follows_its_name_and_values(table_with, name, cells, kind):
    assert table_with(cells, name).column(name).kind == kind


def test_a_count_of_the_rows_is_an_identifier_unless_it_is_needed(read):
    rows = [f"{row}|{row * row}|{row % 7}" for row in range(40)]
    assert read("case|a|b", *rows).columns[0].kind == "identifier"
    assert read("|a|b", *rows[:5]).columns[0].numbers.tolist() == [0, 1, 2, 3, 4]
    assert read("|a|b", *rows[:5]).columns[0].kind == "identifier"
    assert read("x|y", *(row.rpartition("|")[0] for row in rows)).columns[0].kind == "number"


def test_a_guessed_encoding_is_announced_with_a_word_to_check(read):
    rows = "x|town", "€1|München", "€2|Bonn"
    assert 'ISO-8859-2. If "München" looks wrong' in read(*rows, encoding="ISO-8859-2").notices[0]
    assert read(*rows).notices == read(rows[0], rows[2], encoding="windows-1252").notices == []


def test_asking_for_an_absent_column_names_it(table_with):
    with pytest.raises(ValueError, match='"age"'):
        table_with(["1", "2"]).column("age")


@pytest.mark.parametrize("labels", [["AA", "Aa", "aa"], ["AaBb", "aabb"], ["MM", "mM"], ["A", "a"]])
def test_codes_whose_case_has_a_meaning_stay_apart(table_with, labels):
    table = table_with(labels * 4).with_edits([(0, "value", labels[-1])])
    found, codes = table.column("value").as_classes()
    assert (found, codes[0], table.notices) == (labels, len(labels) - 1, [])
    assert len(set(map(key_among(labels), labels))) == len(labels)


@pytest.mark.parametrize("cells", [["M", "m", "F", "f"], ["No", "no", "Yes"], ["AA", "aa", "UA"]])
def test_short_labels_that_are_only_typed_two_ways_are_one(table_with, cells):
    assert table_with(cells * 4).column("value").distinct == 2


def test_a_scene_says_whether_capitals_count():
    def labels(*cells, **reading):
        text = "\n".join(["x\tkind", *(f"{row}\t{cell}" for row, cell in enumerate(cells * 3))])
        table = read_table({"text": text, "separator": ",", "encoding": "UTF-8", **reading})
        return table.with_kinds([("kind", "text")]).column("kind").as_classes()[0]

    assert labels("AA", "Aa", "bb", rules=1) == ["AA", "bb"]
    assert labels("Male", "male", matchCase=True) == ["Male", "male"]


def test_the_last_second_of_9999_is_a_date_that_can_be_shown(table_with):
    table = table_with(["2020-01-01 10:00:00", "9999-12-31 23:59:59", "0001-01-01 00:00:00"])
    histogram = describe(table)[1]["histogram"]
    assert (histogram["low"], histogram["high"]) == ("0001-01-01", "9999-12-31")
