"""pyml as pip installs it, in a new virtual environment outside the checkout."""

import os
import re
import subprocess
import sys

import pytest

from tests.browser.playground import Playground
from web.build.paths import ROOT

pytestmark = pytest.mark.slow

FIT = """
from importlib.metadata import distributions
from pyml.linear_model import LinearRegression
print(round(LinearRegression().fit([[0], [1]], [1, 3]).predict([[2]])[0]))
print(*sorted({each.name for each in distributions()} - {"pip", "setuptools"}))
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(params=["wheel", "git"])
def programs(request, tmp_path):
    """The folder of the environment's programs."""
    run(sys.executable, "-m", "venv", tmp_path / "env")
    folder = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    if request.param == "wheel":
        run(folder / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (wheel,) = tmp_path.glob("pyml-*.whl")
        run(folder / "pip", "install", wheel, env=without_node(folder))
    elif (ROOT / ".git").exists():
        run(folder / "pip", "install", f"git+{ROOT.as_uri()}")
    else:
        pytest.skip("This copy of pyml is not a git repository.")
    return folder


def without_node(programs):
    return os.environ | {"PATH": str(programs)}


def test_installed_pyml_fits_serves_and_exports(programs, page, host, tmp_path):
    elsewhere = {"cwd": tmp_path, "env": without_node(programs)}
    assert run(programs / "python", "-c", FIT, **elsewhere) == "5\nnumpy pyml\n"

    serve = [programs / "pyml", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **elsewhere) as server:
        try:
            page.goto(re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0])
            assert Playground(page).results()["scores"]["test"] > 0.8
        finally:
            server.terminate()

    run(programs / "pyml", "export", "www/ml", **elsewhere)
    for name in ("", "pyml.html"):
        page.goto(f"{host(tmp_path / 'www')}ml/{name}")
        assert Playground(page).results()["scores"]["test"] > 0.8
