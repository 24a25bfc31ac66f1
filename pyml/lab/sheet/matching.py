"""Which of a second file's columns is which of the model's."""

from typing import Any

import numpy as np

from pyml.lab.dataset import Dataset
from pyml.lab.tables import label_key
from pyml.lab.tables.layout import Layout, find_layout
from pyml.lab.tables.reading import unique_names
from pyml.lab.tables.spelling import listing, quote

_TOP = 100  # the names are looked for in this many rows


def match_columns(data: Dataset, cells: dict[str, Any]) -> tuple[Layout, list[str], dict[str, int]]:
    """The file's layout and names, and the places of the features and of any target."""
    layout = _layout(data, cells)
    names = unique_names(layout.names or [""] * len(layout.columns))
    if not layout.names:
        _check_positions(data, names)
    wanted = [*data.features, data.target]
    exact = {name: place for place, name in enumerate(names)}
    places = {name: exact[name] for name in wanted if name in exact}
    spare: dict[str, list[str]] = {}
    for name in names:
        if name not in places:
            spare.setdefault(_key(name), []).append(name)
    for name in wanted:
        alike = [] if name in places else spare.pop(_key(name), [])
        if len(alike) > 1:
            raise ValueError(
                f"The columns {listing(alike)} could each be {quote(name)}. Rename all but one."
            )
        if alike:
            places[name] = exact[alike[0]]
    if absent := [name for name in data.features if name not in places]:
        raise ValueError(
            f"The file has no column named {listing(absent, 6)}, which the model needs. "
            f"Its columns are {listing(names, 6)}."
        )
    return layout, names, places


def _key(name: str) -> str:
    return label_key(name).replace("_", "")


def _layout(data: Dataset, cells: dict[str, Any]) -> Layout:
    """The row of names is the one with most of the model's, which is surer than any guess."""
    text, separator = cells["text"], cells["separator"]
    wanted = set(map(_key, data.features))
    top = text.split("\n", _TOP)[:_TOP]
    for number, line in enumerate(top, start=1):
        if {_key(line)} == wanted and ("\t" not in line or separator.isspace()):
            return _one_column(text, separator, number)
    found = [len(wanted.intersection(map(_key, line.split("\t")))) for line in top]
    header_row = found.index(max(found)) + 1 if any(found) else cells.get("headerRow")
    return find_layout(text, separator, header_row)


def _one_column(text: str, separator: str, header_row: int) -> Layout:
    """Too narrow for a table, but enough for a model of one feature. No cell is to be split."""
    name, *lines = text.replace("\t", separator.replace("\t", " ")).split("\n")[header_row - 1 :]
    filled = [place for place, line in enumerate(lines) if line.strip()]
    if not filled:
        raise ValueError("The file has a name but no rows of data under it.")
    column = "\n".join(map(lines.__getitem__, filled))
    return Layout([name], [column], np.array(filled) + header_row + 1, header_row, [])


def _check_positions(data: Dataset, names: list[str]) -> None:
    """Without names, columns can be matched only by being where the open table has them."""
    table = data.source.table if data.source else None
    own = [column.name for column in table.columns] if table else []
    if names != own and [*names, data.target] != own:
        raise ValueError(
            "The file has no row of names, so its columns cannot be matched. "
            f"Add one that names {listing(data.features, 6)}."
        )
