import base64
import io
import re
import zipfile
import zlib

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.playground import TWO_GROUPS
from tests.browser.workers import count_workers
from web.build.paths import ROOT

OPEN = {"panel": {"tab": "python"}}
BY_X = """
class ByX:
    def fit(self, X, y):
        self.X, self.y = X, y
        if len(y) > 9:
            raise KeyError("too many")
    def predict(self, X):
        return self.y[abs(X[:, :1] - self.X[:, 0]).argmin(axis=1)]
stage(ByX())
"""


def editor(lab):
    return lab.page.get_by_role("textbox", name="Python code")


def output(lab):
    return lab.page.get_by_role("region", name="Output")


def run(lab, code, expected):
    if code is not None:
        editor(lab).press("Control+a")
        lab.page.keyboard.insert_text(code)
    lab.press("Run")
    lab.page.evaluate("new Promise(requestAnimationFrame)")
    expect(output(lab)).to_contain_text(expected, timeout=60_000)


def wheel(name, *needs, tag="py3-none-any"):
    content, info = io.BytesIO(), f"{name}-1.0.dist-info"
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(f"{name}.py", f"GREETING = 'hello from {name}'")
        lines = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.0"]
        lines += [f"Requires-Dist: {need}" for need in needs]
        archive.writestr(f"{info}/METADATA", "\n".join(lines))
        archive.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}")
        archive.writestr(f"{info}/RECORD", "")
    return {"name": f"{name}-1.0-{tag}.whl", "mimeType": "", "buffer": content.getvalue()}


def test_the_script_follows_the_scene_until_it_is_edited_and_a_loop_can_be_stopped(lab):
    page = lab.page
    page.get_by_role("tab", name="Python").click()
    expect(editor(lab)).to_contain_text("model = SVC(")
    page.select_option("#model", "LogisticRegression")
    expect(editor(lab)).to_contain_text("model = LogisticRegression(")
    assert count_workers(page) == 1
    run(lab, None, f"Test accuracy: {lab.results()['scores']['test']:.3f}")
    run(lab, "import numpy as np\nnp.linalg.inv(X)", "LinAlgError")
    assert output(lab).inner_text().count("File ") == 1
    run(lab, "import js\njs.fetch", "AttributeError: fetch")
    run(lab, "import js\njs.Object.constructor('return 1')", "cannot be run from here")

    endless = "while True: print(len(X))"
    run(lab, endless, "The rest of the output is not shown")
    lab.press("Stop")
    editor(lab).press("Escape")
    page.keyboard.press("Tab")
    expect(output(lab)).to_be_focused()
    lab.press("Undo")
    assert (lab.scene()["model"]["name"], lab.scene()["code"]) == ("SVC", endless)
    run(lab, "print(X.shape)", "(200, 2)")

    lab.press("Source")
    source = page.get_by_role("textbox", name="Source")
    expect(page.get_by_label("Module")).to_have_value("pyml/svm/classifier.py")
    page.get_by_label("Module").select_option("pyml/svm/__init__.py")
    expect(source).to_contain_text("__all__")


def test_a_staged_model_refits_and_runs_only_after_run_is_pressed(lab):
    lab.set(TWO_GROUPS | OPEN | {"code": BY_X})
    run(lab, None, "ByX is on the stage")
    assert lab.results()["scores"] == {"train": 1, "test": 1}
    assert lab.predict([[5.9, 9]]) == ["right"]
    lab.click(5.8, 5)
    assert lab.predict([[5.9, 9]]) == ["left"]
    lab.click(1, 1)
    assert lab.results()["error"].startswith("ByX.fit raised KeyError at line 6")
    lab.press("Undo")
    lab.page.select_option("#model", "SVC")
    assert lab.results()["error"] is None
    lab.press("Undo")
    assert lab.predict([[5.9, 9]]) == ["left"]

    lab.page.reload()
    assert "press Run" in lab.results()["error"]
    expect(editor(lab)).to_contain_text("class ByX")
    assert count_workers(lab.page) == 1


@pytest.mark.slow
def test_each_starter_beats_the_baseline_and_is_compared(lab):
    lab.set(OPEN)
    for starter, name in [
        ("Perceptron", "Perceptron"),
        ("Custom kernel", "SVC"),
        ("Nearest centroid", "NearestCentroid"),
    ]:
        lab.page.get_by_label("Starters").select_option(starter)
        run(lab, None, f"{name} is on the stage")
        results = lab.results()
        assert results["scores"]["test"] > results["baseline"] + 0.15
    lab.page.get_by_role("tab", name="Compare").click()
    expect(lab.page.get_by_text("NearestCentroid (current)")).to_be_visible(timeout=60_000)


