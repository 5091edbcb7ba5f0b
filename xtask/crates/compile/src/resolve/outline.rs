//! Finds the pixel values on the outlines of a group's sprites, for rules with `outline = true`.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::pixmap::Size;
use gridsprite_model::sprite::Pixels;

/// The least alpha that counts as drawn. A fainter pixel mostly shows what is behind it.
const HALF_COVERED: u8 = 128;

/// Lists the values of the edge pixels. An edge pixel is on the border of its frame, or has a
/// transparent pixel beside, above or below it.
pub(super) fn edge_values(group: &SpriteGroup) -> Vec<usize> {
    let mut is_on_edge = [false; 256];
    for frame in group.sprites.iter().flat_map(|sprite| &sprite.frames) {
        mark_edges(&frame.pixels, group.values.transparent, &mut is_on_edge);
    }
    (0..is_on_edge.len()).filter(|&value| is_on_edge[value]).collect()
}

fn mark_edges(pixels: &Pixels, is_zero_clear: bool, is_on_edge: &mut [bool; 256]) {
    let (values, alpha) = match pixels {
        Pixels::Inks(values) => (values.pixels(), None),
        Pixels::SoftInks { values, alpha } => (values.pixels(), Some(alpha.pixels())),
        Pixels::Coverage(_) => {
            is_on_edge[0] = true;
            return;
        }
        Pixels::Direct(_) => return,
    };
    let is_drawn = |index: usize| match alpha {
        Some(alpha) => alpha[index] >= HALF_COVERED,
        None => !is_zero_clear || values[index] != 0,
    };
    let Size { width, height } = pixels.size();
    for index in (0..values.len()).filter(|&index| is_drawn(index)) {
        let (x, y) = (index % width, index / width);
        let is_at_side = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        if is_at_side
            || ![index - 1, index + 1, index - width, index + width].into_iter().all(is_drawn)
        {
            is_on_edge[usize::from(values[index])] = true;
        }
    }
}
