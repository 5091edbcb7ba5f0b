//! Says which glyphs of an OpenType font are wanted, and how they are to be drawn.

use std::collections::BTreeSet;

use crate::model::depth::Depth;
use crate::model::font::Hinting;
use crate::source::Spanned;

pub(crate) struct Request<'a> {
    /// Pixels to the em. A font that is only bitmaps, of one size, needs none.
    pub size: Option<u16>,
    pub depth: Depth,
    pub hinting: Hinting,
    pub weight: Option<Spanned<u16>>,
    pub is_kerned: bool,
    pub is_fallback: bool,
    pub wanted: &'a BTreeSet<char>,
}
