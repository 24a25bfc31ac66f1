"""The script in docs/scenes.md runs."""

import re

from web.build.paths import ROOT


def test_the_example_drives_the_page(lab):
    (script,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/scenes.md").read_text("utf-8"), re.S)
    lab.page.evaluate(f"async () => {{ {script} }}")
    assert lab.scene()["model"]["name"] == "RandomForestClassifier"
    assert lab.results()["scores"]["test"] > 0.85
