"""From the cells of an opened file to named columns of known kinds."""

from pyml.lab.tables.builtin import BUILTIN_TABLES, BuiltinTable, builtin_cells
from pyml.lab.tables.columns import Column
from pyml.lab.tables.description import describe
from pyml.lab.tables.labels import key_among, label_key
from pyml.lab.tables.reading import read_table
from pyml.lab.tables.suggestion import Suggestion, left_out, suggest
from pyml.lab.tables.table import Table

__all__ = [
    "BUILTIN_TABLES",
    "BuiltinTable",
    "Column",
    "Suggestion",
    "Table",
    "builtin_cells",
    "describe",
    "key_among",
    "label_key",
    "left_out",
    "read_table",
    "suggest",
]
