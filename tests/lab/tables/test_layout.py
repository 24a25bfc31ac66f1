import numpy as np
import pytest

from pyml.lab.tables import read_table

NAMES = "height|weight|group"
DATA = ["1.5|50|a", "1.6|62|b", "1.7|71|a", "1.8|80|b", "1.9|95|a", "2.0|99|b"]


def contents(table):
    return [[labels[code] for code in codes] for labels, codes in map(classes, table.columns)]


def classes(column):
    labels, codes = column.as_classes()
    return [*labels, None], codes


def names(table):
    return [column.name for column in table.columns]


def cells_of(rows):
    return [list(column) for column in zip(*(row.split("|") for row in rows), strict=True)]


SAME_TABLE = {
    "clean": ([NAMES, *DATA, ""], None),
    "blank rows": (["", NAMES, "", *DATA[:2], "  ", "||", *DATA[2:], "||", ""], None),
    "blank columns": ([f"|{row.replace('|', '||')}|" for row in [NAMES, *DATA]], None),
    "padding": ([f" {row} ".replace("|", "  |\u00a0") for row in [NAMES, *DATA]], None),
    "separator after the data": ([NAMES, *(f"{row}|" for row in DATA)], None),
    "separator after the names": ([f"{NAMES}|", *DATA], None),
    "invisible characters": ([f"\ufeff{NAMES}", *(f"{row}\0" for row in DATA), "\x1a"], None),
    "savetxt": ([f"# {NAMES}", *DATA], None),
    "title": (["Survey", "", NAMES, *DATA], 'Row 1 is "Survey"'),
    "padded title": (["Survey||", "||", NAMES, *DATA], "1 row above"),
    "title with a comma": (["Survey| spring", NAMES, *DATA], "1 row above"),
    "settings": (["Rate|100", "Gain|5", "", NAMES, *DATA], "2 rows above"),
    "settings with no gap": (["Site|North", "Rate|100", NAMES, *DATA], "2 rows above"),
    "groups over the names": (["Body|Body|Study", NAMES, *DATA], "1 row above"),
    "units": ([NAMES, "m|kg|", *DATA], 'Row 2 is "m, kg"'),
    "dashes": ([NAMES, "-|-|", *DATA], "1 row of units"),
    "code fence": (["```csv", NAMES, *DATA, "```"], "1 row below"),
    "total": ([NAMES, *DATA, "Total|457|"], 'Row 8 is "Total, 457"'),
    "footnote": ([NAMES, *DATA, "||", "Source: a survey||"], "1 row below"),
    "remark": ([NAMES, *DATA[:3], "# after lunch", *DATA[3:]], "Row 5"),
    "joined files": ([NAMES, *DATA[:3], NAMES, *DATA[3:]], "repeating the names"),
    "one long row": ([NAMES, *DATA[:3], "1|75|70|a", *DATA[3:]], "more cells than the 3"),
}


@pytest.mark.parametrize(("rows", "notice"), SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_table_is_found_and_what_is_left_out_is_said(read, rows, notice):
    table = read(*rows)
    assert (table.rows, names(table)) == (6, ["height", "weight", "group"])
    assert contents(table) == cells_of(DATA)
    assert notice in " ".join(table.notices) if notice else table.notices == []


@pytest.mark.parametrize("above", [[], ["A survey", ""]])
@pytest.mark.parametrize("first", ["1.4|40|a", "1.4|?|a", "1.4||", "||a", "1|2|c"])
def test_without_names_every_row_is_data(read, above, first):
    table = read(*above, first, *DATA)
    assert (table.rows, names(table)) == (7, ["Column 1", "Column 2", "Column 3"])
    assert "no row of names" in table.notices[-1]


def test_a_table_of_words_has_names_unless_its_first_row_recurs(read):
    rows = ["sunny|no", "rain|yes", "sunny|yes", "rain|no"]
    assert names(read("outlook|play", *rows)) == ["outlook", "play"]
    assert read(*rows).rows == 4


@pytest.mark.parametrize("header", ["0|1|2", "2019|2020|group", "x|2020|group"])
def test_names_can_be_numbers(read, header):
    assert names(read(header, *DATA)) == header.split("|")


@pytest.mark.parametrize("first", ["0|1", "1|2", "1990|2000"])
def test_a_first_row_of_rising_numbers_like_those_below_is_data(read, first):
    assert read(first, "1991|2050", "1992|2100", "1993|2075").rows == 4


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_table_can_be_tiny(read, count):
    assert contents(read(NAMES, *DATA[:count])) == cells_of(DATA[:count])


def test_repeated_and_blank_names_become_unique(read):
    table = read("a|a||a (2)|a|Column 3", "1|2|3|4|5|6", "7|5|3|1|9|9")
    assert names(table) == ["a", "a (3)", "Column 3 (2)", "a (2)", "a (4)", "Column 3"]


def test_short_rows_lack_their_last_values(read):
    table = read(NAMES, *DATA[:2], "1.65|66", *DATA[2:])
    assert contents(table)[2] == ["a", "b", None, "a", "b", "a", "b"]
    assert "see row 4" in table.notices[0]


def test_a_named_column_with_no_values_is_left_out(read):
    table = read(f"{NAMES}|notes", *(f"{row}|NA" for row in DATA))
    assert names(table) == ["height", "weight", "group"]
    assert '"notes"' in table.notices[0]


def test_names_shift_right_over_the_row_names_that_r_writes(read):
    table = read(NAMES, *(f"{number}|{row}" for number, row in enumerate(DATA, start=1)))
    assert table.columns[0].kind == "identifier"
    assert table.column("weight").numbers.tolist() == [50, 62, 71, 80, 95, 99]


def test_a_quoted_cell_after_a_space_is_whole(read):
    table = read('age| "name"', '22| "Doe| Jo"', '38| "Roe| ""Al""| Jr"')
    assert contents(table)[1] == ["Doe, Jo", 'Roe, "Al", Jr']


def test_a_label_called_total_is_data_when_other_rows_have_it(read):
    assert read("kind|size", "total|1", "partial|2", "partial|4", "total|3").rows == 4


def test_a_list_between_semicolons_is_one_cell(read):
    assert read("tags|score", "a;b|1", "c;d|2", "a;d|3").column("tags").distinct == 3


def test_many_rows_keep_their_order(read):
    values = np.random.default_rng(0).integers(-999, 999, size=(30_000, 10))
    table = read("|".join("abcdefghij"), *("|".join(map(str, row)) for row in values.tolist()))
    np.testing.assert_array_equal([column.numbers for column in table.columns], values.T)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["||", " "], "empty"),
        ([NAMES], "no rows of data"),
        (["x", "1", "2"], "not a table"),
        (["x|y", "1|", "2|"], "fewer than two columns"),
        (["Dear all|", "we met| ate| and left.", "Then", "it rained| a lot", "Yours"], "not a"),
        (["x|y", "1|5|2|5", "3|5|4|5"], "Row 2 has 4 cells.*contain commas"),
        (["name|price", "pen|1|50", "ink|2|75"], "Row 2 has 3 cells"),
    ],
)
def test_what_is_no_table_is_refused_with_its_cause(read, rows, message):
    with pytest.raises(ValueError, match=message):
        read(*rows)


