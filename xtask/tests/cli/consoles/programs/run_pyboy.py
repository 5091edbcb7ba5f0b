"""Runs a Game Boy's ROM in PyBoy, and saves its screen as RGBA: run_pyboy.py ROM SCREEN."""

import sys
from pathlib import Path

from pyboy import PyBoy

rom, screen = sys.argv[1:]
emulator = PyBoy(rom, window="null", sound_emulated=False)
emulator.tick(300)
Path(screen).write_bytes(emulator.screen.ndarray.tobytes())
emulator.stop(save=False)
