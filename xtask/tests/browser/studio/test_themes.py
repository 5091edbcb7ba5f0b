"""Tests the Themes view."""

import re
import subprocess

from playwright.sync_api import expect
from session import NARROW, image_of, make_project, shown

SLATE = "palettes/slate.toml"
PALETTE = "101020 402850 805070 c08070 f0c090 fff8e0 305890 50a0c0 60c060 d03040"


def thumbnail(page, theme):
    return page.locator(f".thumbnail[data-key='{theme}']")


def row(page, name):
    label = page.locator(".name").get_by_text(name, exact=True)
    return page.locator(".color-list .list-row").filter(has=label)


def choose(studio, theme, role):
    thumbnail(studio.page, theme).click()
    row(studio.page, role).click()
    studio.settle()


def type_color(studio, color):
    field = studio.page.get_by_label("Colour", exact=True)
    field.fill(color)
    field.press("Enter")
    studio.settle()


def scene(page, title="Board with pieces"):
    return shown(page.get_by_alt_text(title, exact=True)).tobytes()


def preview(studio, theme, *flags):
    picture = studio.scratch / "preview.png"
    studio.run("preview", picture, theme, *flags)
    return image_of(picture.read_bytes()).tobytes()


def hatched_cell(page, is_hatched):
    """Returns the place in the plane of a cell that is well inside, or outside, the hatching."""
    script = """(plane, wanted) => {
        const read = it => it.getContext("2d").getImageData(0, 0, it.width, it.height);
        const [colors, , hatch] = [...plane.querySelectorAll("canvas")].map(read);
        const { width, height } = colors;
        const fits = at => colors.data[4 * at + 3] > 0 && hatch.data[4 * at + 3] > 0 === wanted;
        const at = [...Array(width * height).keys()].find(at =>
            [0, -3, 3, -3 * width, 3 * width].every(step => fits(at + step)) && at % width > 3);
        return { x: (at % width + 0.5) / width * plane.clientWidth,
                 y: (Math.floor(at / width) + 0.5) / height * plane.clientHeight };
    }"""
    return page.locator(".plane").evaluate(script, is_hatched)


def test_the_pictures_are_the_previews_in_each_vision(studio):
    page = studio.open()
    choose(studio, "Slate", "check")
    assert scene(page) == preview(studio, "Slate")
    page.get_by_role("button", name="Board with pieces", exact=True).click()
    page.get_by_label("Kind of vision").select_option("Deuteranopia")
    studio.settle()
    for theme in ["Slate", "Wood", "GB+PR32"]:
        seen = preview(studio, theme, "--vision", "deuteranopia")
        assert shown(thumbnail(page, theme).locator("img")).tobytes() == seen
    # On the monitor too, the enlarged board has no colour that the panel lacks.
    board = page.get_by_alt_text("Board with pieces", exact=True)
    drawn = {
        color
        for _, color in image_of(board.screenshot()).crop((2, 2, 470, 470)).getcolors()
    }
    assert drawn == {color for _, color in shown(board).getcolors()}


def test_a_click_on_a_picture_selects_the_role_that_drew_it(studio):
    page = studio.open()
    picture = page.get_by_alt_text("Screen play")
    zoom = picture.bounding_box()["width"] / 240
    # The first two have one colour.
    for x, y, role in [
        (15, 75, "light_square"),
        (48, 264, "tray"),
        (120, 225, "check"),
    ]:
        picture.click(position={"x": (x + 0.5) * zoom, "y": (y + 0.5) * zoom})
        expect(page.locator(".picker h3")).to_have_text(role)
        expect(row(page, role)).to_have_attribute("aria-current", "true")


def test_the_hatching_foretells_what_check_says(studio):
    page = studio.open()
    choose(studio, "Slate", "button")
    plane, verdict = page.locator(".plane"), page.locator(".verdict")

    plane.hover(position=hatched_cell(page, True))
    expect(verdict).to_contain_text("fails button_text against button")
    expect(verdict).to_contain_text(
        re.compile(r"ratio 4\.5:1\. In Slate, by assets\.toml:\d+")
    )
    expect(page.locator(".unsaved")).to_be_empty()
    plane.click(position=hatched_cell(page, True))
    expect(page.locator(".findings .summary")).to_contain_text("error")
    expect(thumbnail(page, "Slate")).to_contain_text("fail")
    studio.save()
    assert "button_text" in studio.run("check", check=False).stderr

    plane.click(position=hatched_cell(page, False))
    expect(verdict).to_contain_text("breaks no rule")
    expect(page.locator(".findings .summary")).to_contain_text("Every check passes")
    studio.save()
    studio.run("check")


