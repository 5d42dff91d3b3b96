import os
import re
import shutil
import socket
import subprocess
import sys

import pytest
from classroom import set_work
from hypothesis import settings
from playwright.sync_api import expect
from support import RUNTIME, require

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
expect.set_options(timeout=90_000)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    require(path, "Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=os.fspath(path), args=flags)


@pytest.fixture
def page(browser):
    context = browser.new_context()
    context.set_default_timeout(90_000)
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors


@pytest.fixture
def site(tmp_path):
    command = [sys.executable, "-m", "chainmark", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8") as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        server.terminate()


@pytest.fixture
def work():
    return set_work()


@pytest.fixture
def runtime():
    require(list(RUNTIME.glob("msgspec*.whl")), "Pyodide")
    return RUNTIME


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only a Firefox of its own making, so the usual one is driven by Mozilla's Marionette."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    require(path, "Firefox")
    from marionette_driver.marionette import Marionette

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    driver = Marionette(bin=path, port=port, headless=True, gecko_log=str(tmp_path / "gecko.log"), prefs=downloads)
    driver.start_session()
    driver.timeout.implicit = 90
    yield driver
    driver.quit(in_app=False, clean=True)
