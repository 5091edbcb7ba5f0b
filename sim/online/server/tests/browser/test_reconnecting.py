"""Loses tabs and connections, and returns to the seat."""

import json

import pytest
from playwright.sync_api import expect
from tab import play


def test_two_tabs_are_two_players_and_a_closed_ones_seat_is_resumed(server, visit):
    white = visit(server.url).create("Ann")
    black = white.new_tab(white.link()).join("Bob")
    white.start()
    play(white, black, "e2e4")
    for tab, name in (white, "Ann"), (black, "Bob"):
        tab.page.reload()
        expect(tab["#bottom-player .name"]).to_have_text(name)

    black.page.close()
    white.says("Bob has lost the connection")
    black = white.new_tab(server.url)
    expect(black["#seats button"]).to_have_text([f"Resume {white.code()} as Bob"])
    black["#seats button"].click()
    black.lists("e4")
    play(white, black, "e7e5")
    assert black.page.url == f"{server.url}?room={white.code()}"


def test_a_tab_whose_seat_is_taken_stops_until_it_is_told_to_play(game):
    white, black = game("30+0")
    # A tab that a page opens gets a copy of its session storage, as a duplicated tab does.
    with white.page.expect_popup() as opened:
        white.page.evaluate("void window.open(location.href)")
    status = opened.value.get_by_role("status")
    white.says("Your seat is now played from elsewhere")
    expect(status).to_contain_text("Your move")
    expect(white[".movable, .clock:visible"]).to_have_count(0)

    white.button("Play here").click()
    expect(status).to_contain_text("played from elsewhere")
    play(white, black, "e2e4")


def test_a_closed_room_stops_its_guest_and_its_seat_is_forgotten(server, visit):
    host = visit(server.url).create("Ann")
    guest = visit(host.link()).join("Bob")
    assert "seat:" in guest.page.evaluate("Object.keys(localStorage).join()")
    host.confirm("Leave")
    guest.says("the host has left")
    for tab in host, guest:
        assert "seat:" not in tab.page.evaluate("Object.keys(localStorage).join()")


@pytest.mark.parametrize(
    ("fault", "copies"), [("move lost", 2), ("answer lost", 1), ("silence", 2)]
)
def test_a_move_in_flight_is_played_exactly_once(game, fault, copies):
    white, black = game()
    moves, urls = [], []

    def relay(socket):
        """Breaks the first connection at its first move."""
        is_broken = False

        def from_page(text):
            nonlocal is_broken
            if json.loads(text)["type"] == "move":
                moves.append(json.loads(text))
                is_broken = len(moves) == 1
            if not is_broken or fault == "answer lost":
                upstream.send(text)
            elif fault == "move lost":
                socket.close()

        def from_server(text):
            if not is_broken:
                socket.send(text)
            elif fault == "answer lost" and "e2e4" in json.loads(text).get("moves", []):
                socket.close()

        urls.append(socket.url)
        upstream = socket.connect_to_server()
        socket.on_message(from_page)
        upstream.on_message(from_server)

    white.page.route_web_socket("**", relay)
    white.page.reload()
    white.click_move("e2e4")
    white.shows(e4="white pawn")
    white.lists("e4")
    black.click_move("e7e5")
    white.says("Your move").lists("e4 e5")
    assert moves == copies * [{"type": "move", "uci": "e2e4", "ply": 0}]
    assert urls == 2 * [white.link().replace("http:", "ws:")]


def test_it_plays_with_its_storage_blocked(server, visit):
    white = visit(server.url)
    white.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get() { throw new DOMException("Blocked"); } });
    }""")
    white.page.reload()
    black = visit(white.create("Ann").link()).join("Bob")
    white.start()
    white.click_move("e2e4")
    black.lists("e4")
