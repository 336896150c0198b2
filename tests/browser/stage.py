"""Practice tables outside pytest, for the screenshots and the browser's benchmarks."""

import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET, find_chromium
from tests.browser.harness import Bridge, Table
from tests.browser.proxy import Proxy


@contextmanager
def browser_and_demo():
    with ExitStack() as stack:
        demo = Bridge(["demo", "--no-browser"], Path(stack.enter_context(tempfile.TemporaryDirectory())))
        demo.start()
        stack.callback(demo.stop)
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
        yield stack.enter_context(closing(browser)), demo


@contextmanager
def practice_table(world="stage", delay=None, **scenario):
    """With `delay`, a proxy before the bridge holds each request for that many seconds."""
    with browser_and_demo() as (browser, demo), ExitStack() as stack:
        if delay is not None:
            scenario["address"] = stack.enter_context(Proxy(demo, delay)).address
        table = Table(browser, demo)
        table.world = world
        yield table.open(**scenario)
        table.check_errors()