def test_every_picture_follows_a_drag_which_is_one_step(studio):
    page = studio.open()
    choose(studio, "PR32", "light_square")
    saved = studio.text("palettes/pr32.toml")
    heir, other = (thumbnail(page, it).locator("img") for it in ["GB+PR32", "Wood"])
    row(page, "white_body").click()
    studio.settle()
    first, pictures = scene(page), [it.get_attribute("src") for it in [heir, other]]

    box = page.locator(".plane").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 10)
    page.mouse.down()
    seen = [first]
    for down in [20, 30]:
        page.mouse.move(box["x"] + 10, box["y"] + down, steps=5)
        studio.settle()
        assert scene(page) not in seen
        seen.append(scene(page))
    page.mouse.up()
    assert [it.get_attribute("src") for it in [heir, other]] != pictures
    assert studio.text("palettes/pr32.toml") == saved, "nothing is written until Save"

    page.keyboard.press("Control+z")
    studio.settle()
    assert scene(page) == first
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    expect(page.get_by_label("Colour", exact=True)).to_have_value("#FFFFFF")
    page.keyboard.press("Control+Shift+z")
    studio.save()
    assert scene(page) == seen[-1] == preview(studio, "PR32")
    assert shown(heir).tobytes() == preview(studio, "GB+PR32", "--screen", "play")


