"""Starts the server and Chromium for the tests of the page.

`.ci/run chess` runs these tests. They take the programs from `$SERVER`, `$SIM` and `$NGINX`.
"""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from server import Server
from tab import PATIENCE_MS, Tab

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium")
    assert program is not None, "install chromium, or run `.ci/run chess`"
    flags = [
        "--disable-background-networking",
        "--disable-component-update",
        # Give this machine a name that Chromium does not count as secure, as on a local network.
        "--host-resolver-rules=MAP chess.test 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "server") as running:
        yield running


@pytest.fixture
def visit(chromium):
    """Opens an address in a browser of its own. The test fails if any page reports an error."""
    contexts, errors = [], []

    def open_browser(url, **options):
        context = chromium.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note_error)
        contexts.append(context)
        return Tab(context, url)

    def note_error(message):
        # Chromium logs each try to reach a server that a test has killed.
        if message.type == "error" and "WebSocket connection" not in message.text:
            errors.append(message.text)

    yield open_browser
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def game(server, visit):
    """Starts a game between two browsers, and returns White's tab and Black's."""

    def begin(clock="None", **options):
        white = visit(server.url, **options).create("Ann", clock)
        black = visit(white.link(), **options).join("Bob")
        white.start()
        black.says("White to move")
        return white, black

    return begin
