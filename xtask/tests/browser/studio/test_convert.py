"""Tests the Convert view. Its files must equal the command line's, on either back end."""

import re
import shlex
import shutil
import subprocess

import pytest
from convert_samples import make_samples
from PIL import Image
from playwright.sync_api import expect
from session import NARROW, files_in, image_of, program, shown

ASCII = "".join(map(chr, range(0x20, 0x7F)))

# The files to drop, the display, the library, and the value of each control.
IMAGES = [
    (
        "photo.png",
        "rgb565",
        "Plain C",
        {"Resize": "50x40", "Colours": "16", "Dither": "floyd-steinberg"},
    ),
    ("photo.png", "rgb888", "Raw bytes", {"Resize": "130x100", "Fit": "cover"}),
    (
        "photo.jpg",
        "spectra6",
        "Adafruit GFX",
        {"Resize": "45x60", "Dither": "atkinson"},
    ),
    ("photo.jpg", "rgb565", "TFT_eSPI", {}),
    ("photo.bmp", "mono", "u8g2", {"Dither": "bayer", "Invert": True}),
    ("photo.bmp sunset.hex", "rgb565", "PixelRoot32", {"Resize": "32x24"}),
    ("glow.webp", "rgb565", "LVGL 9", {"Resize": "40x30", "Compress": "lz"}),
    ("glow.webp", "gray4", "PNG", {"Matte": "#FFFFFF", "Dither": "floyd-steinberg"}),
    ("ball.gif", "mono", "Arduboy2", {}),
    ("ball.gif", "rgb565", "LVGL 8", {"Binary": True}),
    (
        "lake.svg",
        "bwr",
        "Plain C",
        {"Resize": "74x32", "Fit": "cover", "Dither": "atkinson"},
    ),
    ("cloud.svg", "rgb565", "embedded-graphics", {"Sizes": "20,37", "Compress": "rle"}),
    ("cloud.svg", "mono", "SSD1306 pages", {"Resize": "32"}),
    ("walk.aseprite", None, "Character grid", {}),
    ("bounce.json bounce-sheet.png", "rgb565", "MicroPython", {"Rotate": "90"}),
]
FONTS = [
    ("sans.ttf", "rgb565", "LVGL 9", {"Size": "19", "Bits per pixel": "4"}),
    ("sans.ttf", "rgb565", "Adafruit GFX", {"Size": "13"}),
    (
        "sans.woff",
        "rgb565",
        "embedded-graphics",
        {"Bits per pixel": "8", "Hinting": "auto", "Characters": "0x20-0xFF"},
    ),
    ("sans.woff", "gray2", "PNG", {"Bits per pixel": "2", "Hinting": "none"}),
    ("body.bdf", "mono", "u8g2", {}),
    ("kerned.fnt kerned.png", "rgb565", "MicroPython", {}),
    (
        "pixel.png",
        "mono",
        "Arduboy2",
        {"Glyphs": ASCII, "Cell": "7x10", "Baseline": "7", "Proportional": True},
    ),
]


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    make_samples(folder)
    return folder


def drop(studio, *paths):
    studio.drop(*paths)
    expect(studio.page.locator(".dropped [aria-current=true] .name")).to_have_text(
        paths[0].name
    )
    studio.settle()


def control(page, label):
    return page.locator(".convert .side").get_by_label(label, exact=True)


def choose(studio, label, value):
    """Sets a control, after finding it by its label if it is out of sight."""
    page = studio.page
    field = control(page, label)
    if not field.is_visible():
        page.get_by_label("Find an option").fill(label)
    if isinstance(value, bool):
        field.set_checked(value)
    elif field.evaluate("it => it.tagName") == "SELECT":
        field.select_option(value)
    else:
        field.fill(value)
        field.press("Enter")
    page.get_by_label("Find an option").fill("")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def copied(studio, button):
    """Presses a button that copies, and returns what it has copied."""
    page = studio.page
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, button)
    for _ in range(600):
        if text := page.evaluate("navigator.clipboard.readText()"):
            return text
        page.wait_for_timeout(50)
    raise AssertionError("nothing was copied")


