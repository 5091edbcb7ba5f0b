"""Tests the Pixels view."""

import io

from PIL import Image
from playwright.sync_api import expect
from session import NARROW, image_of, make_project, shown

MANIFEST = """version = 1
[[sprites]]
name = "art"
files = "art/*"
legend = ".ab"
skins.warm = { a = 1, b = 2 }
skins.cold = { a = 3, b = 0 }
"""
FILE = "art/a.txt"
RED, GREEN = (255, 0, 0), (0, 255, 0)


def rows(text):
    """Spells a grid on one line: spaces separate its rows, and `|` its frames."""
    return text.replace(" | ", "\n\n").replace(" ", "\n") + "\n"


def write_project(folder, files):
    palette = "#000000\n#ff0000\n#00ff00\n#0000ff\n"
    for path, content in {
        "assets.toml": MANIFEST,
        "palettes/P.hex": palette,
        **files,
    }.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )


class Easel:
    """The view, open on a grid of this many columns."""

    def __init__(self, session, grid, columns, **files):
        write_project(session.folder, {FILE: grid, **files})
        self.session = session
        self.page = session.open(view="pixels")
        self.columns = columns
        self.canvas = self.page.get_by_role("application", name="Canvas")
        self.sheet = self.page.locator(".sheet")
        expect(self.page.locator(".position")).to_contain_text("0, 0")

    def place(self, x, y):
        box = self.sheet.bounding_box()
        cell = box["width"] / self.columns
        return box["x"] + (x + 0.5) * cell, box["y"] + (y + 0.5) * cell

    def drag(self, start, *rest, button="left"):
        """Presses on one cell, jumps through the others, and lets go."""
        self.page.mouse.move(*self.place(*start))
        self.page.mouse.down(button=button)
        for cell in rest:
            self.page.mouse.move(*self.place(*cell))
        self.page.mouse.up(button=button)

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def color_at(self, x, y):
        left, top = self.place(x, y)
        clip = {"x": left - 3, "y": top - 3, "width": 1, "height": 1}
        return image_of(self.page.screenshot(clip=clip)).getpixel((0, 0))[:3]

    def saved(self):
        self.session.save()
        return self.session.text(FILE)

    def hold_edits(self):
        """Keeps the answers to edits back until the returned function is called."""
        self.page.evaluate("""() => {
            const send = window.fetch;
            const gate = new Promise(resolve => { window.release = resolve; });
            window.fetch = async (address, options) => {
                const action = JSON.parse(await options.body.text()).ask?.action;
                const response = await send(address, options);
                if (action !== undefined) document.body.dataset[action] = "answered";
                if (action === "edit") await gate;
                return response;
            };
        }""")

        def release():
            self.wait_for_answer("edit")
            self.page.evaluate("window.release()")

        return release

    def wait_for_answer(self, action):
        """Waits until the server has answered such an action since `hold_edits`."""
        body = self.page.locator("body")
        expect(body).to_have_attribute(f"data-{action}", "answered")


def test_a_stroke_changes_only_its_characters_and_is_one_step(studio):
    before = "\ufeff// Keep me.\r\n  ..... // top\r\n  a....\r\n  ....."
    easel = Easel(studio, before, 5)
    easel.drag((0, 0), (4, 0), (4, 2))
    easel.drag((0, 1), button="right")
    easel.drag((0, 2), (2, 2))
    easel.press("Control+z")
    assert easel.saved() == "\ufeff// Keep me.\r\n  aaaaa // top\r\n  ....a\r\n  ....a"
    easel.press("Control+z Control+z")
    assert easel.saved() == before


def test_the_tools_draw_what_their_names_say(studio):
    easel = Easel(studio, rows("a.... ..... ..... ..... ....b"), 5)
    easel.click("Line")
    easel.drag((0, 4), (4, 4), (4, 0))
    easel.click("Pick an ink")
    easel.drag((4, 4))
    easel.click("Fill")
    easel.drag((3, 3))
    easel.click("Eraser")
    easel.click("Mirror strokes left and right")
    easel.drag((1, 4))
    easel.click("Flip top to bottom")
    assert easel.saved() == rows("a.b.b .abbb ..abb ...ab a...a")


def test_a_selection_moves_without_harming_what_it_passes(studio):
    easel = Easel(studio, rows("ab.b.. a..... ...... ......"), 6)
    easel.click("Select and move")
    easel.drag((0, 0), (1, 1))
    easel.drag((0, 0), (2, 0))
    easel.press("ArrowRight ArrowRight Shift+H")
    assert easel.saved() == rows("...bba .....a ...... ......")
    easel.press("Control+x")
    easel.page.mouse.move(*easel.place(0, 3))
    easel.press("Control+v")
    assert easel.saved() == rows("...b.. ...... ba.... .a....")
    easel.drag((0, 2), (-1, 2))
    easel.press("ArrowRight ArrowUp")
    assert easel.saved() == rows("...b.. ba.... .a.... ......")
    easel.press("Delete")
    assert easel.saved() == rows("...b.. ...... ...... ......")


