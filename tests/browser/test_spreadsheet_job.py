"""A spreadsheet's whole journey: to a tuned model, predictions for new rows, and a script."""

import io
import os
import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from playwright.sync_api import expect

from web.build.paths import ROOT

LONG = 240_000


def download(lab, button):
    with lab.page.expect_download() as saving:
        lab.press(button)
    return io.BytesIO(saving.value.path().read_bytes())


@pytest.mark.slow
def test_titanic_becomes_a_tuned_model_predictions_and_a_script(lab, reference_data, tmp_path):
    page, path = lab.page, reference_data / "tables" / "titanic.csv"
    assert lab.open(path.name, path.read_bytes())["target"] == "Survived"

    page.get_by_role("tab", name="Compare").click()
    sentence = page.locator(".view-sentence:not(.stale)")
    expect(sentence).to_contain_text("leads with", timeout=LONG)
    page.get_by_role("button", name="Use: Decision tree").click()
    lab.press("Tune")
    page.get_by_role("button", name="Apply the best").click(timeout=LONG)
    expect(sentence).to_contain_text("No setting that was tried beats", timeout=LONG)
    results = lab.results()
    assert lab.scene()["model"]["params"]
    assert results["scores"]["test"] > results["baseline"] + 0.1

    page.get_by_role("tab", name="Predict").click()
    page.get_by_label("Age", exact=True).fill("4")
    lab.press("Many rows")
    new = pd.read_csv(path).drop(columns="Survived").iloc[::9, ::-1]
    content = new.to_csv(index=False).encode()
    page.set_input_files("#predict-file", {"name": "new.csv", "mimeType": "", "buffer": content})
    expect(page.locator("many-rows")).to_contain_text("Predicted 99 rows", timeout=LONG)
    predicted = pd.read_csv(download(lab, "Download the predictions"))
    assert predicted["Name"].tolist() == new["Name"].tolist()
    lab.press("One case")
    expect(page.get_by_label("Age", exact=True)).to_have_value("4")

    page.get_by_role("tab", name="Export").click()
    expect(page.locator("export-tab")).to_contain_text("The score will equal")
    zipfile.ZipFile(download(lab, "Save the script")).extractall(tmp_path)
    with (tmp_path / "model.py").open("a", encoding="utf-8") as script:
        script.write("print(*model.predict(X.iloc[::9]))\n")
    command = [sys.executable, "model.py"]
    installed = os.environ | {"PYTHONPATH": str(ROOT)}
    ran = subprocess.run(command, cwd=tmp_path, env=installed, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    *_, score, answers = ran.stdout.splitlines()
    assert score == f"Test accuracy: {results['scores']['test']:.3f}"
    assert answers.split() == predicted["predicted Survived"].astype(str).tolist()
