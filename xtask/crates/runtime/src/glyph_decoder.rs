//! Decodes a glyph of a modelled font, which is what `compress = "smallest"` can make.

use embedded_graphics::geometry::Size;

use super::font_data::FontData;
use super::glyph::{Glyph, Paint, Run};
use super::glyph_model::ModelCoder;
use super::glyph_strip::{STRIP_WIDTH, Strip};
use super::needs;
use super::range_coder::{Interval, RangeDecoder};

/// Visits the runs of equal alpha in a glyph that has no colours. Only those within `wanted` of its
/// top left corner are sure to be visited, since decoding stops after them.
///
/// This is not inlined, so that the program's other fonts do not pay for its stack.
#[inline(never)]
pub(super) fn for_each_run<F: FontData, E>(
    glyph: &Glyph,
    font: F,
    wanted: Size,
    mut visit: impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let header = font.header();
    // In a font with colours, the glyph's kind has a byte to itself.
    let kind_bytes = u32::from(needs::COLOR_TEXT && header.has_colors);
    let bytes = font.bytes(header.pixels + glyph.offset + kind_bytes);
    let mut answers =
        ModelCoder::new(font.model(), RangeDecoder { bytes, interval: Interval::START });
    let wanted = wanted.component_min(Size::new(glyph.width, glyph.height));
    let mut left = 0;
    while left < wanted.width {
        let mut strip = Strip::new(glyph.width - left, glyph.height, header.bpp);
        let next_left = left + STRIP_WIDTH as u32;
        // The next strip's answers follow all of this one's.
        let bottom = if next_left < wanted.width { glyph.height } else { wanted.height };
        let mut y = 0;
        while y < bottom && !font.has_failed() {
            let height = read_band(&mut strip, &mut answers);
            let mut x = left;
            for run in strip.alphas().chunk_by(|alpha, next| alpha == next) {
                let width = run.len() as u32;
                if run[0] != 0 {
                    visit(Run { x, y, width, height, paint: Paint::of_text(run[0]) })?;
                }
                x += width;
            }
            y += height;
        }
        left = next_left;
    }
    Ok(())
}

/// Decodes a strip's next band, and returns its height. All styles and targets share this code.
#[inline(never)]
fn read_band(
    strip: &mut Strip,
    answers: &mut ModelCoder<'_, RangeDecoder<impl Iterator<Item = u8>>>,
) -> u32 {
    strip.code_band(answers, 0, &[])
}
