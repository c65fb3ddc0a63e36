"""A real browser. A test fails if its page logs an error or asks another host for anything."""

import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("chromium-browser")
        try:
            launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        except Error:
            if program:
                raise
            pytest.skip("there is no Chromium: install it, or run `playwright install chromium`")
        yield launched
        launched.close()


@pytest.fixture
def tab(browser):
    faults = []

    def keep_home(route):
        if route.request.url.startswith(("file:", "http://127.0.0.1:")):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    page = browser.new_page()
    page.faults = faults
    page.route("**/*", keep_home)
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    page.close()
    assert faults == []
