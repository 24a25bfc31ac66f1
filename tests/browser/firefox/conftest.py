"""A stock Firefox, driven by Marionette. Playwright drives only its own build."""

import shutil
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette

from tests.browser.firefox.window import Window

_NAMES = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
PREFERENCES = {
    # Having no DNS keeps Firefox's own services off the network.
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@pytest.fixture(scope="session")
def marionette(tmp_path_factory):
    if not (found := next(filter(None, map(shutil.which, _NAMES)), None)):
        pytest.skip("Firefox is not on PATH. On Debian, run: sudo apt-get install firefox-esr")
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        app="fxdesktop",
        bin=str(Path(found).resolve()),
        port=0,
        headless=True,
        prefs=PREFERENCES,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
    )
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture
def firefox(marionette, page_faults):
    window = Window(marionette)
    yield window
    page_faults += window.take_errors()
