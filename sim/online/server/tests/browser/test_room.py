"""Enters rooms, and uses all that surrounds the board."""

import json
import re

from playwright.sync_api import expect
from server import Server
from tab import PHONE, play


def test_a_draw_is_ignored_declined_and_agreed_and_a_rematch_swaps_the_sides(game):
    white, black = game()
    white.button("Resign").click()
    white.button("Cancel", "dialog").click()
    white.confirm("Offer draw")
    white.says("You have offered a draw")
    black.says("Ann offers a draw").button("Ignore").click()
    expect(black["#offer"]).to_be_empty()
    play(white, black, "e2e4 e7e5")
    expect(white["#offer"]).to_be_empty()

    black.confirm("Offer draw")
    white.confirm("Accept draw")
    black.says("Both players agreed. Draw")
    black.button("See the board").click()
    black.button("Rematch").click()
    white.says("Bob offers a rematch").button("Accept rematch", "#controls").click()
    black.says("Your move").lists("")
    play(black, white, "d2d4")
    expect(white["#result"]).to_be_hidden()

    white.confirm("Leave")
    black.says("Black left the game. You win")
    expect(white.button("Create a room")).to_be_visible()
    assert "room" not in white.page.url


def test_a_third_person_is_told_that_the_room_is_full_and_watches(server, visit, game):
    white, black = game()
    play(white, black, "f2f3 e7e5")
    watcher = visit(server.url)
    watcher["#code"].fill(white.code().lower())
    watcher.button("Join").click()
    expect(watcher.page.get_by_role("alert")).to_contain_text("you can watch it")
    watcher.button("Watch").click()
    watcher.lists("f3 e5")
    watcher.page.reload()
    watcher.says("White to move")
    expect(watcher[".movable, #resign:visible, #chat-form:visible"]).to_have_count(0)
    black.chat("Watch this")
    expect(watcher.page.get_by_role("log")).to_have_text("Bob Watch this")
    play(white, black, "g2g4 d8h4")
    watcher.says("Checkmate. Black wins")


def test_a_link_to_no_room_says_so(server, visit):
    tab = visit(f"{server.url}?room=<b>")
    expect(tab.page.get_by_role("alert")).to_contain_text("four letters")
    tab.page.goto(f"{server.url}?room=bcdf")
    tab.button("Join").click()
    expect(tab.page.get_by_role("alert")).to_have_text("There is no room BCDF")
    expect(tab.button("Create a room")).to_be_visible()


def test_html_in_names_and_chat_stays_text(server, visit):
    name, line = "<img src=x><b>&amp;", "<script>document.title='x'</script><img src=x>"
    white = visit(server.url).create(name)
    black = visit(white.link()).join("</bdi><i>B")
    black.says(f"Waiting for {name} to start")
    white.chat(line)
    expect(black.page.get_by_role("log")).to_have_text(f"{name} {line}")
    expect(black["#top-player .name"]).to_have_text(name)
    white.page.close()
    again = white.new_tab(server.url)
    expect(again["#seats"]).to_have_text(f"Resume {black.code()} as {name}")
    for tab in black, again:
        expect(tab["body :is(img, script, b, i)"]).to_have_count(0)


def test_a_phone_shows_a_line_of_chat_that_is_out_of_view(game):
    white, black = game(**PHONE)
    black.chat("<b>Hello")
    expect(white["#chat-preview"]).to_have_text("Bob <b>Hello")
    expect(black["#chat-preview"]).to_be_empty()


def test_only_the_movers_clock_runs(game):
    white, black = game("3+2")
    expect(black["h1"]).to_contain_text("3+2")
    expect(black["#top-player .clock"]).to_have_text(re.compile(r"^2:\d\d$"))
    expect(black["#bottom-player .clock"]).to_have_text("3:00")
    expect(black[".clock.low"]).to_have_count(0)
    play(white, black, "e2e4")
    expect(black["#bottom-player .clock"]).to_have_text(re.compile(r"^2:\d\d$"))


def test_a_clock_runs_low_and_the_server_ends_the_game(server, visit):
    def shorten_clock(socket):
        def send(text):
            upstream.send(json.dumps({**json.loads(text), "seconds": 1}))

        upstream = socket.connect_to_server()
        socket.on_message(send)

    white = visit(server.url)
    white.page.route_web_socket("**", shorten_clock)
    white.page.reload()
    black = visit(white.create("Ann", "1+0").link()).join("Bob")
    white.button("Start the game").click()
    black.says("White ran out of time. You win")
    expect(black[".clock.low"]).to_have_text(["0:00.0"])


def test_the_link_is_copied_with_and_without_a_secure_context(visit, tmp_path):
    with Server(tmp_path, "--allow-origin", "http://chess.test") as server:
        for host, is_secure in ("127.0.0.1", True), ("chess.test", False):
            url = f"http://{host}:{server.port}/"
            tab = visit(url).create("Ann")
            assert tab.page.evaluate("isSecureContext") == is_secure
            tab.button("Copy").click()
            expect(tab["#copy"]).to_have_text("Copied")
            tab["#chat-text"].press("ControlOrMeta+v")
            expect(tab["#chat-text"]).to_have_value(f"{url}?room={tab.code()}")
