"""The part of a script that makes X_train, y_train, X_test and y_test.

Only a table's script needs pandas. Rows are written into the script if they are few, and
otherwise go beside it as a CSV file.
"""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyml.arrays import Vector
from pyml.datasets import EXAMPLES
from pyml.lab.dataset import Dataset
from pyml.lab.export.calls import INDENT, Call, filled, literal, spell
from pyml.lab.export.rows import spell_dates, split_name, split_of
from pyml.lab.fields import Field
from pyml.lab.sources import TEST_STREAM

DATA_FILE = "data.csv"
MOST_INLINE_CELLS = 3000
MOST_INLINE_COORDINATES = 10_000
_PREVIEWED_LINES = 3
# A spreadsheet would run such a cell. An apostrophe prevents that, so it too needs one.
_GUARDED = ("=", "+", "-", "@", "\t", "\r", "'")
_DAYS = '(pd.to_datetime(X[name], format="ISO8601") - pd.Timestamp(0)) / pd.Timedelta(days=1)'
# pandas stores columns whole, so sums over rows would round differently, which can move a split.
_AS_ARRAY = "Store the numbers row by row, as the page does.", "X = np.ascontiguousarray(X, float)"


@dataclass
class Loading:
    cells: list[tuple[str, str]]  # a remark and its code
    imports: list[Call] = field(default_factory=list)
    write_csv: Callable[[], str] | None = None


def loading_for(scene: dict[str, Any], data: Dataset, library: str, *, brief: bool) -> Loading:
    """With `brief`, long runs of rows are cut short, for a preview."""
    given = scene["data"]
    if data.is_table:
        return _table(data, library, brief)
    edited = given.get("X") or given.get("removed")
    if library == "pyml" and given.get("generator") in EXAMPLES and not edited:
        return _example(given, data)
    return _points(data, brief) if data.X.size <= MOST_INLINE_COORDINATES else _many_points(data)


def _example(given: dict[str, Any], data: Dataset) -> Loading:
    lines = [f"example = EXAMPLES[{literal(given['generator'])}].distribution({given['noise']!r})"]
    for part, count, seed in [
        ("train", given["n"], given["seed"]),
        ("test", int(data.test.sum()), given["seed"] + TEST_STREAM),
    ]:
        if count:
            lines.append(f"X_{part}, y_{part} = example.sample({count}, random_state={seed})")
    remark = "Draw the points from the example." + " The classes are 0, 1, …" * data.classify
    return Loading([(remark, "\n".join(lines))], [Call("datasets", "EXAMPLES")])


def _points(data: Dataset, brief: bool) -> Loading:
    cells = []
    for part, words, (X, y) in [
        ("train", "training", data.training),
        ("test", "test", data.testing),
    ]:
        if len(y):
            code = [
                _listing(f"{name}_{part} = np.array([", filled([*map(literal, rows)]), "])", brief)
                for name, rows in [("X", X.tolist()), ("y", y.tolist())]
            ]
            cells.append((f"The {words} points.", "\n".join(code)))
    return Loading(cells)


def _many_points(data: Dataset) -> Loading:
    rows = data.train | data.test
    lines = [
        f'rows = np.genfromtxt("{DATA_FILE}", delimiter=",", skip_header=1)',
        "X, y, test = rows[:, :-2], rows[:, -2], rows[:, -1] == 1",
    ]
    y = data.y[rows]
    if data.classify:
        classes, y = np.unique(y, return_inverse=True)
        lines.append(f"y = np.array({literal(classes.tolist())})[y.astype(int)]")
    names = [*(f"x{column + 1}" for column in range(len(data.fields))), "y", "test"]
    values = [*data.X[rows].T, y, data.test[rows].astype(int)]
    return Loading(
        [
            (f"Read the points. Keep {DATA_FILE} in the same folder.", "\n".join(lines)),
            _split(data),
        ],
        write_csv=lambda: _csv(names, [column.tolist() for column in values]),
    )


def _table(data: Dataset, library: str, brief: bool) -> Loading:
    rows = data.train | data.test
    names = [*data.features, data.target]
    names.append(split_name(names))
    dates = [data.features[c] for c in data.columns("date") if _are_whole_seconds(data.X[rows, c])]
    worded = [f.name for f in data.fields if not f.is_number] + [data.target] * data.classify

    def values() -> list[list[Any]]:
        features = [
            _cells(each, column, each.name in dates)
            for each, column in zip(data.fields, data.X[rows].T, strict=True)
        ]
        return [*features, data.y[rows].tolist(), split_of(data, rows)]

    inline = rows.sum() * len(names) <= MOST_INLINE_CELLS
    first = _inline(names, values(), brief) if inline else _reading(data, names, worded)
    choice = [
        spell(data.features, "features = "),
        f"X, y = table[features].copy(), table[{literal(data.target)}]",
        *[f'test = table[{literal(names[-1])}] == "test"'] * bool(data.test.any()),
    ]
    cells = [
        first,
        ("X is what the model goes by, and y is what it predicts.", "\n".join(choice)),
        *_conversions(data, dates),
        *[_AS_ARRAY] * (library == "pyml" and all(each.is_number for each in data.fields)),
        _split(data),
    ]
    return Loading(cells, write_csv=None if inline else lambda: _csv(names, values()))


