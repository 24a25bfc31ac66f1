import json
import shutil

import numpy as np
import pytest

from tests.browser.walk.files import GOOD
from tests.browser.walk.judge import refit
from tests.browser.workers import SILENT
from web.build.paths import DIST

# Of the stage's pixels, the shares that are bluish and orange.
TINTS = """(() => {
  const { width, height } = stage;
  const { data } = stage.getContext("2d").getImageData(0, 0, width, height);
  const shares = [0, 0];
  for (let at = 0; at < data.length; at += 4)
    if (Math.abs(data[at] - data[at + 2]) > 8) shares[+(data[at] > data[at + 2])]++;
  return shares.map((count) => count / (width * height));
})()"""


def checked_results(firefox):
    """The results, which must be those of a fit outside the browser."""
    results = firefox.results()
    _, native = refit(firefox.evaluate("pyml.getScene()"))
    assert results["error"] is None
    assert results["scores"] == pytest.approx(native["scores"])
    return results


def test_the_main_job_runs_in_firefox(firefox, site, tmp_path):
    firefox.driver.navigate(site)
    assert checked_results(firefox)["rows"] == 200
    firefox.drag((-150, 100), (-150, 100))
    assert checked_results(firefox)["rows"] == 201
    firefox.drag((100, -100), (200, -100))
    assert checked_results(firefox)["rows"] > 202

    for model in ("DecisionTreeClassifier", "SVC"):
        firefox.find(f"#model [value={model}]").click()
        checked_results(firefox)
        assert firefox.evaluate("pyml.getScene().model.name") == model
    firefox.until("stage.dataset.picture === 'sharp'")
    assert np.min(firefox.evaluate(TINTS)) > 0.1

    (table := tmp_path / "fruit.csv").write_text(GOOD["fruit.csv"])
    firefox.find("#open-file").send_keys(str(table))
    firefox.until("pyml.getScene().data.table")
    results = checked_results(firefox)
    assert (results["rows"], results["target"]) == (60, "fruit")
    shown = f"{results['scores']['test']:.1%}"
    firefox.until(f"document.querySelector('#test-score strong').innerText === '{shown}'")

    firefox.find("#tab-evaluate").click()
    assert firefox.find("figure-panels .of-chart svg").rect["height"] > 10
    firefox.driver.refresh()
    assert firefox.results() == results
    firefox.find("figure-panels .of-chart svg")


@pytest.mark.slow
def test_one_file_opens_from_disk_and_runs_code_in_firefox(firefox, tmp_path):
    shutil.copy(DIST / "pyml.html", tmp_path)
    firefox.driver.navigate((tmp_path / "pyml.html").as_uri())
    checked_results(firefox)
    firefox.evaluate(f"pyml.setScene({json.dumps({'code': SILENT})})")
    firefox.find("#tab-python").click()
    firefox.until("document.querySelector('python-tab')?.innerText.includes('time')")
    firefox.driver.find_element("xpath", "//python-tab//button[normalize-space()='Run']").click()
    firefox.until("/Awake/.test(document.querySelector('[aria-label=Output]').innerText)")
    fetched = firefox.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in fetched if not name.startswith(("blob:", "data:"))] == []


@pytest.mark.slow
def test_an_uncaught_error_in_firefox_is_seen(firefox, host, tmp_path):
    (tmp_path / "index.html").write_text("<!doctype html><script>unheardOf()</script>")
    firefox.driver.navigate(host(tmp_path))
    (error,) = firefox.take_errors()
    assert "unheardOf" in error
