"""Opens a project in the studio, and does what a user does: drops files, saves, and looks."""

import base64
import io
import os
import shutil
import subprocess
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

REPOSITORY = Path(__file__).parents[4]
TEMPLATES = sorted(
    it.parent.name for it in REPOSITORY.glob("xtask/templates/init/*/assets.toml")
)
WIDE = {"width": 1440, "height": 900}
NARROW = {"width": 390, "height": 844}

expect.set_options(timeout=30_000)


def program():
    return Path(os.environ["GRIDSPRITE"]).resolve()


def run(folder, *arguments, check=True):
    """Runs the command line."""
    done = subprocess.run(
        [program(), *arguments], cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0 or not check, done.stderr
    return done


def make_project(name, folder):
    """Makes a template's project, or for "chess" a copy of this repository's."""
    if name != "chess":
        run(folder.parent, "init", "--template", name, folder.name)
        return
    for part in ["art", "palettes"]:
        shutil.copytree(REPOSITORY / part, folder / part)
    shutil.copy(REPOSITORY / "assets.toml", folder)


def files_in(folder):
    paths = [it for it in folder.rglob("*") if it.is_file() and ".git" not in it.parts]
    return {it.relative_to(folder).as_posix(): it.read_bytes() for it in paths}


def image_of(png):
    return Image.open(io.BytesIO(png)).convert("RGBA")


def shown(locator):
    """Returns the picture that an `img` has, at its own size."""
    return image_of(base64.b64decode(locator.get_attribute("src").split(",")[1]))


class Session:
    """A browser with the page in it. Any error in the page, or request elsewhere, fails the test."""

    def __init__(self, browser, scratch):
        self.scratch = scratch
        # The project as the command line has it. After `save`, it has the page's files.
        self.folder = scratch / "project"
        self.address = None
        self.faults = []
        self.context = browser.new_context(
            viewport=WIDE, permissions=["clipboard-read", "clipboard-write"]
        )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._on_console)
        self.context.on("request", self._on_request)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        self.stop()
        assert self.faults == []

    def _on_console(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _on_request(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.faults.append(request.url)

    def open(self, project="chess", view="themes"):
        """Opens "chess" or a template, and returns the page."""
        raise NotImplementedError

    def save(self):
        """Saves as a user would, and leaves the result in `folder`."""
        raise NotImplementedError

    def stop(self):
        raise NotImplementedError

    def go(self, view):
        link = self.page.get_by_role("link", name=view, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def settle(self):
        """Waits until every edit has been made, and all that shows it has been brought up to date."""
        # Some input starts its work only with the next frame.
        self.page.evaluate("new Promise(requestAnimationFrame)")
        expect(self.page.locator("main")).to_have_attribute("data-busy", "false")

    def drop(self, *paths):
        files = [(it.name, base64.b64encode(it.read_bytes()).decode()) for it in paths]
        script = """files => {
            const dataTransfer = new DataTransfer();
            for (const [name, data] of files) {
                const bytes = Uint8Array.from(atob(data), it => it.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name));
            }
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        self.page.evaluate(script, files)

    def run(self, *arguments, check=True):
        return run(self.folder, *arguments, check=check)

    def text(self, path):
        return (self.folder / path).read_bytes().decode()


class ServerSession(Session):
    UNSAVED = "unsaved file"
    process = None

    def open(self, project="chess", view="themes"):
        """Serves `folder` as it is if it exists, so that a test can prepare it first."""
        if not self.folder.exists():
            make_project(project, self.folder)
        self.process = subprocess.Popen(
            [program(), "studio", "--no-open"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        if "PAGE_FROM_SOURCE" in os.environ:
            self.context.route(lambda url: "." in url.split("/")[-1], self._from_source)
        self.page.goto(f"{self.address}#{view}")
        self.settle()
        return self.page

    def _from_source(self, route):
        """Serves the page's scripts and styles from the working copy, which saves a build."""
        name = route.request.url.removeprefix(self.address)
        route.fulfill(path=REPOSITORY / "xtask/studio/page" / name)

    def save(self):
        self.settle()
        button = self.page.get_by_role("button", name="Save", exact=True)
        button.click()
        expect(button).to_be_disabled()

    def stop(self):
        if self.process is not None:
            self.process.kill()
            _, printed = self.process.communicate()
            self.process = None
            assert "panicked" not in printed, printed