@pytest.mark.slow
def test_a_model_that_hangs_on_the_stage_can_be_stopped(lab):
    hanging = BY_X.replace('raise KeyError("too many")', "while True: pass")
    lab.set(TWO_GROUPS | OPEN | {"code": hanging})
    run(lab, None, "ByX is on the stage")
    lab.click(1, 1)
    lab.click(1, 2)
    lab.page.wait_for_timeout(1000)
    lab.press("Stop")
    assert lab.results()["error"] == "The fit was cancelled."
    lab.press("Undo")
    assert lab.results()["scores"]["train"] == 1


@pytest.mark.slow
def test_code_beside_a_file_survives_a_reload_but_stays_out_of_the_link(lab, new_context):
    rows = np.random.default_rng(0).integers(0, 50, (40, 2))
    lab.open("t.csv", "a,b,kind\n" + "".join(f"{a},{b},{'pq'[int(a > b)]}\n" for a, b in rows))
    lab.set(lab.scene() | OPEN | {"code": "print(features)"})
    lab.page.reload()
    lab.results()
    run(lab, None, "['a', 'b']")
    other = new_context().new_page()
    other.goto(lab.page.url)
    other.evaluate("pyml.ready")
    scene = other.evaluate("pyml.getScene()")
    assert scene["data"]["target"] == "Column 3"  # a link gives columns by place
    assert "code" not in scene


@pytest.mark.slow
def test_wheels_are_installed_from_a_file_or_the_site_and_outlast_the_worker(lab, site):
    def install(wheels, expected):
        lab.page.set_input_files("#open-wheel", wheels)
        expect(output(lab)).to_contain_text(expected, timeout=60_000)

    lab.set(OPEN)
    upper = wheel("above", "below>=1", "numpy", "pyml", "absent; extra == 'more'")
    broken = wheel("broken") | {"buffer": b"no zip"}
    install([upper, broken, wheel("fast", tag="cp312-cp312-win_amd64")], "needs below>=1.")
    expect(output(lab)).to_contain_text("holds compiled code")
    expect(output(lab)).to_contain_text("is not a wheel")
    install([upper, wheel("below")], "Installed above")

    hosted = wheel("hosted")
    lab.page.route(f"{site}w/{hosted['name']}", lambda route: route.fulfill(body=hosted["buffer"]))
    asking = "import micropip\nawait micropip.install('{}')\n"
    using = "import above, hosted\nprint(above.GREETING, hosted.GREETING)"
    run(lab, asking.format(f"w/{hosted['name']}") + using, "hello from above hello from hosted")
    run(lab, asking.format("w/none-1-py3-none-any.whl"), "error 404")
    run(lab, asking.format("pandas"), "Open its wheel with Install")


def test_code_written_beside_a_file_stays_out_of_the_link_on_other_data(lab):
    lab.open("t.csv", "a,b,kind\n1,2,p\n2,1,q\n3,5,p\n5,3,q\n")
    lab.set(lab.scene() | {"code": "secret = 1"})
    lab.press("Circles")
    lab.press("Share")
    packed = lab.page.get_by_label("Link", exact=True).input_value().split("#scene=")[1]
    assert b"circles" in (text := zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    assert b"secret" not in text
    assert lab.scene()["code"] == "secret = 1"


@pytest.mark.slow
def test_the_examples_in_the_docs_run_and_source_shows_the_staged_code(lab, site):
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    average, installing = re.findall(r"```py\n(.*?)```", page, re.S)
    data = {"X": [[1], [2], [3]], "y": [1, 2, 6]}
    lab.set(OPEN | {"task": "regression", "data": data, "testShare": 0})
    run(lab, average, "Average is on the stage")
    assert lab.predict([[9]]) == [3]
    lab.press("Source")
    expect(lab.page.get_by_role("textbox", name="Source")).to_contain_text("class Average")
    lab.press("Code")

    tools = wheel("course_tools")
    lab.page.route(f"{site}wheels/*", lambda route: route.fulfill(body=tools["buffer"]))
    run(lab, f"{installing}print(__import__('course_tools').GREETING)", "hello from course_tools")
