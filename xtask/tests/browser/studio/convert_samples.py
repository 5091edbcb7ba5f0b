"""Makes a sample of each kind of file that Convert takes."""

import json
import math
import random
import shutil
import struct
import zlib
from pathlib import Path

from PIL import Image, ImageCms, ImageDraw
from session import REPOSITORY

RELEASED = REPOSITORY / "xtask/tests/release"
TEMPLATES = REPOSITORY / "xtask/templates/init"
# Debian's fonts-dejavu-core has it.
OUTLINE_FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def make_samples(folder):
    photo = make_photo(96, 72)
    photo.save(folder / "photo.png", icc_profile=wide_gamut_profile())
    photo.save(folder / "photo.bmp")
    turned = Image.Exif()
    turned[0x0112] = 6
    photo.save(
        folder / "photo.jpg", quality=85, exif=turned, icc_profile=wide_gamut_profile()
    )
    glow = photo.convert("RGBA")
    glow.putalpha(
        Image.radial_gradient("L").resize(photo.size).point(lambda it: 255 - it)
    )
    glow.save(folder / "glow.webp", quality=80)

    frames = [make_ball(step) for step in range(4)]
    lengths = [60, 80, 100, 120]
    frames[0].save(
        folder / "ball.gif",
        save_all=True,
        append_images=frames[1:],
        duration=lengths,
        disposal=2,
    )
    make_atlas(frames, folder)
    frames[0].save(folder / "ball.png")
    (folder / "sunset.hex").write_text(
        "5d275d\nb13e53\nef7d57\nffcd75\n41a6f6\nf4f4f4\n"
    )
    (folder / "sans.woff").write_bytes(as_woff(OUTLINE_FONT.read_bytes()))
    shutil.copy(OUTLINE_FONT, folder / "sans.ttf")
    for path in [
        TEMPLATES / "epaper/photos/lake.svg",
        TEMPLATES / "lvgl/art/icons/cloud.svg",
        TEMPLATES / "shared/pixel.png",
        RELEASED / "d9ebb7b/convert/inputs/walk.aseprite",
        RELEASED / "4dcc567/convert/inputs/body.bdf",
        RELEASED / "4dcc567/projects/orchard/fonts/kerned.fnt",
        RELEASED / "4dcc567/projects/orchard/fonts/kerned.png",
    ]:
        shutil.copy(path, folder)


def make_photo(width, height):
    """Makes a picture with gradients, waves and grain, in thousands of colours."""
    grain = random.Random(1)

    def color(x, y):
        wave = 128 + 100 * math.sin(x / 7) * math.cos(y / 5)
        channels = (255 * x / width, wave, 255 * y / height)
        return [min(255, int(it) + grain.randrange(12)) for it in channels]

    pixels = [it for y in range(height) for x in range(width) for it in color(x, y)]
    return Image.frombytes("RGB", (width, height), bytes(pixels))


def wide_gamut_profile():
    """Makes an ICC profile with the primaries of Display P3, which has to be converted."""
    profile = bytearray(
        ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    )
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    [tags] = struct.unpack_from(">I", profile, 128)
    for name, offset, _ in struct.iter_unpack(">4sII", profile[132 : 132 + 12 * tags]):
        if name in primaries:
            fixed = [round(it * 65536) for it in primaries[name]]
            struct.pack_into(">3i", profile, offset + 8, *fixed)
    return bytes(profile)


def make_ball(step):
    frame = Image.new("RGBA", (24, 24))
    top = 1 + 3 * step
    pen = ImageDraw.Draw(frame)
    pen.ellipse((6, top, 17, top + 11), fill="#EF7D57", outline="#1A1C2C")
    pen.rectangle((9, top + 3, 10, top + 4), fill="#F4F4F4")
    return frame


def make_atlas(frames, folder):
    """Writes frames as Aseprite exports them: a sheet, and JSON that names it."""
    sheet = Image.new("RGBA", (24 * len(frames), 24))
    listed = []
    for number, frame in enumerate(frames):
        sheet.paste(frame, (24 * number, 0))
        area = {"x": 24 * number, "y": 0, "w": 24, "h": 24}
        listed.append(
            {"filename": f"bounce {number}.png", "frame": area, "duration": 90}
        )
    sheet.save(folder / "bounce-sheet.png")
    tags = [{"name": "fall", "from": 1, "to": 3, "direction": "forward"}]
    meta = {"image": "bounce-sheet.png", "frameTags": tags}
    (folder / "bounce.json").write_text(json.dumps({"frames": listed, "meta": meta}))


def as_woff(font):
    """Wraps a TrueType font as WOFF 1, with each table compressed."""
    flavor, count = struct.unpack_from(">4sH", font)
    directory, data = b"", b""
    start = 44 + 20 * count
    for tag, checksum, offset, size in struct.iter_unpack(
        ">4sIII", font[12 : 12 + 16 * count]
    ):
        table = font[offset : offset + size]
        stored = min(table, zlib.compress(table, 1), key=len)
        directory += struct.pack(
            ">4sIIII", tag, start + len(data), len(stored), size, checksum
        )
        data += stored + bytes(-len(stored) % 4)
    header = struct.pack(
        ">4s4sIHxxI24x", b"wOFF", flavor, start + len(data), count, len(font)
    )
    return header + directory + data
