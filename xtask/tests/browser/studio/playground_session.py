"""Serves the playground's site as a static host would, and opens projects in it."""

import os
import re
import shutil
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect
from session import REPOSITORY, Session, make_project

# As on GitHub Pages, the site is not at the top of its host.
SUB_PATH = "/someone/gridsprite/"


def site():
    assert "PLAYGROUND" in os.environ, "run `cargo xtask playground -o $PLAYGROUND`"
    return Path(os.environ["PLAYGROUND"]).resolve()


def from_source(name):
    """Finds a deployment's script or style in the working copy, which saves a build."""
    name = re.sub(r"^site-\w+/", "", name)
    folders = ["playground/page", "playground", "studio/page"]
    paths = [REPOSITORY / "xtask" / folder / name for folder in folders]
    is_code = name.endswith((".js", ".css"))
    return next((it for it in paths if is_code and it.is_file()), None)


class StaticHost(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = urlsplit(path).path.removeprefix(SUB_PATH) or "index.html"
        # A path outside the site keeps its slash, and is looked for in vain.
        found = self.server.site / name.replace("/", "outside/", name.startswith("/"))
        if "PAGE_FROM_SOURCE" in os.environ:
            found = from_source(name) or found
        self.server.served.append(found)
        return str(found)

    def log_message(self, *_):
        pass


class PlaygroundSession(Session):
    UNSAVED = "edited file"

    def __init__(self, browser, scratch):
        super().__init__(browser, scratch)
        self.host = ThreadingHTTPServer(("127.0.0.1", 0), StaticHost)
        self.host.site = site()
        # Every file that has been asked for, in order.
        self.host.served = []
        threading.Thread(target=self.host.serve_forever, args=[0.01]).start()
        self.address = f"http://127.0.0.1:{self.host.server_port}{SUB_PATH}"

    def open(self, project="chess", view="themes"):
        """Opens `folder` as a zip if it exists, so that a test can prepare it first."""
        is_prepared = self.folder.exists()
        if not is_prepared:
            make_project(project, self.folder)
        self.page.goto(f"{self.address}?project={project}#{view}")
        self.settle()
        if is_prepared:
            self.open_zip(shutil.make_archive(self.folder, "zip", self.folder))
            expect(self.page.get_by_role("dialog")).to_have_count(0)
            self.settle()
        return self.page

    def projects(self):
        """Opens the list of projects."""
        self.page.get_by_role("button", name="Project:").click()
        return self.page.get_by_role("dialog", name="Projects")

    def open_zip(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.projects().get_by_role("button", name="Open a zip").click()
        chooser.value.set_files(path)

    def downloads(self):
        """Opens the list of downloads."""
        self.settle()
        self.page.locator("header.top").get_by_role("button", name="Export").click()
        return self.page.get_by_role("dialog", name="Export")

    def save(self):
        with self.page.expect_download() as download:
            self.downloads().get_by_role("button", name="Download the zip").click()
        unpacked = self.scratch / "unpacked"
        with zipfile.ZipFile(download.value.path()) as archive:
            archive.extractall(unpacked)
        [project] = unpacked.iterdir()
        shutil.rmtree(self.folder, ignore_errors=True)
        project.rename(self.folder)

    def stop(self):
        self.host.shutdown()
        self.host.server_close()
