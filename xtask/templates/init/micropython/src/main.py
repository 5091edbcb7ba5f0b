"""Shows the tank, and switches its theme when button A is pressed."""

import time

import assets
import tank
from machine import Pin
from panel import Panel

FRAME_MS: int = 40


def main() -> None:
    panel = Panel()
    button = Pin(15, Pin.IN, Pin.PULL_UP)
    was_pressed = False
    ms = 0
    while True:
        is_pressed = not button.value()
        if is_pressed and not was_pressed:
            assets.theme = (assets.theme + 1) % assets.THEMES
        was_pressed = is_pressed

        tank.draw(panel.screen, ms)
        panel.show()
        time.sleep(FRAME_MS / 1000)
        ms += FRAME_MS


main()
