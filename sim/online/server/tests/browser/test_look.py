"""Checks the themes, the piece sets, and the layout at each size of screen."""

import io

from PIL import Image, ImageColor
from playwright.sync_api import expect
from tab import play

SCREENS = [(320, 568), (390, 844), (568, 320), (844, 390), (768, 1024), (1920, 1080)]


def colors(png):
    """Returns the colours of a picture's opaque pixels."""
    counted = Image.open(io.BytesIO(png)).convert("RGBA").getcolors(1 << 24)
    return {color[:3] for _, color in counted if color[3] == 255}


def choose(tab, menu, name):
    tab.button("Theme").click()
    tab[menu].select_option(name)
    tab.page.keyboard.press("Escape")


def test_the_art_is_the_servers_and_the_choice_is_remembered(server, visit):
    tab = visit(server.url)
    art = tab.page.request.get(f"{server.url}art/index.json").json()
    largest = max(art["sets"], key=lambda it: it["size"])
    expect(tab["#piece-set"]).to_have_value(largest["name"])
    expect(tab["#theme"]).to_have_value(art["default_theme"])
    expect(tab["#theme option"]).to_have_text([it["name"] for it in art["themes"]])

    theme = art["themes"][-1]
    choose(tab, "#theme", theme["name"])
    for piece_set in art["sets"]:
        choose(tab, "#piece-set", piece_set["name"])
        tab.page.reload(wait_until="networkidle")
        expect(tab["#piece-set"]).to_have_value(piece_set["name"])
        # Crisp art has no colours but its sheet's, on its square's.
        sheet = tab.page.request.get(server.url + piece_set["sheets"][theme["name"]])
        square = ImageColor.getrgb(theme["colors"]["light-square"])
        drawn = colors(tab.square("e2").screenshot())
        assert {square} < drawn <= colors(sheet.body()) | {square}


def test_a_king_in_check_stands_on_the_colour_of_check(server, game):
    white, black = game(reduced_motion="reduce")
    play(white, black, "e2e4 f7f5 d1h5")
    art = white.page.request.get(f"{server.url}art/index.json").json()
    theme = next(it for it in art["themes"] if it["name"] == art["default_theme"])
    drawn = colors(white.square("e8").screenshot())
    assert ImageColor.getrgb(theme["colors"]["check"]) in drawn and len(drawn) > 2


def assert_fits(tab, *in_view):
    """Checks that no screen scrolls sideways, and that each has these elements wholly in view."""
    for width, height in SCREENS:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("scrollTo(0, 0)")
        for selector in in_view:
            expect(tab[selector]).to_be_in_viewport(ratio=0.99)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width


def test_every_view_fits_every_screen(server, visit):
    white = visit(server.url)
    assert_fits(white, "#name")
    white.create("W" * 20, "15+10")
    assert_fits(white, "#copy", "#start", "#leave")
    black = visit(white.link()).join("M" * 20)
    white.start()
    play(white, black, "e2e4 d7d5 e4d5")
    black.chat("W" * 160)
    black.confirm("Offer draw")
    white.says("offers a draw")
    clocks = "#top-player .clock", "#bottom-player .clock"
    assert_fits(white, "#squares", *clocks, "#status", "#offer")
