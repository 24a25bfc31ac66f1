"""Find a Chromium for the tests and benchmarks, or get one."""

import os
import shutil
from contextlib import suppress

from web.build.commands import BuildError, python_module, run
from web.build.paths import in_venv

_NAMES = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    # Chrome's installers for macOS and Windows do not put it on PATH.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def find() -> str | None:
    """The browser that PYML_CHROMIUM names, or one on PATH, or Playwright's own."""
    if chosen := os.environ.get("PYML_CHROMIUM"):
        if not (path := shutil.which(chosen)):
            raise BuildError(f"PYML_CHROMIUM is {chosen}, which is not a program. Fix or unset it.")
        return path
    if installed := next(filter(None, map(shutil.which, _NAMES)), None):
        return installed
    return shutil.which(run(in_venv("python"), "-c", _ASK_PLAYWRIGHT, capture=True).strip())


def find_or_install() -> str:
    if path := find():
        return path
    print("Installing Chromium...", flush=True)
    has_apt = shutil.which("apt-get") is not None
    as_root = has_apt and hasattr(os, "geteuid") and os.geteuid() == 0
    try:
        python_module("playwright", "install", "chromium", "--no-shell")
        if as_root:
            python_module("playwright", "install-deps", "chromium")
    except BuildError:
        if as_root:
            _install_from_debian()
    if path := find():
        return path
    command = "sudo apt-get install chromium"
    if not has_apt:
        command = f"{in_venv('python')} -m playwright install chromium"
    raise BuildError(f"No Chromium or Chrome was found, and none could be fetched. Run: {command}")


def _install_from_debian() -> None:
    with suppress(BuildError):  # The caller looks again, and says what to run.
        run("apt-get", "update", "-qq")
        install = ("apt-get", "install", "-qq", "--no-install-recommends", "chromium")
        run(*install, env={"DEBIAN_FRONTEND": "noninteractive"})
