"""The `page` fixture: the system's Chromium, headless. Import it into a test module to use it."""

import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

REQUIRED = "TICKLINE_REQUIRE_BROWSER"
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
PATIENCE_MS = 60_000  # a busy machine is no failure
_BROWSER = pytest.StashKey()


@pytest.fixture
def page(request):
    """Fails the test on a console error, a page error, or a request beyond the page's own file or server."""
    problems = []
    with _browser(request.node.getparent(pytest.Module)).new_context() as context:
        tab = context.new_page()
        tab.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        tab.on("console", lambda message: message.type == "error" and problems.append(message.text))
        tab.on("pageerror", lambda error: problems.append(str(error)))
        tab.on("request", lambda sent: _is_own(sent) or problems.append(f"a request for {sent.url}"))
        yield tab
    assert problems == []


def _browser(module):
    """One to a module: Playwright keeps an event loop running, which other tests must not meet."""
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get(REQUIRED) else pytest.skip
        give_up("this test needs chromium on the PATH")
    if _BROWSER not in module.stash:
        running = ExitStack()
        module.addfinalizer(running.close)
        playwright = running.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        module.stash[_BROWSER] = running.enter_context(browser)
        running.callback(module.stash.__delitem__, _BROWSER)
    return module.stash[_BROWSER]


def _is_own(request):
    url = urlsplit(request.url)
    if url.scheme in ("data", "blob"):
        return True
    if request.is_navigation_request() and request.frame.parent_frame is None:
        return url.scheme == "file" or url.hostname in ("127.0.0.1", "localhost")
    return url.scheme == "http" and url.netloc == urlsplit(request.frame.url).netloc
