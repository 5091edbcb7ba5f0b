"""Plays whole games between Chromium and the terminal."""

from playwright.sync_api import expect
from terminal import Terminal

# White takes en passant and promotes to a knight, Black castles, and White mates.
WHITE_WINS = (
    "e2e4 g8f6 e4e5 d7d5 e5d6 e7e6 d6c7 f8e7 c7b8n e8g8 f1d3 a8b8 d1h5 f6d5 h5h7",
    "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=N O-O Bd3 Rxb8 Qh5 Nd5 Qxh7#",
)
# Black castles on the queen's side, and mates.
BLACK_WINS = (
    "a2a3 d7d5 a3a4 b8c6 b2b3 c8f5 c2c3 d8d6 h2h3 e8c8 f2f3 d6g3",
    "a3 d5 a4 Nc6 b3 Bf5 c3 Qd6 h3 O-O-O f3 Qg3#",
)


def play_game(tab, side, terminal, server, game):
    """Plays a game in which the tab is reloaded and the server is killed, on each side's turn."""
    moves, notation = (text.split() for text in game)
    for ply, uci in enumerate(moves):
        if ply in (4, 5):
            tab.page.reload()
            tab.lists(" ".join(notation[:ply]))
        if ply in (10, 11):
            server.kill()
            tab.says("Connection lost")
            server.start()

        mover = ("white", "black")[ply % 2]
        if mover != side:
            terminal.move(uci, mover, lambda ply=ply: len(tab.moves()) > ply)
        elif uci.endswith("n"):
            tab.drag_move(uci)
            tab.button("knight").click()
        elif ply % 4 < 2:
            tab.click_move(uci)
        else:
            tab.drag_move(uci)
        tab.lists(" ".join(notation[: ply + 1]))
    expect(tab["#verdict"]).to_be_visible()
    expect(tab["#result"]).to_contain_text("You win Checkmate")


def test_a_whole_game_from_each_side(server, visit, tmp_path):
    tab = visit(server.url).create("Ann", "15+10")
    with Terminal(server, tab.code(), "Tess", tmp_path) as terminal:
        tab.says("Tess is waiting for you").start()
        play_game(tab, "white", terminal, server, WHITE_WINS)
        tab.shows(g8="black king, in check", f8="black rook", h8="empty")
        terminal.has_recorded("5. cxb8=N O-O 6. Bd3 Rxb8 7. Qh5 Nd5 8. Qxh7# 1-0")

        terminal.offer_rematch(tab.button("Accept rematch", "#result").is_visible)
        tab.button("Accept rematch", "#result").click()
        tab.says("White to move")
        expect(tab["#squares td"].first).to_have_attribute("data-square", "h1")
        play_game(tab, "black", terminal, server, BLACK_WINS)
        tab.shows(e1="white king, in check", c8="black king", d8="black rook")
        terminal.has_recorded("4. c3 Qd6 5. h3 O-O-O 6. f3 Qg3# 0-1")
