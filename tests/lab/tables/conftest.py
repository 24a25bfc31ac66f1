import pytest

from pyml.lab.tables import read_table


@pytest.fixture(scope="session")
def read():
    """Reads rows written with | between their cells, as if the file had used `separator`."""

    def read_rows(*rows, separator=",", encoding="UTF-8", header_row=None):
        text = "\n".join(rows).replace("|", "\t")
        return read_table({"text": text, "separator": separator, "encoding": encoding}, header_row)

    return read_rows