def test_the_keyboard_alone_draws(studio):
    easel = Easel(studio, rows("...."), 4, **{"art/b.txt": rows(".... .... ....")})
    page = easel.page
    page.get_by_role("searchbox").fill("b.t")
    easel.press("Enter")
    studio.settle()
    for _ in range(20):
        if easel.canvas.evaluate("it => it === document.activeElement"):
            break
        easel.press("Tab")
    expect(page.locator(".cursor")).to_be_visible()
    page.keyboard.down("Space")
    easel.press("ArrowRight ArrowRight")
    page.keyboard.up("Space")
    easel.press("] l ArrowDown Space ArrowLeft ArrowLeft Space")
    expect(page.locator(".position")).to_have_text("0, 1 · slot 2")
    easel.press("Shift+ArrowRight ArrowDown Escape d Delete")
    studio.save()
    assert studio.text("art/b.txt") == rows("aaa. ..b. bb.. | aaa. ..b. b...")


def test_frames_are_added_reordered_and_played(studio):
    easel = Easel(studio, "// one\na.\n\n// two\n.b\n", 2)
    page = easel.page
    empty = easel.color_at(1, 0)
    easel.click("Onion skin")
    red, green, _ = easel.color_at(1, 0)
    assert green > red and (red, green) != empty[:2]

    easel.click("Add a frame")
    easel.drag((1, 0))
    easel.click("Move the frame later")
    easel.click("Duplicate the frame")
    frames = page.get_by_role("group", name="Frames").get_by_role("button")
    expect(frames).to_have_count(4)
    frames.nth(1).drag_to(frames.nth(0))
    easel.click("frame 2")
    easel.click("Remove the frame")
    assert easel.saved() == "// two\n.b\n\n// one\na.\n\n.a\n"

    easel.click("Play")
    for index in [0, 1]:
        page.wait_for_selector(f"[aria-label='frame {index}'][aria-current=true]")


def test_the_pictures_follow_a_stroke_a_skin_and_a_theme(studio):
    page = studio.open(view="pixels")
    page.get_by_title("art/pieces/knight.txt").click()
    studio.settle()
    pictures = [
        page.get_by_alt_text(f"{skin}, true size") for skin in ["white", "black"]
    ]
    pictures += page.get_by_role("button", name="Wood").locator("img").all()
    before = [shown(it) for it in pictures]
    assert [it.size for it in before] == [(60, 30)] * 4

    page.get_by_role("button", name="accent").click()
    page.locator(".sheet").click(position={"x": 5, "y": 5})
    studio.settle()
    for old, new in zip(before, map(shown, pictures), strict=True):
        points = [(x, y) for x in range(60) for y in range(30)]
        changed = {it for it in points if old.getpixel(it) != new.getpixel(it)}
        assert changed == {(x, y) for x in [1, 2, 31, 32] for y in [1, 2]}

    page.get_by_role("button", name="Wood").click()
    page.get_by_label("Skin", exact=True).select_option("black")
    expect(page.get_by_role("button", name="black_outline")).to_be_visible()
    studio.settle()
    assert shown(pictures[1]) == shown(pictures[3])


def test_a_glyph_and_a_map_are_edited(studio):
    make_project("tiles", studio.folder)
    font = '[[fonts]]\nname = "small"\nfile = "small.txt"\nglyphs = "il"\n'
    (studio.folder / "assets.toml").write_text(studio.text("assets.toml") + font)
    (studio.folder / "small.txt").write_text(rows("# . | # #"))
    level = studio.text("levels/meadow.txt")
    page = studio.open(view="pixels")
    for name in ["small", "glyph l", "Make the glyph wider"]:
        page.get_by_role("button", name=name, exact=True).click()
    page.locator(".sheet").click(position={"x": 70, "y": 70})
    for name in ["meadow", "layer front", "stone B"]:
        page.get_by_role("button", name=name, exact=True).click()
    page.locator(".sheet").click(position={"x": 2, "y": 2})
    studio.save()
    assert studio.text("small.txt") == rows("# . | #. ##")
    assert studio.text("levels/meadow.txt") == level.replace("on.\n.", "on.\nB")


def test_strokes_show_at_once_and_take_turns_with_undo(server):
    easel = Easel(server, rows("..... ....."), 5)
    release = easel.hold_edits()
    easel.drag((0, 0), (4, 0))
    easel.drag((0, 1), (4, 1))
    assert easel.color_at(2, 1) == RED
    easel.press("Control+z")
    # This is drawn over pixels that the undo has yet to take away.
    easel.drag((1, 1), (2, 1))
    easel.press("Shift+H")
    release()
    assert easel.saved() == rows("aaaaa ..aa.")


