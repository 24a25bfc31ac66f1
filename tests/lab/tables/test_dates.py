from datetime import datetime, timedelta

import numpy as np
import pytest


def years(*moment):
    return 1970 + (datetime(*moment) - datetime(1970, 1, 1)) / timedelta(days=365.2425)


@pytest.fixture
def dates(read):
    def read_dates(*cells):
        table = read("when|n", *(f"{cell}|{row}" for row, cell in enumerate(cells)))
        assert table.columns[0].kind == "date"
        return table.columns[0].numbers, table.notices

    return read_dates


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *(
            (cell, (2024, 3, 19))
            for cell in (
                *("2024-03-19", "2024/3/19", "19/03/2024", "3/19/2024", "19.3.24", "19-Mar-24"),
                *("19 March 2024", "Mar 19, 2024", "Tuesday, March 19th, 2024"),
            )
        ),
        ("2024-03", (2024, 3, 1)),
        ("Sept 1999", (1999, 9, 1)),
        ("31/12/69", (1969, 12, 31)),
        ("2024-03-19T14:05:30.5Z", (2024, 3, 19, 14, 5, 30, 500_000)),
        ("2024-03-19 14:05-01:30", (2024, 3, 19, 15, 35)),
        ("3/19/2024 12:05 AM", (2024, 3, 19, 0, 5)),
        ("3/19/2024 2:05 pm", (2024, 3, 19, 14, 5)),
        ("06:30", (1970, 1, 1, 6, 30)),
    ],
)
def test_a_date_is_a_decimal_year(dates, cell, moment):
    numbers, notices = dates(cell, "NA", cell)
    np.testing.assert_allclose(numbers, [years(*moment), np.nan, years(*moment)], rtol=1e-14)
    assert notices == []


def test_one_telling_date_settles_the_order_for_its_column(dates):
    assert dates("1/2/2024", "1/13/2024")[0][0] == pytest.approx(years(2024, 1, 2), abs=1e-9)
    assert dates("1/2/2024", "13/1/2024")[0][0] == pytest.approx(years(2024, 2, 1), abs=1e-9)


def test_an_order_that_is_a_guess_gets_a_notice(dates):
    numbers, notices = dates("1/2/2024", "3/4/2024")
    assert numbers[0] == pytest.approx(years(2024, 2, 1), abs=1e-9)
    assert '"1/2/2024" is read as day, then month' in notices[0]
    assert "month, then day" in dates("1/1/2024", "2/1/2024", "3/1/2024")[1][0]


def test_a_day_that_does_not_exist_is_missing_with_a_notice(dates):
    numbers, notices = dates(*["2023-02-28"] * 5, "2023-02-29")
    assert np.isnan(numbers).tolist() == [False] * 5 + [True]
    assert '"2023-02-29" in row 7' in notices[0]


@pytest.mark.parametrize("cell", ["Mark 12", "10.15.77.1", "44-55-66"])
def test_what_only_resembles_a_date_is_a_label(read, cell):
    assert read("a|b", f"{cell}|1", f"{cell}|2").columns[0].kind == "category"
