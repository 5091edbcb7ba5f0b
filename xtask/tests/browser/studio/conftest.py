"""Starts Chromium, and opens the studio in it on either back end.

`.ci/run studio` runs these tests. They take the `gridsprite` program from `$GRIDSPRITE`, and the
playground's site from `$PLAYGROUND`. `-k "not playground"` leaves the second out.
"""

import shutil

import pytest
from playground_session import PlaygroundSession
from playwright.sync_api import sync_playwright
from session import ServerSession


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium is not None, "chromium is not on the path"
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def server(browser, tmp_path):
    """A session with `gridsprite studio`."""
    with ServerSession(browser, tmp_path) as session:
        yield session


@pytest.fixture
def playground(browser, tmp_path):
    """A session with the playground."""
    with PlaygroundSession(browser, tmp_path) as session:
        yield session


@pytest.fixture(params=["server", "playground"])
def studio(request):
    """A session with each back end in turn."""
    return request.getfixturevalue(request.param)
