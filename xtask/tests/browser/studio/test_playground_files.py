"""Holds the playground's downloads to what the command line writes, byte for byte."""

import json
import random
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageFilter
from session import REPOSITORY, TEMPLATES, files_in

RELEASES = REPOSITORY / "xtask/tests/release"
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
OUTPUTS = """
[[outputs]]
format = "rust"
path = "out/rust"
[[outputs]]
format = "bin"
path = "out/bin"
"""


def assert_download_equals_gen(playground):
    playground.run("gen")
    expected = files_in(playground.folder)
    playground.save()
    downloaded = files_in(playground.folder)
    assert sorted(downloaded) == sorted(expected)
    assert [it for it in expected if downloaded[it] != expected[it]] == []
    playground.run("gen", "--check")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / name).write_text(text)


@pytest.mark.parametrize("project", ["chess", *TEMPLATES])
def test_a_project_of_the_site(playground, project):
    playground.open(project, "sizes")
    assert_download_equals_gen(playground)


@pytest.mark.parametrize(
    "project", ["4dcc567/projects/orchard", "d9ebb7b/projects/harbour"]
)
def test_a_released_project_with_its_old_outputs(playground, project):
    """These have Tiled maps, bitmap fonts, Aseprite files, GIFs and BMPs."""
    shutil.copytree(RELEASES / project, playground.folder)
    playground.open(view="sizes")
    assert_download_equals_gen(playground)


def photos(folder):
    noise = random.Random(1).randbytes(3 * 24 * 18)
    photo = Image.frombytes("RGB", (24, 18), noise).resize((96, 72), Image.BICUBIC)
    photo.save(folder / "plain.jpg")
    photo.save(folder / "progressive.jpg", progressive=True, subsampling=0)
    photo.save(folder / "lossy.webp")
    photo.putalpha(photo.convert("L").filter(ImageFilter.BLUR))
    photo.save(folder / "lossless.webp", lossless=True)
    photo.save(folder / "soft.png")
    treatments = [
        'bpp = 24\nalpha = "keep"',
        'bpp = 16\nresize = [61, 47]\nalpha_threshold = 90\ncompress = "lz"',
        'colors = 16\nmatte = "#336699"\ndither = "floyd-steinberg"',
    ]
    files = 'files = ["*.jpg", "*.webp", "*.png"]'
    return "".join(
        f'[[sprites]]\nname = "photos{number}"\n{files}\n{treatment}\n'
        for number, treatment in enumerate(treatments)
    )


def outlines(folder):
    shutil.copy(FONT, folder)
    drawing = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">
      <radialGradient id="a"><stop stop-color="gold"/><stop offset="1" stop-color="teal"/>
      </radialGradient><filter id="b"><feGaussianBlur stdDeviation="0.7"/></filter>
      <circle cx="12" cy="12" r="9" fill="url(#a)" filter="url(#b)"/>
      <path d="M3 4a9 5 20 0 1 15 14" fill="none" stroke="#c33" transform="rotate(17 12 12)"/>
    </svg>"""
    write(folder, {"sun.svg": drawing})
    return f"""
        sprites = [{{ name = "icons", files = "sun.svg", sizes = [17, 48], bpp = 24 }}]
        fonts = [
          {{ name = "sharp", file = "{FONT.name}", size = 11, bpp = 1 }},
          {{ name = "smooth", file = "{FONT.name}", size = 19, bpp = 4, chars = "0x20-0xFF" }},
        ]
    """


def ldtk(folder):
    noise = random.Random(1).randbytes(3 * 8 * 4)
    Image.frombytes("RGB", (8, 4), noise).save(folder / "sheet.png")
    tiles = [{"px": [4 * x, 0], "t": x % 2, "f": x} for x in range(4)]
    bat = {
        "__identifier": "Bat",
        "px": [3, 2],
        "width": 2,
        "height": 2,
        "__pivot": [0, 1],
    }
    layers = [
        {"__identifier": "Things", "__gridSize": 4, "entityInstances": [bat]},
        {
            "__identifier": "Walls",
            "__gridSize": 4,
            "__tilesetDefUid": 7,
            "gridTiles": tiles,
        },
    ]
    tileset = {"uid": 7, "identifier": "Set", "relPath": "sheet.png", "tileGridSize": 4}
    level = {"identifier": "Cave", "pxWid": 16, "pxHei": 4, "layerInstances": layers}
    world = {"defaultGridSize": 4, "defs": {"tilesets": [tileset]}, "levels": [level]}
    write(folder, {"world.ldtk": world})
    return 'maps = [{ name = "levels", files = "world.ldtk", bpp = 16 }]'


def palettes(folder):
    """Has each palette file, and colours that floating-point functions work out."""
    (folder / "palettes").mkdir()
    for name in [
        "adobe.act",
        "gimp.gpl",
        "jasc.pal",
        "lospec.hex",
        "riff.pal",
        "shades.ase",
    ]:
        shutil.copy(RELEASES / "d9ebb7b/convert/inputs" / name, folder / "palettes")
    blue = {"colorSpace": "oklch", "components": [0.61, 0.31, 260]}
    brand = """
        tokens = ["../tokens/brand.tokens.json", "../tokens/brand.css"]
        slots = { 0 = "{blue}", 1 = "{warm}", 2 = "color(display-p3 0.9 0.2 0.1)" }
        ramps.sea = { color = "#2969C5", steps = 11 }
    """
    files = {
        "tokens/brand.tokens.json": {"blue": {"$type": "color", "$value": blue}},
        "tokens/brand.css": ":root { --warm: lch(70% 55 65); }",
        "palettes/brand.toml": brand,
        "palettes/night.toml": 'extends = "brand"\nadjust = { lightness = 0.7, chroma = 0.6 }',
        "dot.txt": ".1\n1.\n",
    }
    write(folder, files)
    return 'default_palette = "brand"\nsprites = [{ name = "dots", files = "dot.txt" }]'


@pytest.mark.parametrize("make_inputs", [photos, outlines, ldtk, palettes])
def test_other_inputs(playground, make_inputs):
    playground.folder.mkdir()
    tables = make_inputs(playground.folder)
    write(playground.folder, {"assets.toml": f"version = 1\n{tables}\n{OUTPUTS}"})
    playground.open(view="sizes")
    assert_download_equals_gen(playground)
