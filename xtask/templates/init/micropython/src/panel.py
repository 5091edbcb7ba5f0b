"""The ST7789 of a Waveshare Pico-LCD-1.14. For another display, replace this file."""

import time

import framebuf
from machine import SPI, Pin

WIDTH: int = 240
HEIGHT: int = 135
# The glass shows only this part of the controller's memory.
LEFT: int = 40
TOP: int = 53


class Panel:
    def __init__(self) -> None:
        self.pixels = bytearray(2 * WIDTH * HEIGHT)
        self.screen = framebuf.FrameBuffer(self.pixels, WIDTH, HEIGHT, framebuf.RGB565)
        self.spi = SPI(1, baudrate=31_250_000, sck=Pin(10), mosi=Pin(11), miso=None)
        self.is_data = Pin(8, Pin.OUT)
        self.is_idle = Pin(9, Pin.OUT, value=1)

        reset = Pin(12, Pin.OUT, value=0)
        time.sleep(0.01)
        reset.value(1)
        time.sleep(0.12)
        self.send(0x11)  # wake
        time.sleep(0.12)
        self.send(0x3A, b"\x55")  # RGB565
        self.send(0x36, b"\x60")  # landscape
        self.send(0x21)  # invert, as this glass needs
        self.send(0x2A, span(LEFT, WIDTH))
        self.send(0x2B, span(TOP, HEIGHT))
        self.send(0x29)  # display on
        Pin(13, Pin.OUT, value=1)  # backlight

    def show(self) -> None:
        self.send(0x2C, self.pixels)

    def send(self, command: int, data: bytes | bytearray = b"") -> None:
        self.is_idle.value(0)
        self.is_data.value(0)
        self.spi.write(bytes([command]))
        self.is_data.value(1)
        self.spi.write(data)
        self.is_idle.value(1)


def span(first: int, count: int) -> bytes:
    return first.to_bytes(2, "big") + (first + count - 1).to_bytes(2, "big")
