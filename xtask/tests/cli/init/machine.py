"""Stands in for a board. It prints the first frame that goes over SPI, and then ends the program.

The program's one argument is the level of the button's pin.
"""

import sys

DATA_COMMAND, CHIP_SELECT, BUTTON = 8, 9, 15
WRITE_PIXELS = b"\x2c"
levels = {BUTTON: int(sys.argv[1])}


class Pin:
    IN, OUT, PULL_UP = range(3)

    def __init__(self, number, mode=None, pull=None, value=None):
        self.number = number
        self.value(value)

    def value(self, level=None):
        if level is not None:
            levels[self.number] = level
        return levels.get(self.number)


class SPI:
    def __init__(self, bus, **settings):
        self.command = None

    def write(self, data):
        assert levels[CHIP_SELECT] == 0
        if levels[DATA_COMMAND] == 0:
            self.command = data
        elif self.command == WRITE_PIXELS:
            for at in range(0, len(data), 2):
                print(data[at : at + 2].hex())
            sys.exit()
