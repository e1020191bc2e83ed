import os
import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None and not os.environ.get("CI"):
        pytest.skip("chromium is not on PATH")
    assert chromium, "CI must install chromium"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium)
        yield launched
        launched.close()


@pytest.fixture
def open_report(browser):
    """Opens a file offline. The test fails if the page asks for anything else, or writes to the console."""
    context = browser.new_context(offline=True)
    page, opened, requested, complaints = context.new_page(), [], [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))

    def open_report(path):
        opened.append(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert (requested, complaints) == (opened, [])
