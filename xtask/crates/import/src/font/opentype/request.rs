//! Says which glyphs of an OpenType font are wanted, and how they are to be drawn.

use std::collections::BTreeSet;

use gridsprite_model::depth::Depth;
use gridsprite_model::font::Hinting;
use gridsprite_model::source::Spanned;

pub struct Request<'a> {
    /// Pixels to the em. A font that is only bitmaps, of one size, needs none.
    pub size: Option<u16>,
    pub depth: Depth,
    pub hinting: Hinting,
    pub weight: Option<Spanned<u16>>,
    pub is_kerned: bool,
    pub is_fallback: bool,
    pub wanted: &'a BTreeSet<char>,
}