def test_a_file_that_is_saved_elsewhere_shows_and_can_break(server):
    easel = Easel(server, rows("a. .."), 2, **{"art/b.txt": rows("bb")})
    page = easel.page
    (server.folder / FILE).write_text(rows("b. .."))
    expect(page.locator(".position")).to_have_text("0, 0 · slot 2")
    assert easel.color_at(0, 0) == GREEN

    (server.folder / FILE).write_text(rows("b. . .."))
    expect(page.locator(".problem")).to_contain_text("ragged row")
    easel.click("b")
    expect(page.locator(".problem")).to_be_hidden()
    expect(page.locator(".position")).to_have_text("0, 0 · slot 2")
    easel.click("a")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(
        rows("b. . ..")
    )


def test_a_waiting_stroke_does_no_harm_to_a_file_that_has_changed_shape(server):
    easel = Easel(server, rows("a.."), 3)
    release = easel.hold_edits()
    easel.drag((0, 0))
    easel.wait_for_answer("edit")
    easel.drag((2, 0))
    (server.folder / FILE).write_text(rows("bb bb"))
    easel.wait_for_answer("check")
    release()
    expect(easel.page.get_by_text("changed meanwhile")).to_be_visible()
    expect(easel.page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    assert server.text(FILE) == rows("bb bb")


def test_a_finding_leads_to_its_frame_and_pixel(studio):
    odd = "aa\n\n// Wider.\n  bab\n"
    write_project(studio.folder, {FILE: rows("a"), "art/b.txt": odd})
    page = studio.open(view="sizes")
    page.get_by_role("button", name="frame 1 is 3 x 1").click()
    expect(page.locator(".grid-files [aria-current=true]")).to_have_text("b")
    expect(page.locator(".frame[aria-current=true]")).to_have_text("1")
    expect(page.locator(".position")).to_have_text("0, 0 · slot 2")
    expect(page.get_by_role("application")).to_be_focused()


def test_a_large_grid_among_many_is_zoomed_and_scrolled(server):
    many = {f"art/s{number:03}.txt": rows("ab ba") for number in range(999)}
    easel = Easel(server, ("." * 200 + "\n") * 200, 200, **many)
    page = easel.page
    page.get_by_role("searchbox").fill("s99")
    expect(
        page.get_by_role("navigation", name="Grids").get_by_role("button")
    ).to_have_count(9)
    thumbnail = page.get_by_role("button", name="s998").locator("img[src]")
    assert shown(thumbnail).getpixel((1, 0))[:3] == GREEN
    for _ in range(5):
        easel.click("Zoom in")
    page.mouse.move(700, 400)
    easel.canvas.evaluate("it => it.scrollTo(1e6, 1e6)")
    easel.drag((199, 199))
    assert easel.color_at(199, 199) == RED
    assert easel.saved().endswith("..a\n")


def test_a_finger_draws_and_two_zoom_on_a_narrow_page(studio):
    studio.page.set_viewport_size(NARROW)
    easel = Easel(studio, rows("..... ..... ....."), 5)
    page = easel.page
    screen = studio.context.new_cdp_session(page)

    def touch(*moves):
        for step, places in enumerate([*moves, []]):
            kind = "touchStart" if step == 0 else "touchMove" if places else "touchEnd"
            points = [{"x": x, "y": y} for x, y in places]
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )

    at = easel.place
    touch([at(0, 0)], [at(2, 2)])
    touch([at(0, 2), at(4, 2)], [at(1, 2), at(3, 2)])
    expect(page.get_by_role("button", name="Zoom to fit")).to_have_text("24×")
    assert page.locator("main").evaluate("it => it.scrollWidth <= it.clientWidth")
    assert easel.saved() == rows("a.... .a... ..a..")


def test_a_project_of_images_says_what_a_grid_is(studio):
    png = io.BytesIO()
    Image.new("RGB", (2, 2), RED).save(png, "PNG")
    write_project(studio.folder, {"art/a.png": png.getvalue()})
    page = studio.open(view="pixels")
    expect(page.get_by_role("heading", name="No character grids here")).to_be_visible()
    page.get_by_role("button", name="Open the manifest").click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(MANIFEST)


def test_pixels_are_pasted_into_another_group_by_their_characters(server):
    other = (
        '[[sprites]]\nname = "more"\nfiles = "m.txt"\nlegend = "_b"\nskins.one.b = 1\n'
    )
    files = {"assets.toml": MANIFEST + other, "m.txt": rows("___")}
    easel = Easel(server, rows("ab | .b"), 2, **files)
    for frame in ["frame 0", "frame 1"]:
        for name in ["a", frame, "Copy", "m", "Paste"]:
            easel.click(name)
    expect(easel.page.get_by_text("this grid's legend has no “a”")).to_be_visible()
    server.save()
    assert server.text("m.txt") == rows("_b_")


def test_an_undo_turns_to_the_frame_that_it_changes(server):
    easel = Easel(server, rows(". | ."), 1)
    easel.drag((0, 0))
    easel.click("frame 1")
    easel.press("Control+z")
    expect(easel.page.locator(".frame[aria-current=true]")).to_have_text("0")
