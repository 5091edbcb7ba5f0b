"""Uses the page in one tab, as a person would."""

import re

from playwright.sync_api import expect

# Only a test that is failing waits this long.
PATIENCE_MS = 30_000

PHONE = {
    "viewport": {"width": 320, "height": 568},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}


class Tab:
    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.goto(url)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def new_tab(self, url):
        """Opens another tab of the same browser."""
        return Tab(self.page.context, url)

    def button(self, name, within="main"):
        return self[within].get_by_role("button", name=name, exact=True)

    def confirm(self, name):
        """Presses a button, and then its namesake in the question that follows."""
        self.button(name).click()
        self.button(name, "dialog").click()

    def create(self, name, clock="None"):
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_role("radio", name=clock, exact=True).check()
        self.button("Create a room").click()
        return self.says("Waiting for an opponent to join")

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.button("Join").click()
        expect(self["#bottom-player .name"]).to_have_text(name)
        return self

    def start(self):
        self.button("Start the game").click()
        self.says("Your move")

    def link(self):
        return self["#link"].input_value()

    def code(self):
        return self.link()[-4:]

    def says(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)
        return self

    def chat(self, text):
        self["#chat-text"].fill(text)
        self["#chat-text"].press("Enter")

    def square(self, name):
        return self[f"[data-square={name}]"]

    def shows(self, **squares):
        """Waits until each square's label for screen readers is this, after the square's name."""
        for name, words in squares.items():
            expect(self.square(name)).to_have_attribute(
                "aria-label", f"{name}, {words}"
            )

    def centre(self, name):
        box = self.square(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def can_move(self, name):
        expect(self.square(name)).to_have_class(re.compile("movable"))

    def click_move(self, uci):
        self.can_move(uci[:2])
        self.page.mouse.click(*self.centre(uci[:2]))
        self.page.mouse.click(*self.centre(uci[2:4]))

    def hold(self, uci):
        """Drags a piece with the mouse, and does not let go."""
        self.can_move(uci[:2])
        self.page.mouse.move(*self.centre(uci[:2]))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(uci[2:4]), steps=2)

    def drag_move(self, uci):
        self.hold(uci)
        self.page.mouse.up()

    def moves(self):
        return self["#moves button"].all_text_contents()

    def lists(self, moves):
        expect(self["#moves button"]).to_have_text(moves.split())


def play(white, black, moves):
    """Clicks through moves in UCI, from whichever side's turn it is, until both tabs list them."""
    for ply, uci in enumerate(moves.split(), len(white.moves())):
        (white, black)[ply % 2].click_move(uci)
        for tab in white, black:
            expect(tab["#moves button"]).to_have_count(ply + 1)
