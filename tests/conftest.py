import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference_data():
    """The folder that holds `nist/` and `tables/`, which are not part of the repository."""
    folder = os.environ.get("PYML_REFERENCE_DATA")
    if not folder:
        pytest.skip("Set PYML_REFERENCE_DATA to the folder with nist/ and tables/ to run this.")
    return Path(folder)