def test_any_jumble_of_cells_is_a_sound_table_or_a_sentence(read):
    rng = np.random.default_rng(0)
    cells = ["", "", " ", "1", "2", "0", "2.5", "1,234", "NA", "-", "a", "B", "Total", "# x", "5%"]
    cells += ["inf", "2024-01-31", "id", ' "q', '"', "a;b", "1 2", "²", "(", "1e999", "\v"]
    outcomes = set()
    for _ in range(600):
        width = rng.integers(1, 5)
        lengths = width + (rng.random(rng.integers(1, 8)) < 0.15) * rng.integers(-1, 2)
        rows = ["|".join(rng.choice(cells, length)) for length in lengths]
        try:
            table = read(*rows)
        except ValueError as error:
            outcomes.add(str(error)[-1])
            continue
        outcomes.add("table")
        assert len(set(names(table))) == len(table.columns)
        for column in table.columns:
            labels, codes = column.as_classes()
            assert (len(codes), len(labels)) == (table.rows, column.distinct)
            assert (codes < 0).sum() == column.missing
    assert outcomes == {"table", "."}


def test_the_row_of_names_can_be_chosen(read):
    rows = ("Survey", "", "a|b", "c|d", "1|2", "3|4")
    assert (read(*rows).header_row, read(*rows).rows) == (3, 2)
    chosen = read(*rows, header_row=4)
    assert (chosen.header_row, [column.name for column in chosen.columns]) == (4, ["c", "d"])
    unnamed = read(*rows, header_row=0)
    assert (unnamed.header_row, unnamed.columns[0].written()) == (0, ["a", "c", "1", "3"])
    for empty in (2, 7):
        with pytest.raises(ValueError, match=f"Row {empty} is empty"):
            read(*rows, header_row=empty)


def test_between_spaces_a_short_row_is_left_out_rather_than_shifted(read):
    table = read("a|b|c", "1|2|3", "4|6", "7|8|9", "1|1|1", separator=" ")
    assert table.column("b").numbers.tolist() == [2, 8, 1]
    assert "too few cells" in table.notices[0]


def test_a_comma_before_a_space_is_text_where_a_row_has_too_many_cells(read):
    table = read("age|name|paid", "22|Doe| Jo|5", "38|Roe| Al| Jr|7", "40|Poe|9")
    assert table.column("name").texts() == ["Doe, Jo", "Roe, Al, Jr", "Poe"]
    assert table.column("paid").numbers.tolist() == [5, 7, 9]


def test_a_first_row_with_words_for_its_numbers_is_data_if_its_label_is_usual(read):
    assert read(NAMES, "not measured|refused|a", *DATA).rows == 7


def test_rules_1_leave_out_what_they_did_so_that_saved_edits_keep_their_rows():
    text = "\n".join([NAMES, "not measured|refused|a", *DATA, "1.5|50|a| or b"]).replace("|", "\t")
    cells = {"text": text, "separator": ",", "encoding": "UTF-8"}
    assert (read_table(cells | {"rules": 1}).rows, read_table(cells).rows) == (6, 8)


def test_a_chosen_row_of_names_finds_a_small_table_under_long_notes(read):
    table = read(*["Notes"] * 40, NAMES, *DATA, header_row=41)
    assert (names(table), contents(table)) == (NAMES.split("|"), cells_of(DATA))
