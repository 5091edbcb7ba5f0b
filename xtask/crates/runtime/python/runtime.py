"""Sprites, colours and fonts, and functions that draw them on any `framebuf.FrameBuffer`.

It needs MicroPython 1.26, whose `blit` takes pixels that are read-only. Frozen into the firmware,
they are then drawn straight from flash.
"""

import struct
from collections import namedtuple

import framebuf
from uctypes import addressof

# The number of the theme to draw in. A program may set it at any time.
theme: int = 0

_channels: tuple[int, ...] = ()
_is_swapped: bool = False

# `frames` are sources for `blit`, and `inks[skin][theme]` is the key and the palette to give it.
Sprite = namedtuple("Sprite", "width height pivot ms frames inks")
Font = namedtuple(
    "Font",
    "ascent line_height format characters record glyphs bitmaps columns kerning",
)


def draw(
    target: framebuf.FrameBuffer,
    sprite: Sprite,
    x: int,
    y: int,
    frame: int = 0,
    skin: int = 0,
) -> None:
    """Draws a frame with its top left pixel at (x, y)."""
    key, palette = sprite.inks[skin][theme]
    target.blit(sprite.frames[frame], x, y, key, palette)


def frame_at(sprite: Sprite, ms: int) -> int:
    """Returns the frame that a repeating animation shows `ms` after it started."""
    ms %= max(sum(sprite.ms), 1)
    for frame, length in enumerate(sprite.ms):
        ms -= length
        if ms < 0:
            return frame
    return 0


def draw_tinted(
    target: framebuf.FrameBuffer,
    sprite: Sprite,
    x: int,
    y: int,
    color: int,
    background: int | None = None,
    frame: int = 0,
) -> None:
    """Draws coverage in any colour. Give a `background` to get smooth edges."""
    source = sprite.frames[frame]
    key, palette = _ramp(_levels[source[3]], color, background)
    target.blit(source, x, y, key, palette)


def text(
    target: framebuf.FrameBuffer,
    font: Font,
    string: str,
    x: int,
    y: int,
    color: int,
    background: int | None = None,
) -> None:
    """Draws lines of text from their top left corner. A `background` smooths edges."""
    key, palette = _ramp(_levels[font.format], color, background)
    bitmaps = memoryview(font.bitmaps)
    for line in string.split("\n"):
        glyphs, _ = _set_line(font, line)
        for start, width, height, left, top in glyphs:
            source = (bitmaps[start:], width, height, font.format)
            target.blit(source, x + left, y + top, key, palette)
        y += font.line_height


def text_width(font: Font, string: str) -> int:
    """Returns how far the longest line moves the pen."""
    return max(_set_line(font, line)[1] for line in string.split("\n"))


def _set_line(font: Font, line: str) -> tuple[list[tuple[int, ...]], int]:
    """Lays out a line. Returns each visible glyph with its place, and the width."""
    size = struct.calcsize(font.record)
    glyphs: list[tuple[int, ...]] = []
    pen = 0
    row_before = 0
    for character in line:
        # A character that is not found gets record 0, which is the replacement's.
        number = font.characters.find(character) + 1
        record = struct.unpack_from(font.record, font.glyphs, number * size)
        start, width, height, advance, row, column, left, top = record
        if row_before and column:
            place = (row_before - 1) * font.columns + column - 1
            pen += struct.unpack_from("b", font.kerning, place)[0]
        if width:
            glyphs.append((start, width, height, pen + left, top))
        pen += advance
        row_before = row
    return glyphs, pen


_levels: dict[int, int] = {
    framebuf.MONO_HLSB: 2,
    framebuf.GS2_HMSB: 4,
    framebuf.GS4_HMSB: 16,
    framebuf.GS8: 256,
}


def _ramp(
    levels: int, color: int, background: int | None
) -> tuple[int, framebuf.FrameBuffer]:
    """Builds the key and the palette for coverage of this many levels."""
    if background is None or not _channels:
        clear = levels // 2
        drawn = [color] * clear
    else:
        clear = 1
        drawn = [
            _mix(background, color, level, levels - 1) for level in range(1, levels)
        ]
    key = 0
    while key in drawn:
        key += 1
    return _inks(key, [key] * clear + drawn)


def _mix(under: int, over: int, part: int, whole: int) -> int:
    under, over = _swap(under), _swap(over)
    mixed = 0
    for mask in _channels:
        half_step = (mask & -mask) * whole // 2
        total = (under & mask) * (whole - part) + (over & mask) * part
        mixed |= (total + half_step) // whole & mask
    return _swap(mixed)


def _swap(color: int) -> int:
    return (color & 0xFF) << 8 | color >> 8 if _is_swapped else color


def _inks(
    key: int, colors: list[int] | tuple[int, ...]
) -> tuple[int, framebuf.FrameBuffer]:
    """Builds a palette. Its 16 bits leave room for a key that is no display colour."""
    palette = framebuf.FrameBuffer(
        bytearray(2 * len(colors)), len(colors), 1, framebuf.RGB565
    )
    for value, color in enumerate(colors):
        palette.pixel(value, 0, color)
    return key, palette


def _aligned(pixels: bytes) -> bytes | bytearray:
    """Copies bytes that start at an odd address, where some chips cannot read words."""
    return bytearray(pixels) if addressof(pixels) % 2 else pixels
