"""Biome's rule against cycles also counts `import()`, by which the page rightly loads its parts."""

from graphlib import CycleError, TopologicalSorter

import pytest

from web.build.commands import esbuild
from web.build.paths import WEB


def loading_order(entry, folder):
    modules = esbuild(entry, outdir=folder, splitting=True)["inputs"]
    needs = {
        name: [each["path"] for each in module["imports"] if each["kind"] == "import-statement"]
        for name, module in modules.items()
        if "node_modules" not in name
    }
    return list(TopologicalSorter(needs).static_order())


def test_the_pages_static_imports_have_no_cycle(tmp_path):
    order = loading_order(WEB / "src/main.js", tmp_path)
    assert order.index("web/src/state.js") < order.index("web/src/main.js")


def test_a_cycle_is_found(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.js").write_text(f'import "./{other}.js";')
    with pytest.raises(CycleError):
        loading_order(tmp_path / "a.js", tmp_path / "out")