def test_a_colour_is_changed_by_keyboard_alone(studio):
    page = studio.open()
    saved = studio.text(SLATE)

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("it => document.activeElement.matches(it)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            studio.settle()

    tab_to(".thumbnail")
    press("ArrowDown", "Enter")
    tab_to(".color-list .list-row")
    press("ArrowDown", "Enter")
    expect(page.locator(".picker h3")).to_have_text("dark_square")
    tab_to(".plane")
    field = page.get_by_label("Colour", exact=True)
    colors = [field.input_value()]
    for keys in [["ArrowUp"], ["ArrowUp"], ["ArrowRight"], ["Tab", "ArrowRight"]]:
        press(*keys)
        assert field.input_value() != colors[-1], "an arrow goes to another colour"
        colors.append(field.input_value())
    studio.save()
    assert studio.text(SLATE) == saved.replace("#4A6D94", colors[-1])


def test_a_role_takes_a_colour_of_its_own_or_another_slot(studio):
    page = studio.open()
    saved = studio.text(SLATE)
    choose(studio, "Slate", "tray")
    expect(page.locator(".reach")).to_contain_text("light_square")
    page.get_by_label("Only this role").check()
    type_color(studio, "not a colour")
    expect(page.get_by_role("alert")).to_contain_text("`not a colour` is not a colour")
    type_color(studio, "oklch(85% 0.05 90)")
    choose(studio, "Slate", "last_move")
    page.get_by_role("button", name="slot 7").first.click()
    studio.save()
    assert studio.text(SLATE) == saved + 'tray = "#DACDA9"\nlast_move = "light_green"\n'


def test_a_locked_colour_stays_while_the_rest_is_fixed(studio):
    page = studio.open()
    choose(studio, "Slate", "button")
    type_color(studio, "#7BA6E6")
    page.get_by_role("button", name="Lock", exact=True).click()
    expect(row(page, "button").get_by_label("locked")).to_be_visible()
    page.get_by_role("button", name="Fix the rest").click()
    expect(page.get_by_role("dialog")).to_contain_text("button_text")
    page.get_by_role("button", name="Keep").click()
    studio.save()
    assert '"#7BA6E6"' in studio.text(SLATE)
    assert 'locked = ["button"]' in studio.text(SLATE)
    studio.run("check")


def test_a_new_theme_is_made_and_undone(studio):
    page = studio.open()
    choose(studio, "Wood", "dark_square")
    page.get_by_role("button", name="New theme").click()
    page.get_by_label("Name").fill("slate")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("exists already")
    page.get_by_label("Name").fill("Oak")
    page.keyboard.press("Enter")
    expect(thumbnail(page, "Oak")).to_have_attribute("aria-current", "true")
    studio.settle()
    type_color(studio, "#7B4D21")
    studio.save()
    assert studio.text("palettes/Oak.toml") == (
        'name = "Oak"\nextends = "Wood"\n\n[slots]\n5 = "#7B4D21"\n'
    )
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    expect(thumbnail(page, "Oak")).to_have_count(0)
    studio.save()
    assert not (studio.folder / "palettes/Oak.toml").exists()


def test_a_dropped_palette_becomes_the_theme_that_adopt_would_pick(studio):
    page = studio.open("sprites")
    file = studio.scratch / "dusk.hex"
    file.write_text("\n".join(PALETTE.split()))
    studio.drop(file)
    page.get_by_role("button", name="Placing 2").click()
    expect(thumbnail(page, "dusk")).to_have_attribute("aria-current", "true")
    studio.save()
    chosen = studio.text("palettes/dusk.toml")
    studio.run("adopt", file, "--pick", "2", "--force")
    assert chosen == studio.text("palettes/dusk.toml")


def test_a_broken_palette_gets_the_command_lines_message(studio):
    page = studio.open()
    file = studio.folder / "bad.gpl"
    file.write_text("GIMP Palette\n0 0 0\n12 <b>oops</b>\n")
    studio.drop(file)
    message = page.get_by_role("dialog").locator(".printed").inner_text()
    assert "<b>oops</b>" in message
    assert message in studio.run("adopt", "bad.gpl", check=False).stderr
    page.keyboard.press("Escape")
    choose(studio, "Wood", "check")


def test_holding_a_key_shows_the_last_commit(studio):
    page = studio.open()
    git = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for command in ["init -q", "add .", "commit -q --no-gpg-sign -m first"]:
        subprocess.run(git + command.split(), cwd=studio.folder, check=True)
    choose(studio, "Slate", "dark_square")
    committed = scene(page)
    type_color(studio, "#606060")
    studio.save()
    edited = scene(page)
    assert edited != committed

    page.locator(".plane").focus()
    page.keyboard.down("c")
    expect(page.locator(".compare-badge")).to_be_visible()
    assert scene(page) == committed
    page.keyboard.up("c")
    expect(page.locator(".compare-badge")).to_be_hidden()
    assert scene(page) == edited


def test_a_panel_of_few_colours_offers_just_those(studio):
    make_project("arduino", studio.folder)
    rule = '\n[roles.background]\nscreen = "dark"\n\n[[contrast]]\nsprites = "art"\non = ["screen"]\n'
    (studio.folder / "assets.toml").write_text(studio.text("assets.toml") + rule)
    page = studio.open("arduino")
    expect(page.locator(".plane")).to_be_hidden()
    colors = page.get_by_role("group", name="The panel's colours").get_by_role("button")
    expect(colors).to_have_count(2)
    row(page, "slot 1 (lit)").click()
    studio.settle()
    colors.first.hover()
    expect(page.locator(".verdict")).to_contain_text("#000000 fails")


def test_undo_in_the_colour_field_undoes_the_edit_and_escape_the_typing(studio):
    page = studio.open()
    choose(studio, "Slate", "dark_square")
    field = page.get_by_label("Colour", exact=True)
    color, board = field.input_value(), scene(page)
    field.select_text()
    page.keyboard.type("#4A7942\n")
    studio.settle()
    assert scene(page) != board
    page.keyboard.press("Control+z")
    expect(page.locator(".unsaved")).to_be_empty()
    expect(field).to_have_value(color)
    studio.settle()
    assert scene(page) == board

    page.keyboard.type("c")
    page.keyboard.press("Escape")
    expect(field).to_have_value(color)
    type_color(studio, "#4A794280")
    expect(page.get_by_role("alert")).to_contain_text("is not a colour")
    expect(page.get_by_role("alert")).not_to_contain_text("-->")


def test_the_chosen_theme_goes_from_view_to_view(server):
    page = server.open()
    choose(server, "Slate", "dark_square")
    server.go("Pixels")
    expect(page.get_by_role("combobox", name="Theme")).to_have_value("Slate")
    page.get_by_role("combobox", name="Theme").select_option("Wood")
    server.go("Themes")
    expect(thumbnail(page, "Wood")).to_have_attribute("aria-current", "true")


def test_a_palette_that_cannot_be_parsed_keeps_its_thumbnail(server):
    page = server.open()
    (server.folder / "palettes/wood.toml").write_text("slots = [")
    expect(thumbnail(page, "Wood")).to_contain_text("error")
    expect(thumbnail(page, "Wood").locator("img")).to_be_visible()
    expect(page.get_by_label("Findings")).to_contain_text("palettes/wood.toml:1")


def test_a_phone_shows_the_picture_while_the_picker_is_used(server):
    page = server.open()
    page.set_viewport_size(NARROW)
    page.locator(".strip").evaluate("it => it.scrollIntoView({ block: 'center' })")
    expect(page.locator(".large img")).to_be_in_viewport(ratio=1)
    page.locator(".plane").click(trial=True)
