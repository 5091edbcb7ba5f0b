"""Times the studio in Chromium, from the user's input to the last picture that it changes.

Takes the path of a `gridsprite` program. `.ci/run bench` runs it with the release build.
"""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

REPOSITORY = Path(__file__).parents[2]
ROUNDS = 41
# No colour of the default theme reaches more themes than this role's.
ROLE, THEMES_REACHED = "white_body", 5

# Types a colour, and waits until the large picture has changed and every picture is decoded.
CHANGE_COLOR = """async color => {
    const large = document.querySelector(".large img");
    const changed = new Promise(done => new MutationObserver(done).observe(large, {
        attributeFilter: ["src"] }));
    const field = document.querySelector("[aria-label=Colour]");
    const start = performance.now();
    field.value = color;
    field.dispatchEvent(new Event("change", { bubbles: true }));
    await changed;
    await Promise.all([...document.querySelectorAll("img.picture[src]")].map(it => it.decode()));
    return performance.now() - start;
}"""

# Selects a role, and waits until the plane has been painted for it.
SELECT_ROLE = """async row => {
    const canvas = document.querySelector(".plane .hatch");
    const painted = new Promise(done => new MutationObserver(done).observe(canvas, {
        attributes: true }));
    const start = performance.now();
    row.click();
    await painted;
    return performance.now() - start;
}"""

# Moves the pointer on every frame for two seconds, and counts the pictures that follow.
COUNT_PICTURES = """async () => {
    let pictures = 0;
    new MutationObserver(() => pictures++).observe(document.querySelector(".large img"), {
        attributeFilter: ["src"] });
    const plane = document.querySelector(".plane");
    const { left, top, height } = plane.getBoundingClientRect();
    const start = performance.now();
    for (let frame = 0; performance.now() - start < 2000; frame++) {
        const at = { clientX: left + 10, clientY: top + height * (frame % 40 + 5) / 50 };
        plane.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
        await new Promise(requestAnimationFrame);
    }
    return pictures / (performance.now() - start) * 1000;
}"""


def report(what: str, figure: float, unit: str, most: float | None = None) -> None:
    verdict = "met" if most is None or figure <= most else "MISSED"
    goal = "" if most is None else f"at most {most} {unit}  {verdict}"
    print(f"  {what:<44}{figure:>8.1f} {unit:<4}{goal}", flush=True)


def copy_chess(folder: Path) -> None:
    for part in ["art", "palettes"]:
        shutil.copytree(REPOSITORY / part, folder / part)
    shutil.copy(REPOSITORY / "assets.toml", folder)


def add_sprites(folder: Path, count: int) -> None:
    """Adds a group of random grids of 32 x 32."""
    rng = random.Random(1)
    (folder / "art/many").mkdir()
    for number in range(count):
        rows = ("".join(rng.choices(".123456789abcdef", k=32)) for _ in range(32))
        (folder / f"art/many/sprite{number}.txt").write_text("\n".join(rows))
    with (folder / "assets.toml").open("a") as manifest:
        manifest.write('\n[[sprites]]\nname = "many"\nfiles = ["art/many/*.txt"]\n')


@contextmanager
def open_studio(browser: Browser, folder: Path) -> Iterator[Page]:
    command = [str(Path(sys.argv[1]).resolve()), "studio", "--no-open"]
    with subprocess.Popen(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            assert server.stdout is not None
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(server.stdout.readline())
            settle(page)
            yield page
            page.close()
        finally:
            server.kill()


def settle(page: Page) -> None:
    page.wait_for_selector("main[data-busy=false]")


def select_role(page: Page) -> None:
    name = page.locator(".name").get_by_text(ROLE, exact=True)
    page.get_by_role("region", name="Roles").locator(name).click()
    settle(page)


def thumbnails(page: Page) -> list[str | None]:
    return [it.get_attribute("src") for it in page.locator(".thumbnail img").all()]


def measure(page: Page, color_goal: float | None, shading_goal: float | None) -> None:
    select_role(page)
    before = thumbnails(page)
    changes: list[float] = []
    for number in range(ROUNDS):
        changes.append(page.evaluate(CHANGE_COLOR, ["#F7FBF7", "#FFFFFF"][number % 2]))
        settle(page)
    changed = sum(old != new for old, new in zip(before, thumbnails(page), strict=True))
    assert changed == THEMES_REACHED, f"the edit changed {changed} themes"
    report(
        "a colour to every picture, median",
        statistics.median(changes),
        "ms",
        color_goal,
    )

    shadings: list[float] = []
    rows = page.get_by_role("region", name="Roles").get_by_role("button").all()
    for row in reversed(rows):
        shadings.append(row.evaluate(SELECT_ROLE))
        settle(page)
    report(
        "the picker's shading, median of the roles", statistics.median(shadings), "ms"
    )
    report("the picker's shading, slowest role", max(shadings), "ms", shading_goal)

    select_role(page)
    page.locator(".plane").hover(position={"x": 10, "y": 30})
    page.mouse.down()
    report("pictures during a drag", page.evaluate(COUNT_PICTURES), "/s")
    page.mouse.up()


def main() -> None:
    flags = ["--disable-background-networking", "--disable-component-update"]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=flags
        )
        folder = Path(scratch)
        copy_chess(folder)
        print("the studio, on this repository")
        with open_studio(browser, folder) as page:
            measure(page, 50, 100)
        add_sprites(folder, 1000)
        print("the studio, with 1,000 more sprites of 32 x 32")
        with open_studio(browser, folder) as page:
            measure(page, None, None)


if __name__ == "__main__":
    main()