def download_button(page):
    """The playground's header has a Download too."""
    return page.locator(".convert").get_by_role("button", name="Download")


def downloaded(studio):
    """Presses Download, and returns each file's bytes by its name."""
    page = studio.page
    button = download_button(page)
    count = int(re.sub(r"\D", "", button.inner_text()) or 1)
    downloads = []

    def is_last(download):
        downloads.append(download)
        return len(downloads) == count

    with page.expect_download(is_last):
        button.click()
    return {it.suggested_filename: it.path().read_bytes() for it in downloads}


def written_by(line, paths, folder):
    """Runs a line in a shell, in a folder with these files, and returns the files that it adds."""
    folder.mkdir()
    for path in paths:
        shutil.copy(path, folder)
    before = files_in(folder)
    script = f'gridsprite() {{ "$0" "$@"; }}; {line}'
    done = subprocess.run(
        ["sh", "-c", script, program()],
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return {name: data for name, data in files_in(folder).items() if name not in before}


def panel(page):
    return page.get_by_alt_text("What the panel will show")


@pytest.mark.parametrize("cases", [IMAGES, FONTS], ids=["images", "fonts"])
def test_the_copied_line_writes_the_downloaded_files(studio, samples, cases):
    page = studio.open("sprites", view="convert")
    for number, (names, display, library, values) in enumerate(cases):
        paths = [samples / name for name in names.split()]
        drop(studio, *paths)
        choose(studio, "Library", library)
        if display is not None:
            choose(studio, "Display", display)
        for label, value in values.items():
            choose(studio, label, value)

        line = copied(studio, "Copy the command")
        words = shlex.split(line)
        assert all(value is True or value in words for value in values.values()), line
        expected = written_by(line, paths, studio.scratch / f"case-{number}")
        assert downloaded(studio) == expected, line
        for path in paths:
            press(page, f"Remove {path.name}")
        expect(
            page.get_by_role("heading", name="Drop a picture or a font")
        ).to_be_visible()


def test_the_samples_profile_changes_their_colours(server, samples):
    page = server.open("sprites", view="convert")
    drop(server, samples / "photo.png")
    source = shown(page.get_by_alt_text("The source"))
    assert source.tobytes() != image_of((samples / "photo.png").read_bytes()).tobytes()
    drop(server, samples / "photo.bmp")
    source = shown(page.get_by_alt_text("The source"))
    assert source.tobytes() == image_of((samples / "photo.bmp").read_bytes()).tobytes()


def test_a_name_stays_text_in_the_page_and_in_a_shell(studio, samples):
    path = studio.scratch / "-it's <b>$(echo x) & `y` é*.png"
    shutil.copy(samples / "ball.png", path)
    page = studio.open("sprites", view="convert")
    drop(studio, path)
    choose(studio, "Library", "Plain C")
    choose(studio, "Pivot", "-1,2")
    line = copied(studio, "Copy the command")
    [(name, header)] = written_by(line, [path], studio.scratch / "shell").items()
    assert name == path.with_suffix(".h").name
    assert copied(studio, "Copy") == header.decode()
    expect(page.locator(".convert b")).to_have_count(0)


def test_an_error_marks_its_control_and_keeps_the_last_picture(studio, samples):
    page = studio.open("sprites", view="convert")
    drop(studio, samples / "photo.bmp")
    expect(control(page, "Match")).to_be_disabled()
    good = shown(panel(page))

    choose(studio, "Bits per pixel", "4")
    alert = page.locator(".remark[role=alert]")
    expect(alert).to_be_visible()
    shutil.copy(samples / "photo.bmp", studio.folder)
    printed = studio.run(
        "convert", "photo.bmp", "-o", "photo.rs", "--bpp", "4", check=False
    )
    assert alert.locator("pre").text_content() in printed.stderr
    expect(control(page, "Bits per pixel")).to_have_attribute("aria-invalid", "true")
    expect(download_button(page)).to_be_disabled()
    assert shown(panel(page)) == good

    press(page, "Set Colours to 16")
    expect(page.locator(".convert .summary")).to_contain_text("4 bpp")
    expect(alert).to_have_count(0)
    assert len(shown(panel(page)).getcolors()) == 16


def test_each_input_keeps_its_options_and_an_animation_plays(studio, samples):
    page = studio.open("sprites", view="convert")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").press("Enter")
    chooser.value.set_files([samples / "ball.gif", samples / "photo.bmp"])
    page.wait_for_function("() => document.body.innerText.includes('4 of 4')")
    press(page, "Pause")
    page.get_by_label("Frame", exact=True).and_(page.locator("[type=range]")).fill("2")
    with Image.open(samples / "ball.gif") as ball:
        ball.seek(2)
        assert shown(panel(page)).getbbox() == ball.convert("RGBA").getbbox()

    choose(studio, "Resize", "48")
    press(page, "photo.bmp")
    expect(page.locator(".convert .summary")).to_contain_text("96 x 72")
    press(page, "ball.gif")
    expect(page.locator(".convert .summary")).to_contain_text("48 x 48, 4 frames")
    width = panel(page).bounding_box()["width"]
    page.keyboard.press("+")
    assert panel(page).bounding_box()["width"] > width

    page.set_viewport_size(NARROW)
    assert page.locator("main").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_dither_is_not_shrunk_to_fit(server, samples):
    page = server.open("sprites", view="convert")
    drop(server, samples / "photo.bmp")
    choose(server, "Display", "mono")
    choose(server, "Resize", "800x480")
    expect(panel(page)).to_have_css("width", "400px")
    choose(server, "Dither", "bayer")
    expect(panel(page)).to_have_css("width", "800px")


def test_a_librarys_own_display_lasts_only_as_long_as_it_is_chosen(studio, samples):
    page = studio.open("sprites", view="convert")
    drop(studio, samples / "photo.bmp")
    choose(studio, "Library", "u8g2")
    expect(control(page, "Display")).to_have_value("mono")
    choose(studio, "Library", "TFT_eSPI")
    expect(control(page, "Display")).to_have_value("rgb565")
    choose(studio, "Library", "embedded-graphics")
    choose(studio, "Display", "acep7")
    choose(studio, "Resize", "40×30")
    expect(page.locator(".convert .summary")).to_contain_text("40 x 30, 1 frame, 4 bpp")


def test_options_are_found_by_other_tools_words(server, samples):
    page = server.open("sprites", view="convert")
    drop(server, samples / "photo.bmp")
    choose(server, "Library", "TFT_eSPI")
    page.get_by_label("Find an option").fill("endian")
    expect(control(page, "Swap bytes")).to_be_visible()


def test_a_command_that_needs_the_project_says_so(server, samples):
    page = server.open(view="convert")
    drop(server, samples / "photo.bmp")
    choose(server, "Palette", "PICO8")
    choose(server, "Match", "nearest")
    press(page, "Copy the command")
    expect(page.locator(".notice")).to_contain_text("put your files in the project")


def test_pasted_pictures_do_not_replace_each_other(server):
    page = server.open("sprites", view="convert")
    paste = """async width => {
        const canvas = new OffscreenCanvas(width, 4);
        canvas.getContext("2d").fillRect(0, 0, width, 4);
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([await canvas.convertToBlob()], "image.png"));
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }"""
    for width in [5, 6]:
        page.evaluate(paste, width)
        expect(page.locator(".convert .summary")).to_contain_text(f"{width} x 4")
    files = page.get_by_role("list", name="Dropped files").get_by_role("listitem")
    expect(files).to_have_count(2)


@pytest.mark.parametrize("name", ["photo.png", "sans.ttf"])
def test_art_that_is_dropped_on_the_themes_goes_to_convert(server, samples, name):
    page = server.open("sprites")
    server.drop(samples / name)
    expect(page.locator(".convert .line")).to_contain_text(name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_palette_waits_for_a_picture(studio, samples):
    page = studio.open("sprites", view="convert")
    studio.drop(samples / "sunset.hex")
    expect(page.get_by_text("These wait for a picture")).to_be_visible()
    drop(studio, samples / "photo.bmp")
    choose(studio, "Palette", "sunset.hex")
    choose(studio, "Match", "nearest")
    expect(page.locator(".convert .summary")).to_contain_text("4 bpp")
    assert len(shown(panel(page)).getcolors()) <= 6


def test_a_font_writes_what_is_typed(studio, samples):
    page = studio.open("sprites", view="convert")
    drop(studio, samples / "sans.ttf")
    sample = page.get_by_alt_text("Your text in the font")
    width = shown(sample).width
    page.get_by_label("Your text", exact=True).fill("Hi é")
    expect(page.locator(".lacks")).to_contain_text("é")
    assert shown(sample).width < width
    choose(studio, "Characters", "Hi é")
    expect(page.locator(".lacks")).to_be_hidden()


def test_adding_is_one_step_and_the_project_shows_the_same(studio, samples):
    page = studio.open("sprites", view="convert")
    manifest = studio.text("assets.toml")
    drop(studio, samples / "photo.bmp")
    choose(studio, "Resize", "40x30")
    choose(studio, "Colours", "8")
    press(page, "Add to the project")
    expect(page.get_by_role("dialog")).to_contain_text("resize = [40, 30]")
    press(page, "Add")
    expect(page.get_by_role("dialog")).to_have_count(0)
    undo = page.get_by_role("button", name="Undo")
    undo.click()
    expect(undo).to_be_disabled()
    page.get_by_role("button", name="Redo").click()
    studio.save()

    assert studio.text("assets.toml").startswith(manifest)
    assert (
        files_in(studio.folder)["art/photo.bmp"] == (samples / "photo.bmp").read_bytes()
    )
    studio.run("preview", "shown.png", "--sprite", "photo/photo", "--scale", "1")
    drawn = image_of((studio.folder / "shown.png").read_bytes())
    assert drawn.tobytes() == shown(panel(page)).tobytes()


@pytest.mark.parametrize("manifest", [None, "version = "], ids=["none", "broken"])
def test_it_needs_no_sound_project(server, samples, manifest):
    server.folder.mkdir()
    if manifest is not None:
        (server.folder / "assets.toml").write_text(manifest)
    page = server.open(view="convert")
    unreadable = server.scratch / "cut.png"
    unreadable.write_bytes((samples / "ball.png").read_bytes()[:60])
    drop(server, unreadable)
    expect(page.locator(".remark[role=alert]")).to_contain_text("cut.png")
    drop(server, samples / "ball.png")
    assert list(downloaded(server)) == ["ball.h"]
    add = page.get_by_role("button", name="Add to the project")
    expect(add).to_have_count(0 if manifest is None else 1)


def test_changes_during_a_conversion_lead_to_only_one_more(server, samples):
    page = server.open("sprites", view="convert")
    drop(server, samples / "photo.bmp")
    held = []

    def hold_conversions(route):
        is_run = b'"action":"run"' in route.request.post_data_buffer
        return held.append(route) if is_run else route.continue_()

    def wait_for(count):
        for _ in range(1500):
            if len(held) < count:
                page.wait_for_timeout(20)

    page.route("**/ask", hold_conversions)
    for side in ["10", "20", "30", "40"]:
        choose(server, "Resize", side)
    wait_for(1)
    held[0].continue_()
    wait_for(2)
    held[1].continue_()
    expect(page.locator(".convert .summary")).to_contain_text("40 x 40")
    server.settle()
    assert len(held) == 2
