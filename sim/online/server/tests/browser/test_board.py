"""Moves pieces by mouse, touch and keyboard."""

from playwright.sync_api import expect
from tab import PHONE, play

# After these moves White can castle, and can take en passant.
OPENING = "e2e4 a7a6 g1f3 a6a5 f1c4 a5a4 e4e5 d7d5"
# After these, each side can promote by taking a rook.
RACE = "a2a4 h7h5 a4a5 h5h4 a5a6 h4h3 a6b7 h3g2"

# Lists the letter of each sprite, with the square that it has come to rest over.
SPRITES = """async () => {
  await Promise.allSettled(document.getAnimations().map((it) => it.finished));
  await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll("#pieces .piece")].map((piece) => {
    const { x, y, width } = piece.getBoundingClientRect();
    const under = document.elementFromPoint(x + width / 2, y + width / 2);
    return piece.dataset.piece + under.dataset.square;
  });
}"""


def test_the_servers_moves_are_marked_and_no_other_is_played(game):
    white, black = game()
    play(white, black, OPENING)
    expect(white["td.last"]).to_have_count(2)
    white.hold("e5e7")
    expect(white.square("e5")).to_have_attribute("aria-selected", "true")
    white.shows(e6="empty, can move here", d6="empty, can capture", f6="empty")
    white.page.mouse.up()
    white.shows(e5="white pawn", e6="empty")
    assert "Pe5" in white.page.evaluate(SPRITES)

    black.square("e7").click()
    expect(black["[aria-selected=true]"]).to_have_count(0)
    white.drag_move("e5d6")
    black.shows(d6="white pawn", d5="empty")
    expect(black["#top-player .taken"]).to_have_accessible_name("Has taken: pawn")

    black.click_move("b7b6")
    white.hold("e1h1")
    white.shows(h1="white rook, can castle")
    white.page.mouse.up()
    black.shows(g1="white king", f1="white rook")
    for tab in white, black:
        sprites = tab.page.evaluate(SPRITES)
        assert len(sprites) == 31 and {"Kg1", "Rf1", "Pd6", "pb6"} <= set(sprites)


def test_past_positions_are_shown_and_cannot_be_played_from(game):
    white, black = game()
    play(white, black, "e2e4 f7f5 d1h5 g7g6")
    white.button("Qh5+").click()
    white.shows(e8="black king, in check", g7="black pawn")
    expect(white[".movable"]).to_have_count(0)
    white.page.keyboard.press("ArrowLeft")
    white.shows(e8="black king", d1="white queen")
    white.says("An earlier position")
    expect(white["#board.past"]).to_be_visible()
    white.button("Latest position").click()

    # The keys keep stepping from wherever the focus was, and a click on the board returns.
    white.page.mouse.click(2, 2)
    for _ in range(3):
        white.page.keyboard.press("ArrowLeft")
    white.shows(e4="white pawn", f7="black pawn")
    white.square("a4").click()
    white.shows(g6="black pawn")
    expect(white["#board.past"]).to_have_count(0)

    black.button("First position").click()
    black.shows(e2="white pawn")
    white.click_move("h5g6")
    black.shows(g6="white queen")
    black.button("Flip").click()
    expect(black["#squares td"].first).to_have_attribute("data-square", "a8")
    expect(black["#top-player .name"]).to_have_text("Bob")


def test_a_finger_taps_drags_and_promotes(game):
    white, black = game(**PHONE)
    play(white, black, RACE)
    white.square("b7").tap()
    white.square("a8").tap()
    white["#promotion"].tap(position={"x": 10, "y": 300})
    white.shows(b7="white pawn", a8="black rook")
    white.square("b7").tap()
    white.square("a8").tap()
    white.button("rook").tap()
    black.shows(a8="white rook")

    finger = black.page.context.new_cdp_session(black.page)
    for kind, squares in [
        ("touchStart", ["g2"]),
        ("touchMove", ["g1"]),
        ("touchMove", ["h1"]),
        ("touchEnd", []),
    ]:
        points = [dict(zip("xy", black.centre(square))) for square in squares]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    black.button("queen").tap()
    white.shows(h1="black queen")


def press(tab, keys):
    for key in keys.split():
        tab.page.keyboard.press({"<": "ArrowLeft", ">": "ArrowRight"}.get(key, key))


def tab_to(tab, target):
    """Presses Tab until the target has the focus."""
    for _ in range(30):
        if target.evaluate("it => it === document.activeElement"):
            break
        press(tab, "Tab")
    expect(target).to_be_focused()


def test_the_keyboard_alone_creates_plays_promotes_and_resigns(server, visit):
    white = visit(server.url)
    tab_to(white, white["#name"])
    press(white, "K Tab > Enter")
    expect(white["h1"]).to_contain_text("15+0")
    black = visit(white.link()).join("Bob")
    white.says("Bob is waiting")
    tab_to(white, white.button("Start the game"))
    press(white, "Enter")
    expect(white.square("e2")).to_be_focused()

    press(white, "Enter")
    white.shows(e4="empty, can move here")
    press(white, "Escape")
    white.shows(e4="empty")
    press(white, "Home Space ArrowUp ArrowUp Space")
    for reply, keys in [
        ("h7h5", "Enter ArrowUp Enter"),
        ("h5h4", "Enter ArrowUp Enter"),
        ("h4h3", "Enter ArrowUp > Enter"),
        ("h3g2", "Enter ArrowUp < Enter"),
    ]:
        black.click_move(reply)
        white.square(reply[2:]).and_(white[".last"]).wait_for()
        press(white, keys)
    expect(white.button("queen")).to_be_focused()
    press(white, "Escape")
    expect(white.square("a8")).to_be_focused()
    press(white, "ArrowDown > Enter ArrowUp < Enter > > Enter")
    white.lists("a4 h5 a5 h4 a6 h3 axb7 hxg2 bxa8=B")
    expect(white["#spoken"]).to_have_text("White played bxa8=B")

    black.click_move("g2h1")
    press(black, "n")
    white.shows(h1="black knight")
    tab_to(white, white.button("Resign"))
    press(white, "Enter Tab Enter")
    black.says("White resigned. You win")
    expect(white.square("a8")).to_be_focused()


def test_pieces_slide_unless_the_viewer_wants_less_motion(server, visit):
    tab = visit(server.url)
    expect(tab["#pieces .piece"].first).to_have_css("transition-duration", "0.18s")
    tab.page.emulate_media(reduced_motion="reduce")
    expect(tab["#pieces .piece"].first).to_have_css("transition-duration", "0s")
