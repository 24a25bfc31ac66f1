"""What version 1 saved opens in every later release. Add to its fixtures, but never change one."""

import base64
import json
import re
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.embedding import fragment
from tests.browser.playground import TWO_GROUPS, catalogue
from web.build import lessons
from web.build.paths import ROOT

VERSION_1 = Path(__file__).parent / "fixtures" / "version-1"
SAVED = json.loads((VERSION_1 / "expected.json").read_text("utf-8"))
FOLLOW = """async (hash) => {
  const before = JSON.stringify(pyml.getScene());
  location.hash = hash;
  const refused = () => document.querySelector("[aria-label=Dismiss]");
  while (JSON.stringify(pyml.getScene()) === before && !refused())
    await new Promise((resolve) => setTimeout(resolve, 5));
}"""


def scene_in(saved):
    if "file" in saved:
        return json.loads((VERSION_1 / saved["file"]).read_text("utf-8"))["scene"]
    packed = saved["link"].removeprefix("#scene=")
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))


def names_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(names_in, value.values()))
    return set().union(*map(names_in, value)) if isinstance(value, list) else set()


def test_the_fixtures_cover_every_field_example_and_table():
    scenes, known = [scene_in(saved) for saved in SAVED], catalogue()
    schema = (ROOT / "web/src/scene/shape.js").read_text("utf-8")
    fields = set(re.findall(r"(\w+): v\.(?:optional|strictTuple|pipe)\(", schema))
    assert len(fields) > 30
    assert fields - names_in(scenes) == set()
    text = json.dumps(scenes)
    named = [each["name"] for each in known["examples"]]
    named += [f"builtin:{table['name']}" for table in known["tables"]]
    assert [name for name in named if f'"{name}"' not in text] == []


@pytest.mark.slow  # a new model needs its scene by the time it is released, not at once
def test_the_fixtures_cover_every_model():
    text = json.dumps([scene_in(saved) for saved in SAVED])
    assert [each["name"] for each in catalogue()["models"] if f'"{each["name"]}"' not in text] == []


def test_version_1_links_and_scene_files_give_their_results(lab):
    for saved in SAVED:
        if "file" in saved:
            lab.page.set_input_files("#open-file", VERSION_1 / saved["file"])
        else:
            lab.page.evaluate(FOLLOW, saved["link"])
        results = lab.results()
        found = {name: results[name] for name in ("task", "rows", "target")} | results["scores"]
        found |= {"features": len(results["features"]), "best": results["bestPossible"]}
        found["fitted"] = results["error"] is None
        assert found == pytest.approx(saved["results"], abs=1e-4), saved["name"]
        kept = {
            name: value for name, value in scene_in(saved).items() if name not in ("data", "model")
        }
        assert kept.items() <= lab.scene().items(), saved["name"]


@pytest.mark.slow
def test_a_version_1_lesson_opens_and_its_claims_hold(lab):
    (lesson,) = lessons.read([VERSION_1 / "lesson.md"])
    moments = [moment for step in lesson["steps"] for moment in lessons.moments(step)]
    assert len(moments) == 5
    assert [fault for moment in moments for fault in moment.faults()] == []
    lab.page.set_input_files("#open-file", VERSION_1 / "lesson.md")
    expect(lab.page.locator("lesson-pane")).to_contain_text("A stump")
    assert lab.scene()["model"]["params"] == {"max_depth": 1}


@pytest.mark.slow
def test_a_bad_link_or_scene_file_is_explained_and_leaves_the_work(lab):
    lab.set(TWO_GROUPS)
    before, good = lab.scene(), SAVED[0]["link"]
    alert = lab.status.get_by_role("alert")

    def check(words):
        expect(alert).to_contain_text(words)
        assert len(alert.inner_text()) < 300
        assert lab.scene() == before
        lab.press("Dismiss")

    iris = {"table": "builtin:iris"}
    for link, words in [
        (good[:-3], "cut short"),
        (good[:40] + good[41:] + "A", "altered"),
        ("#scene=%", "altered"),
        (fragment({"data": {"removed": [0] * 5_000_000}}), "too large"),
        (fragment("[" * 500_000 + "]" * 500_000), "scene"),
        (fragment({"version": 2, "new": 1}), "newer pyml"),
        (fragment({"testShare": "x" * 1_000_000}), "testShare"),
        (fragment({"data": {"X": [[0] * 100_000], "y": [0]}}), "columns"),
        (fragment({"data": iris | {"features": ["a"] * 100_000}}), "twice"),
        (fragment({"data": iris | {"classes": list(range(10_000))}}), "data.classes"),
        (fragment({"data": iris | {"edits": [[10**9, "Species", "a"]]}}), "data.edits"),
        (fragment({"model": {"params": {"C": [1] * 100_000}}}), "model.params"),
        (fragment({"panel": {"tab": "", "options": dict.fromkeys(range(999))}}), "panel.options"),
    ]:
        lab.page.evaluate(FOLLOW, link)
        check(words)

    whole = (VERSION_1 / "workbook.pyml").read_text("utf-8")
    for content, words in [
        (whole[:-20], "cut short"),
        (whole.replace('"version": 1', '"version": 2', 1), "newer pyml"),
        (whole.replace('"task"', '"tsak"'), 'no field "tsak"'),
        (whole.replace('"base64": "', '"base64": "!'), "damaged"),
    ]:
        lab.open("saved.pyml", content)
        check(words)


@pytest.mark.slow
def test_no_value_in_a_link_holds_up_the_page(lab):
    lab.page.evaluate(
        """() => { window.longest = 0; new PerformanceObserver((list) => {
          longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
        }).observe({ type: "longtask" }); }"""
    )
    forest = {"name": "RandomForestClassifier", "params": {"n_estimators": 10**9}}
    lab.page.evaluate(FOLLOW, fragment({"model": forest}))
    assert "allows up to 5,000" in lab.results()["error"]
    edit = {"table": "builtin:iris", "edits": [[5_000_000, "Species", "a"]]}
    lab.page.evaluate(FOLLOW, fragment({"data": edit}))
    assert "cannot be edited" in lab.results()["error"]

    crowd = {"X": [[i % 7, i % 3] for i in range(150_000)], "y": [0, 1] * 75_000}
    for scene in [
        {"data": crowd, "model": {"name": "DummyClassifier"}},
        {"view": {"x": [-1e100, 1e100], "y": [0, 1e-99]}, "focus": {"x": 1e100, "y": -1e100}},
        {"data": {"table": "builtin:iris"}, "focus": {"row": 5_000_000}, "panel": {"tab": "table"}},
        {"data": {"X": [[0] * 2000, [1] * 2000], "y": [0, 1]}, "panel": {"tab": "predict"}},
        {"panel": {"tab": "inside", "view": "svm-smo", "options": {"step": 10**15}}},
    ]:
        lab.page.evaluate(FOLLOW, fragment(scene))
        lab.page.evaluate("pyml.ready")
        lab.page.wait_for_timeout(500)
        assert lab.page.evaluate("longest") < 3000, str(scene)[:80]

    lab.page.evaluate(
        FOLLOW, fragment({"data": {"generator": "spirals", "n": 100_000, "noise": 5}})
    )
    lab.press("Cancel")
    assert "cancelled" in lab.results()["error"]
