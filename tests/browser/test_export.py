"""The Export tab's downloads, and the Compare tab."""

import csv
import io
import json
import runpy
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.playground import TWO_GROUPS, Playground, is_blue, is_orange

# Saved by the first release that had scene files. Every later one must open it.
VERSION_1 = Path(__file__).parent / "fixtures" / "version-1.pyml"


def save(lab, what):
    with lab.page.expect_download() as saving:
        lab.press(f"Save the {what}")
    return saving.value.suggested_filename, saving.value.path().read_bytes()


def test_a_drawing_is_saved_as_an_image_and_as_rows(lab):
    labels = ["=left"] * 4 + ['"right"\n'] * 4
    data = {"X": [[-1.5, 4], *TWO_GROUPS["data"]["X"][1:]], "y": labels, "test": [1, 5]}
    lab.set(TWO_GROUPS | {"data": data | {"features": ["@a", "é"]}, "panel": {"tab": "export"}})
    image = np.asarray(Image.open(io.BytesIO(save(lab, "image")[1])).convert("RGB")).astype(int)
    box = lab.stage.bounding_box()
    assert 0 < image.shape[1] - 2 * box["width"] < 300
    sides = [image[len(image) // 4, int(image.shape[1] * share)] for share in (0.15, 0.9)]
    assert any(map(is_blue, sides))
    assert any(map(is_orange, sides))

    content = save(lab, "data")[1]
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert rows[:2] == [["'@a", "é", "class", "split"], ["-1.5", "4", "'=left", "train"]]
    assert rows[6] == ["8", "6", '"right"\n', "test"]


def test_a_file_goes_round_as_a_scene_and_as_a_script(
    lab, new_context, site, tmp_path, monkeypatch
):
    values = np.random.default_rng(0).normal(size=(1200, 3)).round(4)
    lines = [f"{a},{b},{'=yes' if a + b + c > 0 else 'no'}" for a, b, c in values]
    lab.open("my rows.csv", "\n".join(["a,b,answer", *lines]))
    scene = lab.scene() | {"panel": {"tab": "export"}}
    scene["data"]["edits"] = [[0, "a", 40]]
    lab.set(scene)
    results = lab.results()
    expect(lab.page.locator("export-tab")).to_contain_text("Holds your whole file")

    monkeypatch.chdir(tmp_path)
    for library in ("pyml", "sklearn"):
        lab.page.get_by_label("Python for").select_option(library)
        expect(lab.page.get_by_label("The script", exact=True)).to_contain_text(f"from {library}.")
        zipfile.ZipFile(io.BytesIO(save(lab, "script")[1])).extractall(tmp_path)
        assert runpy.run_path("model.py")["score"] == pytest.approx(results["scores"]["test"])

    name, content = save(lab, "scene")
    assert name == "my rows.pyml"
    other = Playground(new_context().new_page())
    other.page.goto(site)
    assert other.open("renamed.json", content) == results
    assert other.scene()["data"]["edits"] == [[0, "a", 40]]


def test_an_old_scene_file_opens_and_a_broken_one_changes_nothing(lab):
    text = VERSION_1.read_text("utf-8")
    results = lab.open("old.pyml", text)
    assert (results["rows"], results["scores"]["train"]) == (21, 1)
    assert lab.predict(np.array([[2, "red"], [18, "red"]], dtype=object)) == ["low", "high"]
    before, saved = lab.scene(), json.loads(text)
    for content, reason in [
        (text[:200], "cut short"),
        (json.dumps(saved | {"version": 2}), "needs a newer pyml"),
        (json.dumps(saved | {"file": {"name": "a.csv", "base64": "?"}}), "table is missing"),
        (json.dumps(saved | {"scene": {"testShare": 7}}), "testShare is not valid"),
    ]:
        assert reason in lab.open("bad.pyml", content)["notices"][-1]
        assert lab.scene() == before


def test_a_model_is_chosen_from_the_ranking_and_then_tuned(lab):
    data = {"generator": "circles", "n": 60}
    lab.set({"data": data, "model": {"name": "LogisticRegression"}, "panel": {"tab": "compare"}})
    views = lab.page.locator("views-tab")
    expect(views).to_contain_text("leads with", timeout=60_000)
    views.get_by_role("row").filter(has_text="Support vector machine").get_by_role("button").click()
    assert lab.scene()["model"]["name"] == "SVC"

    lab.set(lab.scene() | {"model": {"name": "SVC", "params": {"gamma": 1000}}})
    before = lab.results()["scores"]["test"]
    lab.press("Tune")
    lab.press("Apply the best")
    assert lab.results()["scores"]["test"] > before
    expect(views).to_contain_text("No setting that was tried beats")
