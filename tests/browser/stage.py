"""Practice tables outside pytest, for the screenshots and the ruler's benchmark."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET, find_chromium
from tests.browser.harness import Bridge, Table


@contextmanager
def practice_table(world="stage", **scenario):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        demo = Bridge(["demo", "--no-browser"], Path(folder))
        demo.start()
        try:
            path = find_chromium(playwright)
            with closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as browser:
                table = Table(browser, demo)
                table.world = world
                yield table.open(**scenario)
                table.check_errors()
        finally:
            demo.stop()
