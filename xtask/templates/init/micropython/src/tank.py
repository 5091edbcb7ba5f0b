"""An aquarium, on any `framebuf.FrameBuffer` of 240 x 135 pixels."""

import assets
import framebuf

WIDTH: int = 240
HEIGHT: int = 135
SURFACE: int = 16

# Where each starts, and how many pixels it moves in a second.
FISH: tuple[tuple[int, int, int, int], ...] = (
    (84, 28, 22, assets.ANIMALS_SKIN_CORAL),
    (150, 52, 34, assets.ANIMALS_SKIN_LEMON),
    (96, 82, 15, assets.ANIMALS_SKIN_CORAL),
)
BUBBLES: tuple[tuple[int, int, int], ...] = ((48, 40, 18), (54, 96, 24), (218, 56, 14))


def draw(screen: framebuf.FrameBuffer, ms: int) -> None:
    """Draws the tank as it is so long after the start."""
    screen.fill(assets.ROLE_WATER[assets.theme])

    weed, sand = assets.SCENERY_WEED, assets.SCENERY_SAND
    for x in (14, 166, 196):
        assets.draw(screen, weed, x, 78, assets.frame_at(weed, ms))
    for x in range(0, WIDTH, sand.width):
        assets.draw(screen, sand, x, HEIGHT - sand.height)
    for x, y, speed in BUBBLES:
        depth = (y - ms * speed // 1000) % (HEIGHT - 20)
        assets.draw(screen, assets.SCENERY_BUBBLE, x, depth)

    fish = assets.ANIMALS_FISH
    for x, y, speed, skin in FISH:
        # One that has left on the right comes back on the left.
        nose = (x + fish.width + ms * speed // 1000) % (WIDTH + fish.width)
        assets.draw(screen, fish, nose - fish.width, y, assets.frame_at(fish, ms), skin)

    draw_heading(screen, "Coral Bay", "A: lights")


def draw_heading(screen: framebuf.FrameBuffer, left: str, right: str) -> None:
    font, color = assets.PIXEL_FONT, assets.ROLE_TEXT[assets.theme]
    screen.fill_rect(0, 0, WIDTH, SURFACE, assets.ROLE_SURFACE[assets.theme])
    assets.text(screen, font, left, 6, 4, color)
    x = WIDTH - 6 - assets.text_width(font, right)
    assets.text(screen, font, right, x, 4, color)
