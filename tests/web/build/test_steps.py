import json
import re
import sys

import pytest

from pyml import serving
from web.build import checks, chromium, installs, licences, runtime, site
from web.build.commands import BuildError, run
from web.build.paths import PACKAGE, WEB


def test_built_page_has_its_assets_and_no_unbuilt_message():
    template = "<head><!-- assets --></head><!-- unbuilt -->Run\nthis<!-- /unbuilt --><main>"
    assert site.fill_template(template, ["<link>"]) == "<head><link></head><main>"
    with pytest.raises(BuildError, match="has no <!-- assets -->"):
        site.fill_template("<head></head>", [])


def test_imports_inside_functions_count_as_needed(tmp_path):
    source = "import numpy\nfrom .csv import a\nfrom os.path import b\ndef f():\n  import heapq"
    (tmp_path / "module.py").write_text(source)
    assert runtime.stdlib_imports(tmp_path) == ["heapq", "os.path"]


def test_pyml_uses_no_part_of_numpy_that_only_the_extras_hold():
    put_off = re.compile(r"\b(np|numpy)\.(fft|polynomial|testing|ctypeslib|matlib)\b")
    assert [path for path in PACKAGE.rglob("*.py") if put_off.search(path.read_text("utf-8"))] == []


def test_syntax_error_in_pyml_is_located(tmp_path):
    (tmp_path / "module.py").write_text("a = 1\ndef")
    with pytest.raises(BuildError, match=r"module\.py, line 2"):
        runtime.stdlib_imports(tmp_path)


def test_every_stage_runs_before_the_failures_are_reported():
    ran = []
    stages = {
        "first": lambda: run(sys.executable, "-c", "raise SystemExit(3)"),
        "second": lambda: ran.append("second"),
        "third": lambda: run("no-such-program"),
    }
    with pytest.raises(BuildError, match="failed: first, third"):
        checks.run_stages(stages)
    assert ran == ["second"]


def test_busy_default_port_gives_way_but_a_chosen_one_is_an_error(tmp_path, monkeypatch):
    with serving.Server(tmp_path, 0) as busy:
        monkeypatch.setattr(serving, "DEFAULT_PORT", busy.server_port)
        with serving.listen(tmp_path, None) as other:
            assert other.server_port != busy.server_port
            assert other.server_address[0] == "127.0.0.1"
        with pytest.raises(SystemExit, match=f"Port {busy.server_port} cannot be used"):
            serving.listen(tmp_path, busy.server_port)


def test_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BuildError, match="needs Node 20 or newer, but it is not on PATH"):
        installs.for_building()


def test_old_node_is_named(monkeypatch):
    monkeypatch.setattr(installs, "run", lambda *command, **options: "v18.19.0\n")
    with pytest.raises(BuildError, match=r"needs Node 20 or newer, but this is v18\.19\.0"):
        installs.for_building()


def test_mistyped_browser_is_not_silently_replaced(monkeypatch):
    monkeypatch.setenv("PYML_CHROMIUM", "no-such-browser")
    with pytest.raises(BuildError, match="PYML_CHROMIUM is no-such-browser"):
        chromium.find()


@pytest.mark.parametrize("user", [0, 1000])
def test_failed_browser_download_falls_back_to_apt_only_as_root(monkeypatch, user):
    commands = []

    def refuse(*command):
        raise BuildError("No network.")

    monkeypatch.setattr(chromium, "python_module", refuse)
    monkeypatch.setattr(chromium, "run", lambda *command, **options: commands.append(command))
    monkeypatch.setattr(chromium, "find", lambda: "chromium" if commands else None)
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
    if user == 0:
        assert chromium.find_or_install() == "chromium"
        assert {"apt-get", "install", "chromium"} <= set(commands[-1])
    else:
        with pytest.raises(BuildError, match="Run: sudo apt-get install chromium"):
            chromium.find_or_install()
        assert not commands


def test_licences_are_the_full_texts_of_what_is_bundled():
    text = licences.collect(
        ["web/node_modules/pyodide/pyodide.mjs", "web/node_modules/@lit/reactive-element/a.js"]
    )
    for title in ("CPython 3.", "numpy 2.", "micropip 0.", "pyodide 3", "@lit/reactive-element "):
        assert f"=\n{title}" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in text
    assert "Mozilla Public License Version 2.0" in text
    assert "NumPy Developers" in text
    assert "=\nesbuild" not in text


def test_lock_file_pins_by_hash_and_names_no_registry():
    packages = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert all("integrity" in entry and "resolved" not in entry for entry in packages.values())