def _inline(names: list[str], values: list[list[Any]], brief: bool) -> tuple[str, str]:
    lines = [f"{INDENT}{literal(list(row))}," for row in zip(*values, strict=True)]
    code = [
        spell(names, "columns = "),
        _listing("rows = [", lines, "]", brief),
        "table = pd.DataFrame(rows, columns=columns)",
    ]
    return "The table.", "\n".join(code)


def _reading(data: Dataset, names: list[str], worded: list[str]) -> tuple[str, str]:
    params: dict[str, Any] = {"keep_default_na": False, "na_values": [""]}
    if any(name.startswith(_GUARDED) for name in names):
        params |= {"header": 0, "names": names}
    if worded:
        params["dtype"] = dict.fromkeys(worded, "string")
    lines = [spell(Call("", "pd.read_csv", params, [DATA_FILE]), "table = ")]
    labels = {each.name: each.labels for each in data.fields}
    labels[data.target] = np.unique(data.y).tolist() if data.classify else []
    if guarded := [name for name in worded if any(t.startswith(_GUARDED) for t in labels[name])]:
        lines += [
            "# In the file, an apostrophe keeps a spreadsheet from taking text for a formula.",
            f"for name in {literal(guarded)}:",
            f'{INDENT}table[name] = table[name].str.removeprefix("\'")',
        ]
    return f"Read the table. Keep {DATA_FILE} in the same folder.", "\n".join(lines)


def _conversions(data: Dataset, dates: list[str]) -> list[tuple[str, str]]:
    cells = []
    if categories := {f.name: f.labels for f in data.fields if f.kind == "category"}:
        code = [
            spell(categories, "categories = "),
            "for name, values in categories.items():",
            f"{INDENT}codes = {{value: code for code, value in enumerate(values)}}",
            f"{INDENT}X[name] = X[name].map(codes).astype(float)",
        ]
        cells.append(("Number each column's categories 0, 1, …", "\n".join(code)))
    if dates:
        code = [f"for name in {literal(dates)}:", f"days = {_DAYS}"]
        code.append("X[name] = 1970 + days / 365.2425")
        cells.append(("Count dates in years.", f"\n{INDENT}".join(code)))
    if texts := [data.features[column] for column in data.columns("text")]:
        code = [f"for name in {literal(texts)}:", 'X[name] = X[name].fillna("")']
        cells.append(("A missing text has no words.", f"\n{INDENT}".join(code)))
    return cells


def _split(data: Dataset) -> tuple[str, str]:
    if not data.test.any():
        return "Every row is for training.", "X_train, y_train = X, y"
    code = "X_train, y_train = X[~test], y[~test]\nX_test, y_test = X[test], y[test]"
    return "Hold out the same test rows as the page did.", code


def _cells(each: Field, column: Vector, as_date: bool) -> list[Any]:
    if as_date:
        return spell_dates(column)
    if not each.is_number:
        return each.decode(column)
    return [int(v) if v.is_integer() and abs(v) < 1e15 else v for v in column.tolist()]


def _are_whole_seconds(years: Vector) -> bool:
    """Whether written dates give back exactly these numbers. If not, the numbers are written."""
    known = years[years == years]
    seconds = np.round((known - 1970) * 365.2425 * 86_400)
    return bool((1970 + seconds / 86_400 / 365.2425 == known).all())


def _listing(opening: str, lines: list[str], closing: str, brief: bool) -> str:
    if brief and (hidden := len(lines) - _PREVIEWED_LINES) > 1:
        lines = [*lines[:_PREVIEWED_LINES], f"{INDENT}# … {hidden:,} more lines in the download"]
    return "\n".join([opening, *lines, closing])


def _csv(names: list[str], values: list[list[Any]]) -> str:
    def guard(cells: Iterable[Any]) -> list[Any]:
        return [
            f"'{c}" if isinstance(c, str) and c.startswith(_GUARDED) else c if c == c else None
            for c in cells
        ]

    text = io.StringIO()
    csv.writer(text).writerows([guard(names), *zip(*map(guard, values), strict=True)])
    return "\ufeff" + text.getvalue()
