"""One Chromium and one `foulee demo` for the whole run; a fresh page and a fresh world for each table."""

import json
import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.console import sit_down
from tests.browser.harness import TIMEOUT, Bridge, Table

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_chromium(playwright):
    # The headless shell draws no browser window, which makes it the quickest.
    on_path = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("FOULEE_CHROMIUM") or next(
        filter(None, on_path), playwright.chromium.executable_path
    )


# Playwright keeps an event loop running, which must end before other folders' asyncio tests start.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=TIMEOUT * 1000)
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error as error:
            advice = "Install it, run `playwright install chromium`, or set FOULEE_CHROMIUM."
            pytest.fail(
                f"Browser tests need Chromium, and {path} did not start. {advice}\n{error}", pytrace=False
            )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The shared bridge, which also serves the page and the module."""
    bridge = Bridge(["demo", "--no-browser"], tmp_path_factory.mktemp("demo"))
    bridge.start()
    bridge.secret = json.loads(bridge.fetch("/practice/pairing.json").body)["secret"]
    yield bridge
    bridge.stop()


@pytest.fixture
def private_bridge(tmp_path):
    """A running `foulee serve` that the test may stop, kill and start again."""
    bridge = Bridge(["serve", "--data", tmp_path / "data"], tmp_path)
    bridge.start()
    yield bridge
    bridge.kill()


@pytest.fixture
def open_table(browser, demo):
    """Opens practice tables (see `Table.open`). An uncaught error in any of them fails the test."""
    tables = []

    def open_one(**scenario):
        table = Table(browser, demo)
        tables.append(table)
        return table.open(**scenario)

    yield open_one
    for table in tables:
        table.context.close()
    for table in tables:
        table.check_errors()


@pytest.fixture
def gm(browser, tmp_path):
    """A GM at the bridge's own page, with a script in Foundry's place."""
    with sit_down(browser, tmp_path) as sitting:
        yield sitting
