//! Draws each glyph of a font into a cell of whole tiles. A pixel's slot is its coverage.

use super::bytes::TileBytes;
use crate::console::{Console, SIDE};
use crate::diagnostic::Diagnostic;
use crate::encode::font::unsupported::FormatLimits;
use crate::font::{Font, Glyph};
use crate::pixmap::{Pixmap, Size};

/// A table of characters has 16 bits for each.
const LAST: char = '\u{FFFF}';

pub struct TileFont {
    /// The tiles of each glyph in the order of the characters, row by row.
    pub tiles: TileBytes,
    /// The size of a glyph's cell, in tiles.
    pub cell: Size,
    /// How many columns of a cell are to the left of the pen.
    pub overhang: usize,
    /// The slot of a pixel that is fully covered. An empty one has slot 0.
    pub ink: u8,
}

impl TileFont {
    /// `is_streamed` is true if the program copies only the glyphs that it shows to the hardware.
    pub fn new(console: &Console, font: &Font, is_streamed: bool) -> Result<Self, Diagnostic> {
        let limits = FormatLimits { font, format: console.title };
        let (keys, depth) = (&font.name.span, console.depths[0]);
        limits.check_no_colors_or_external()?;
        limits.check_unkerned(LAST)?;
        limits.check_sizes(u8::MAX.into())?;
        if font.depth > depth {
            let (fault, limit) = (
                format!("has {} bits a pixel", font.depth.bits()),
                format!("has {}", depth.bits()),
            );
            return Err(limits.error(
                &fault,
                &limit,
                &format!("set {}", keys.setting("bpp", depth.bits())),
            ));
        }

        let glyphs = || font.face.glyphs.values();
        let overhang = glyphs().map(|glyph| -glyph.left).fold(0, i32::max);
        let right =
            glyphs().map(|glyph| glyph.advance.max(glyph.left + glyph.width())).fold(1, i32::max);
        let tiles = |pixels: i32| (pixels.max(1) as usize).div_ceil(SIDE);
        let cell = Size { width: tiles(overhang + right), height: tiles(font.face.line_height) };
        let (count, most) =
            (glyphs().len() * cell.area(), console.backgrounds.memory.most_tiles(depth));
        if count > most && !is_streamed {
            let help = format!(
                "leave characters out with {}; or if the program copies in only those that it shows, set {}",
                keys.key("chars"),
                keys.setting("streamed", true)
            );
            return Err(limits.error(
                &format!("takes {count} tiles"),
                &format!("holds {most}"),
                &help,
            ));
        }

        let mut tiles = TileBytes::new(console, depth);
        for glyph in glyphs() {
            let corner = (overhang + glyph.left, font.face.ascent - glyph.top);
            tiles.push(&in_cell(glyph, corner, cell.scaled(SIDE), depth.alpha_step()));
        }
        Ok(Self { tiles, cell, overhang: overhang as usize, ink: u8::MAX / depth.alpha_step() })
    }
}

/// Draws a glyph with its top left pixel at `(x, y)`. `step` is the alpha that each slot adds.
fn in_cell(glyph: &Glyph, (x, y): (i32, i32), size: Size, step: u8) -> Pixmap<u8> {
    let mut cell = Pixmap::new(size, vec![0; size.area()]);
    for (row, alphas) in glyph.alpha.iter().flat_map(Pixmap::rows).enumerate() {
        let start = (y as usize + row) * size.width + x as usize;
        for (slot, alpha) in cell.pixels_mut()[start..].iter_mut().zip(alphas) {
            *slot = alpha / step;
        }
    }
    cell
}
