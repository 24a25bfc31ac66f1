"""From the cells of an opened file to named columns of known kinds."""

from pyml.lab.tables.columns import Column
from pyml.lab.tables.suggestion import suggest
from pyml.lab.tables.table import Table, read_table

__all__ = ["Column", "Table", "read_table", "suggest"]
