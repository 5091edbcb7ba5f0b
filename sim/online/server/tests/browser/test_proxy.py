"""Plays through nginx, set up as docs/chess/server.md says, over TLS and under a path."""

import grp
import os
import pwd
import re
import socket
import subprocess
import time
from pathlib import Path

import pytest
from server import Server
from tab import PATIENCE_MS, play

MANUAL = Path(__file__).parents[5] / "docs/chess/server.md"
TEMPORARY_FOLDERS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


def configuration(folder, port, first, second):
    """Returns the manual's configuration with its path, for these ports of the loopback address."""
    site, under_path = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    for documented, actual in [
        ("location / {", under_path),
        ("listen 443", f"listen 127.0.0.1:{port}"),
        (":8771;", f":{first.port};"),
        (":8772;", f":{second.port};"),
        ("/etc/ssl/chess", str(folder)),
    ]:
        assert documented in site
        site = site.replace(documented, actual)
    paths = "".join(f"{name}_temp_path {folder};" for name in TEMPORARY_FOLDERS)
    user = f"{pwd.getpwuid(os.getuid()).pw_name} {grp.getgrgid(os.getgid()).gr_name}"
    process = f"daemon off; master_process off; user {user}; pid {folder}/pid;"
    return f"{process} events {{}} http {{ access_log off; {paths} {site} }}"


def wait_for_port(port):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert time.monotonic() < deadline, "nginx has not started"
        time.sleep(0.02)


@pytest.fixture
def proxy(tmp_path):
    """Starts two servers behind nginx, and returns the page's address."""
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=chess.test"
    files = "-keyout key.pem -out fullchain.pem"
    subprocess.run(f"openssl {certificate} {files}".split(), cwd=tmp_path, check=True)
    with (
        Server(tmp_path / "first", "--behind-proxy", "--codes", "A-M") as first,
        Server(tmp_path / "second", "--behind-proxy", "--codes", "N-Z") as second,
    ):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        file = tmp_path / "nginx.conf"
        file.write_text(configuration(tmp_path, port, first, second))
        nginx = subprocess.Popen([os.environ["NGINX"], "-e", "stderr", "-c", file])
        try:
            wait_for_port(port)
            yield f"https://chess.test:{port}/chess/"
        finally:
            nginx.kill()
            nginx.wait()


def test_a_game_is_played_and_resumed_through_nginx(proxy, visit):
    white = visit(proxy, ignore_https_errors=True).create("Ann")
    assert white.link() == f"{proxy}?room={white.code()}"
    black = visit(white.link(), ignore_https_errors=True).join("Bob")
    white.start()
    play(white, black, "e2e4")
    black.page.reload()
    play(white, black, "e7e5")
    white.lists("e4 e5")
