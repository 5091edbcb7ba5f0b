"""Tests what is around the views: findings, files, conflicts, progress, and the layout."""

import pytest
from playwright.sync_api import expect
from session import NARROW, TEMPLATES, WIDE, make_project
from test_themes import SLATE, choose, row, scene, thumbnail, type_color

VIEWS = ["Themes", "Pixels", "Convert", "Sizes"]


def replace_in(studio, path, old, new):
    """Saves a change from outside the studio, as an editor would."""
    assert old in studio.text(path)
    (studio.folder / path).write_text(studio.text(path).replace(old, new))


def test_a_finding_leads_to_its_colour(studio):
    page = studio.open()
    choose(studio, "Slate", "button")
    type_color(studio, "#7BA6E6")
    choose(studio, "Wood", "check")
    studio.go("Sizes")
    page.locator(".findings .toggle").click()
    printed = page.locator(".finding-list .printed").inner_text()
    page.locator(".finding-list .finding").click()
    expect(thumbnail(page, "Slate")).to_have_attribute("aria-current", "true")
    expect(row(page, "button")).to_have_attribute("aria-current", "true")
    studio.save()
    assert printed in studio.run("check", check=False).stderr


def test_a_broken_project_keeps_its_pictures_and_is_mended_in_place(studio):
    page = studio.open()
    good = scene(page)
    page.get_by_role("button", name="Files").click()
    page.get_by_role("button", name="art/pieces/pawn.txt").click()
    text = page.get_by_role("textbox", name="art/pieces/pawn.txt")
    saved = text.input_value()
    text.fill(saved.replace("b", "?", 1))
    page.keyboard.press("Escape")
    expect(page.locator(".stale")).to_be_visible()
    assert scene(page) == good

    page.get_by_role("button", name="unknown character").click()
    expect(text).to_be_focused()
    assert "?" in text.evaluate(
        "it => it.value.slice(it.selectionStart, it.selectionEnd)"
    )
    text.fill(saved)
    page.keyboard.press("Escape")
    expect(page.locator(".stale")).to_be_hidden()
    expect(page.locator(".unsaved")).to_be_empty()


def test_text_is_saved_from_the_list_of_files(server):
    page = server.open(view="sizes")
    text = server.text("assets.toml") + "# Typed here.\n"
    page.get_by_role("button", name="Files", exact=True).click()
    page.get_by_role("textbox", name="assets.toml").fill(text)
    page.keyboard.press("Control+s")
    expect(page.locator(".notice")).to_have_text("Saved assets.toml")
    assert server.text("assets.toml") == text


def test_a_file_that_is_saved_elsewhere_shows_at_once(server):
    page = server.open()
    choose(server, "Slate", "dark_square")
    replace_in(server, SLATE, "#4A6D94", "#4A6D63")
    expect(page.get_by_label("Colour", exact=True)).to_have_value("#4A6D63")
    (server.folder / "palettes/new.toml").write_text("extends = 'Wood'\n")
    expect(thumbnail(page, "new")).to_be_visible()

    server.settle()
    last = thumbnail(page, "Wood").locator("img").get_attribute("src")
    replace_in(server, "palettes/wood.toml", "#D9B382", "beige")
    expect(thumbnail(page, "Wood")).to_contain_text("error")
    assert thumbnail(page, "Wood").locator("img").get_attribute("src") == last
    expect(page.locator(".unsaved")).to_be_empty()


