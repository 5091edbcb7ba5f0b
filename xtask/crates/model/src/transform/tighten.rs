//! A glyph and a depth in, and as much of the glyph as that depth draws out.

use crate::depth::Depth;
use crate::font::Glyph;
use crate::pixmap::{Pixmap, Position, Size};

pub fn tighten(glyph: &Glyph, depth: Depth) -> Glyph {
    trimmed(stepped(glyph, depth))
}

/// With each alpha at the nearest that a depth holds.
fn stepped(glyph: &Glyph, depth: Depth) -> Glyph {
    let step = u16::from(depth.alpha_step());
    let mut glyph = glyph.clone();
    for alpha in glyph.alpha.iter_mut().flat_map(Pixmap::pixels_mut) {
        *alpha = ((u16::from(*alpha) + step / 2) / step * step) as u8;
    }
    glyph
}

/// Without its empty margins. It draws the same, in the same place.
fn trimmed(glyph: Glyph) -> Glyph {
    let blank = Glyph { advance: glyph.advance, ..Glyph::default() };
    let Some(alpha) = &glyph.alpha else { return blank };
    let inked = alpha.pixels().iter().enumerate().filter(|(_, alpha)| **alpha > 0);
    let corners = inked.map(|(index, _)| alpha.size().position_of(index)).map(|at| (at, at));
    let around = corners.reduce(|(first, last), (at, _)| {
        (Position { x: first.x.min(at.x), ..first }, Position { x: last.x.max(at.x), ..at })
    });
    let Some((first, last)) = around else { return blank };
    let size = Size { width: last.x - first.x + 1, height: last.y - first.y + 1 };
    let rows = alpha.rows().skip(first.y).take(size.height);
    let kept = rows.flat_map(|row| &row[first.x..=last.x]).copied();
    Glyph {
        left: glyph.left + first.x as i32,
        top: glyph.top - first.y as i32,
        alpha: Some(Pixmap::new(size, kept.collect())),
        ..blank
    }
}
