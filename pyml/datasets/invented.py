"""Three made-up tables, as rows of text under a row of names. Each is the same every time."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pyml.datasets.phrases import EVERYDAY, SLOTS, SPAM, UNCLEAR


def patients() -> list[list[str]]:
    """Each condition was given its own range of PatientID, which therefore leaks the answer."""
    random = np.random.RandomState(0)
    ids = random.permutation(300) + 1
    condition = np.searchsorted([135, 225], ids)
    means = np.array([[36.7, 120, 2], [38.3, 119, 6], [39.4, 131, 13]])
    spreads = np.array([[0.5, 8, 1.6], [0.7, 9, 2.6], [0.8, 11, 3]])
    fever, pressure, cough = random.normal(means[condition], spreads[condition]).T
    return _rows(
        {
            "PatientID": ids,
            "Temperature": fever.round(2),
            "BloodPressure": pressure.round(1),
            "CoughFreq": np.abs(cough).round(1),
            "Condition": np.array(["H", "V", "B"])[condition],
        }
    )


def house_prices() -> list[list[str]]:
    """The effects multiply, and the newest and oldest houses cost most, so a line falls short."""
    random = np.random.RandomState(0)
    n = 600
    district = random.choice(4, n, p=[0.2, 0.2, 0.4, 0.2])
    area = random.lognormal(np.log([75, 95, 115, 135])[district], 0.3).round()
    bedrooms = np.maximum(1, (area / 35 + random.normal(0, 0.6, n)).round())
    age = np.minimum(random.gamma(2, 20, n), 130).round()
    distance = random.gamma(6, np.array([0.25, 0.6, 1.2, 2.5])[district]).round(1)
    days = random.randint(0, 5 * 365, n)
    log_price = (
        np.log([7600, 8300, 6400, 5900])[district]
        + 0.85 * np.log(area)
        + 0.02 * bedrooms
        + 0.15 * ((age - 55) / 55) ** 2
        - 0.015 * distance
        + 0.05 * days / 365
        + random.normal(0, 0.09, n)
    )
    return _rows(
        {
            "Area (m²)": area.astype(int),
            "Distance to centre (km)": distance,
            "Age (years)": age.astype(int),
            "Bedrooms": bedrooms.astype(int),
            "District": np.array(["Centre", "Riverside", "Suburb", "Village"])[district],
            "Sold": np.datetime64("2020-01-01") + days.astype("timedelta64[D]"),
            "Price": np.exp(log_price).round(-3).astype(int),
        }
    )


def messages() -> list[list[str]]:
    """Both kinds share their words, and some sentences could be from either."""
    random = np.random.RandomState(0)

    def any_of(choices: list[str]) -> str:
        return choices[random.randint(len(choices))]

    rows = [["Message", "Label"]]
    for is_spam in random.random_sample(800) < 0.33:
        own, other = (SPAM, EVERYDAY) if is_spam else (EVERYDAY, SPAM)
        sources = random.choice(3, 2, p=[0.7, 0.27, 0.03])
        text = " ".join(dict.fromkeys(any_of((own, UNCLEAR, other)[source]) for source in sources))
        text = re.sub(r"<(\w+)>", lambda slot: any_of(SLOTS[slot[1]]), text)
        rows.append([text, "spam" if is_spam else "not spam"])
    return rows


def _rows(columns: dict[str, NDArray[Any]]) -> list[list[str]]:
    cells = [values.astype(str).tolist() for values in columns.values()]
    return [list(columns), *map(list, zip(*cells, strict=True))]