@pytest.mark.parametrize("winner", ["studio", "disk"])
def test_neither_version_of_a_conflict_is_lost(server, winner):
    page = server.open()
    saved = server.text(SLATE)
    choose(server, "Slate", "dark_square")
    type_color(server, "#4A6D63")
    replace_in(server, SLATE, "# button", "# buttons")
    versions = {
        "studio": saved.replace("#4A6D94", "#4A6D63"),
        "disk": server.text(SLATE),
    }

    dialog = page.get_by_role("dialog", name="Two versions")
    expect(dialog.locator("mark")).to_have_count(4)
    # Putting the choice off does not let Save make it.
    page.keyboard.press("Escape")
    page.keyboard.press("Control+s")
    dialog.get_by_role("button", name=f"Use the {winner}'s").click()
    expect(dialog).to_have_count(0)
    assert server.text(SLATE) == versions["disk"]
    server.save()
    assert server.text(SLATE) == versions.pop(winner)
    [(loser, text)] = versions.items()
    assert server.text(f"{SLATE}.{loser}.bak") == text


def test_undo_after_a_save_does_not_overwrite_a_later_change(server):
    page = server.open()
    choose(server, "Slate", "dark_square")
    type_color(server, "#4A6D63")
    server.save()
    replace_in(server, SLATE, "# button", "# buttons")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("dialog", name="Two versions")).to_be_visible()


def test_leaving_with_unsaved_edits_asks_first(server):
    page = server.open()
    choose(server, "Slate", "dark_square")
    type_color(server, "#4A6D63")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    server.save()
    with page.expect_event("close"):
        page.close(run_before_unload=True)


def test_edits_can_be_rescued_when_the_server_stops(server):
    page = server.open()
    choose(server, "Slate", "dark_square")
    type_color(server, "#4A6D63")
    server.stop()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the unsaved files").click()
    assert download.value.path().read_text() == server.text(SLATE).replace(
        "#4A6D94", "#4A6D63"
    )


def test_long_work_shows_its_progress_and_can_be_cancelled(studio):
    page = studio.open()
    file = studio.scratch / "many.hex"
    file.write_text("".join(f"{it * 0x9E3779 % (1 << 24):06x}\n" for it in range(256)))
    studio.drop(file)
    activity = page.locator(".activity")
    expect(activity).to_contain_text("placing")
    activity.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Look again")).to_be_visible()
    page.keyboard.press("Escape")
    choose(studio, "Slate", "dark_square")
    type_color(studio, "#4A6D63")
    expect(page.locator(".unsaved")).to_have_text(f"1 {studio.UNSAVED}")


def test_users_text_stays_text(server):
    markup = "<img src=x onerror=alert(1)>" + "W" * 80
    make_project("chess", server.folder)
    replace_in(server, SLATE, '"Slate"', f'"{markup}"')
    replace_in(server, SLATE, "#2969C5", "#7BA6E6")
    page = server.open()
    page.set_viewport_size(NARROW)
    page.locator(".findings .first .finding").click()
    expect(page.locator(".theme-stage header h2")).to_contain_text(markup)
    expect(page.locator("img[src=x]")).to_have_count(0)
    assert_fits(page)


def test_outside_a_project_it_converts_and_waits_for_one(server):
    server.folder.mkdir()
    page = server.open()
    expect(page.get_by_text("No project here")).to_be_visible()
    server.run("init")
    expect(thumbnail(page, "Night")).to_be_visible()


def assert_fits(page):
    overflow = """() => [document.documentElement, ...document.querySelectorAll("main, main > *")]
        .filter(it => it.scrollWidth > it.clientWidth).map(it => it.outerHTML.slice(0, 60))"""
    assert page.evaluate(overflow) == [], "it scrolls sideways"


@pytest.mark.parametrize("project", ["chess", *TEMPLATES])
def test_every_view_fits_a_phone_and_names_its_controls(server, project):
    page = server.open(project)
    unnamed = """() => [...document.querySelectorAll("button, input, select, textarea, [role=slider]")]
        .filter(it => it.checkVisibility())
        .filter(it => !(it.ariaLabel || it.textContent || it.labels?.length || it.title))
        .map(it => it.outerHTML)"""
    for size in [WIDE, NARROW]:
        page.set_viewport_size(size)
        for view in VIEWS:
            server.go(view)
            server.settle()
            assert page.locator("main").inner_text().strip() != ""
            assert page.evaluate(unnamed) == []
            assert_fits(page)
