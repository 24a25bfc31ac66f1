"""Real files go through the page's reader and then Python's, and are compared with pandas."""

import csv
import json
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pyml.lab.tables import read_table, suggest

READER = Path(__file__).parents[3] / "web" / "src" / "files" / "worker" / "read.js"
ALIGNED = {"sep": r"\s+", "header": None, "na_values": "?"}
SCRIPT = f"""
import {{ buffer }} from "node:stream/consumers";
import {{ readFile }} from "{READER.as_uri()}";
const {{ cells }} = await readFile({{ name: "table", bytes: await buffer(process.stdin) }}, {{}});
console.log(JSON.stringify(cells));
"""


def open_file(content):
    command = ["node", "--input-type=module", "--eval", SCRIPT]
    output = subprocess.run(command, input=content, capture_output=True, check=True).stdout
    return read_table(json.loads(output))


def assert_same(table, frame):
    assert (table.rows, len(table.columns)) == frame.shape
    for column, (_, series) in zip(table.columns, frame.items(), strict=True):
        assert column.missing == series.isna().sum()
        if pd.api.types.is_numeric_dtype(series):
            np.testing.assert_allclose(column.numbers, series, rtol=1e-12)
        elif column.kind == "category":
            labels, codes = column.as_classes()
            assert [labels[code] for code in codes[codes >= 0]] == series.dropna().tolist()


@pytest.mark.parametrize(
    ("name", "options", "target", "axes"),
    [
        ("penguins.csv", {}, "species", ["bill_length_mm", "bill_depth_mm"]),
        ("penguins_raw.csv", {}, "Species", ["Culmen Length (mm)", "Culmen Depth (mm)"]),
        ("titanic.csv", {}, "Survived", ["Age", "Fare"]),
        ("winequality-red.csv", {"sep": ";"}, "quality", ["fixed acidity", "volatile acidity"]),
        ("iris.data", {"header": None}, "Column 5", ["Column 1", "Column 2"]),
        ("prostate.data", {"sep": "\t"}, "lpsa", ["lcavol"]),
        ("SAheart.data", {}, "chd", ["sbp", "tobacco"]),
        ("auto-mpg.data", ALIGNED, "Column 1", ["Column 3"]),
    ],
)
def test_published_tables_read_as_in_pandas(reference_data, name, options, target, axes):
    path = reference_data / "tables" / name
    table = open_file(path.read_bytes())
    assert_same(table, pd.read_csv(path, **options))
    assert (suggest(table).target, suggest(table).axes) == (target, axes)


@pytest.mark.parametrize(
    ("name", "rows", "kinds", "missing"),
    [
        ("Default.xlsx", 10_000, {"identifier": 1, "category": 2, "number": 2}, 0),
        ("ENB2012_data.xlsx", 768, {"number": 10}, 0),
        ("labor.arff", 57, {"number": 8, "category": 9}, 326),
    ],
)
def test_workbooks_and_arff_have_their_published_shapes(reference_data, name, rows, kinds, missing):
    table = open_file((reference_data / "tables" / name).read_bytes())
    assert (table.rows, Counter(column.kind for column in table.columns)) == (rows, kinds)
    assert sum(column.missing for column in table.columns) == missing


def test_categories_that_arff_declares_are_not_numbers():
    table = open_file(b"@relation r\n@attribute a {1,2}\n@attribute b real\n@data\n1,5\n2,6")
    assert [column.kind for column in table.columns] == ["category", "number"]


@pytest.mark.parametrize("orient", ["records", "columns", "split", "index"])
def test_json_reads_as_pandas_wrote_it(orient):
    frame = pd.DataFrame({"a": [1.5, None, 3, 4], "b": ["x", "y", None, "x"], "c": [1, 2, 3, 5]})
    assert_same(open_file(frame.to_json(orient=orient).encode()), frame)


def test_quotes_in_text_messages_do_not_join_rows(reference_data):
    table = open_file((reference_data / "tables" / "SMSSpamCollection").read_bytes())
    assert np.bincount(table.columns[0].as_classes()[1]).tolist() == [5574 - 747, 747]


@pytest.mark.parametrize(
    ("title", "options", "encoding"),
    [
        ("", {}, "utf-8-sig"),
        ("", {"quoting": csv.QUOTE_ALL, "decimal": ","}, "utf-8"),
        ("", {"sep": "\t", "decimal": ",", "lineterminator": "\r\n"}, "utf-16"),
        ("Messung\n\n", {"sep": ";", "decimal": ","}, "cp1252"),
        ("Messung, März;;;\n", {"sep": ";", "decimal": ","}, "cp1252"),
        ("Messung, März\n", {"sep": ";", "decimal": ","}, "cp1252"),
        ("sep=;\n", {"sep": ";", "decimal": ",", "na_rep": "#NV"}, "utf-8"),
    ],
)
def test_a_table_survives_the_ways_that_spreadsheets_save_it(title, options, encoding):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(0, 900, size=(50, 3)).round(2), columns=["Höhe", "b", "c"])
    frame = frame.mask(rng.random(frame.shape) < 0.1)
    frame["Größe"] = rng.choice(["groß, schwer", "klein; süß", 'die "Mitte"'], 50)
    table = open_file((title + frame.to_csv(index=False, **options)).encode(encoding))
    assert [column.name for column in table.columns] == list(frame)
    assert_same(table, frame)
