"""Drives `sim terminal` in a pseudo-terminal. No other module knows its flags or its keys.

Nothing here reads its screen. What it has seen of a game is taken from its PGN file.
"""

import os
import pty
import subprocess
import termios
import threading
import time

from tab import PATIENCE_MS

UP, DOWN, RIGHT, LEFT, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\r"
REMATCH = "n"
RETRY_SECONDS = 0.3


class Terminal:
    """Joins a room as its guest."""

    def __init__(self, server, room, name, home):
        self.pgn = home / "games.pgn"
        self.keyboard, device = pty.openpty()
        termios.tcsetwinsize(device, (40, 120))
        flags = ["--server", f"ws://127.0.0.1:{server.port}", "--room", room]
        flags += ["--name", name, "--ascii", "--pgn", self.pgn]
        self.process = subprocess.Popen(
            [os.environ["SIM"], "terminal", *flags],
            stdin=device,
            stdout=device,
            stderr=device,
            env={"HOME": str(home)},
            start_new_session=True,
        )
        os.close(device)
        self.reader = threading.Thread(target=self._discard_screen)
        self.reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        os.close(self.keyboard)

    def move(self, uci, side, is_played):
        """Steers the cursor through a move. It cannot be a promotion."""
        keys = ""
        for square in uci[:2], uci[2:]:
            right, up = "abcdefgh".index(square[0]), int(square[1]) - 1
            if side == "black":
                right, up = 7 - right, 7 - up
            keys += 7 * LEFT + 7 * DOWN + right * RIGHT + up * UP + ENTER
        self._press_until(keys, is_played)

    def offer_rematch(self, is_offered):
        self._press_until(REMATCH, is_offered)

    def has_recorded(self, text):
        """Waits until its PGN file holds this text, however the lines are wrapped."""
        self._press_until("", lambda: text in " ".join(self.pgn.read_text().split()))

    def _press_until(self, keys, is_done):
        """Repeats keys until they work, since they do nothing while it waits or reconnects."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        pressed_at = 0
        while not is_done():
            assert self.process.poll() is None, "the terminal has quit"
            assert time.monotonic() < deadline, f"nothing came of the keys {keys!r}"
            if time.monotonic() > pressed_at + RETRY_SECONDS:
                os.write(self.keyboard, keys.encode())
                pressed_at = time.monotonic()
            time.sleep(0.02)

    def _discard_screen(self):
        """Reads what it draws until it exits, since it would block on a full buffer."""
        try:
            while os.read(self.keyboard, 65536):
                pass
        except OSError:
            pass
