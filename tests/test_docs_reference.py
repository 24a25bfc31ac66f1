"""The Python examples in the docs run, and the links between the docs lead somewhere."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.datasets import load_wine
from sklearn.neighbors import NearestCentroid

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs_as_a_script(code):
    command = [sys.executable, "-W", "error::UserWarning", "-c", code]
    finished = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stderr


def test_the_model_in_the_guide_is_a_nearest_centroid_classifier(tmp_path):
    (example,) = (each for each in EXAMPLES if each.id == "contributing-0")
    (module := tmp_path / "centroid.py").write_text(example.values[0], "utf-8")
    model, (X, y) = runpy.run_path(module)["CentroidClassifier"](), load_wine(return_X_y=True)
    assert (model.fit(X, y).predict(X) == NearestCentroid().fit(X, y).predict(X)).all()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
