"""Certified and published results: NIST's regressions, and tables from ESL and ISL."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pyml.linear_model import LinearRegression, LogisticRegression

DEGREES = {"Pontius": 2, "Filip": 10, **{f"Wampler{k}": 5 for k in range(1, 6)}}


@pytest.mark.parametrize("name", ["Norris", "NoInt1", "NoInt2", "Longley", *DEGREES])
def test_nist_coefficients_have_thirteen_digits_and_filips_seven(reference_data, name):
    lines = (reference_data / "nist" / f"{name}.dat").read_text().splitlines()
    certified = [float(line.split()[1]) for line in lines[30:60] if re.match(r"\s*B\d", line)]
    table = np.loadtxt(lines[60:])
    X, y = table[:, 1:], table[:, 0]
    if name in DEGREES:
        X = X ** np.arange(1, DEGREES[name] + 1)
    model = LinearRegression(fit_intercept=not name.startswith("NoInt")).fit(X, y)
    found = [model.intercept_] * model.fit_intercept + list(model.coef_)
    assert_allclose(found, certified, rtol=1e-7 if name == "Filip" else 1e-13)


def test_prostate_gives_esl_tables_3_2_and_3_3(reference_data):
    table = pd.read_csv(reference_data / "tables" / "prostate.data", sep="\t", index_col=0)
    X, y, train = table.iloc[:, :8], table["lpsa"], table["train"] == "T"
    X = (X - X.mean()) / X.std()
    model = LinearRegression().fit(X[train], y[train])
    published = [2.4649, 0.6795, 0.2631, -0.1415, 0.2101, 0.3052, -0.2885, -0.0213, 0.2670]
    assert_allclose([model.intercept_, *model.coef_], published, atol=5e-5)
    assert np.mean((model.predict(X[~train]) - y[~train]) ** 2) == pytest.approx(0.521274, abs=5e-7)


def test_heart_disease_gives_esl_table_4_3(reference_data):
    table = pd.read_csv(reference_data / "tables" / "SAheart.data", skipinitialspace=True)
    table["famhist"] = table["famhist"] == "Present"
    X = table[["tobacco", "ldl", "famhist", "age"]]
    model = LogisticRegression(C=np.inf).fit(X, table["chd"])
    published = [-4.20428, 0.08070, 0.16758, 0.92412, 0.04404]
    assert_allclose([*model.intercept_, *model.coef_[0]], published, atol=5e-6)


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
def test_default_gives_isl_table_4_3(reference_data):
    table = pd.read_excel(reference_data / "tables" / "Default.xlsx")
    X = np.column_stack([table["balance"], table["income"] / 1000, table["student"] == "Yes"])
    model = LogisticRegression(C=np.inf).fit(X, table["default"])
    published = [-10.869045, 0.005737, 0.003033, -0.646776]
    assert_allclose([*model.intercept_, *model.coef_[0]], published, atol=5e-7)


def test_the_collinear_building_columns_are_marked(reference_data):
    table = pd.read_excel(reference_data / "tables" / "ENB2012_data.xlsx").iloc[:768]
    X, y = table.iloc[:, :8].to_numpy(float), table["Y1"]
    model = LinearRegression().fit(X, y)
    assert list(table.columns[:8][model.dependent_]) == ["X2", "X3", "X4"]
    fewer = np.column_stack([np.ones(768), np.delete(X, 1, axis=1)])
    assert_allclose(model.predict(X), fewer @ np.linalg.lstsq(fewer, y)[0], rtol=1e-9)
