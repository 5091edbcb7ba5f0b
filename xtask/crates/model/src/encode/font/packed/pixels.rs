//! Packs the pixels of all a font's glyphs.

use gridsprite_runtime::color_glyph::{GlyphKind, KIND_BITS};

use super::{color, modelled};
use crate::depth::Depth;
use crate::encode::bits::{BitWriter, bits_for};
use crate::encode::encoding::BitOrder;
use crate::encode::font::BitmapPool;
use crate::font::Glyph;

/// How the glyphs that have no colours are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Coding<'a> {
    Plain,
    /// Repeated rows, and repeated levels within a smooth row, are stored once.
    Repeats,
    /// A range coder takes each pixel at the chance that this model gives it.
    Modelled(&'a [u8]),
}

/// The pixels of all the glyphs, with equal ones stored once.
pub(super) struct GlyphBitmaps {
    pub is_compressed: bool,
    /// How many of the first `bytes` are the model, if there is one.
    pub model_length: usize,
    pub has_colors: bool,
    pub bytes: Vec<u8>,
    pub offsets: Vec<u32>,
}

impl GlyphBitmaps {
    pub fn new(glyphs: &[&Glyph], depth: Depth, coding: Coding<'_>) -> Self {
        let is_compressed = coding == Coding::Repeats;
        let model = if let Coding::Modelled(model) = coding { model } else { &[] };
        let mut pool = BitmapPool { bytes: model.to_vec(), ..BitmapPool::default() };
        let mut offsets: Vec<u32> = Vec::new();
        let has_colors = glyphs.iter().any(|glyph| glyph.colors.is_some());
        for glyph in glyphs {
            let mut bits = BitWriter::new(BitOrder::Lsb);
            let kind = color::kind_of(glyph);
            if has_colors {
                bits.put(kind as u32, KIND_BITS);
            }
            let mut stream: Vec<u8> = Vec::new();
            if kind != GlyphKind::Plain {
                color::write(glyph, kind, &mut bits);
            } else if let Coding::Modelled(model) = coding {
                stream = modelled::stream(glyph, depth, model);
            } else if is_compressed {
                write_compressed(&glyph.levels(depth), glyph.size().width, depth, &mut bits);
            } else {
                for level in glyph.levels(depth) {
                    bits.put(level.into(), depth.bits());
                }
            }
            offsets.push(pool.add([bits.finish(), stream].concat()) as u32);
        }
        if let Coding::Modelled(_) = coding {
            pool.bytes.extend([0; modelled::READ_AHEAD]);
        }
        Self { is_compressed, model_length: model.len(), has_colors, bytes: pool.bytes, offsets }
    }

    pub fn offset_bits(&self) -> u8 {
        bits_for(self.offsets.iter().copied().fold(0, u32::max))
    }

    /// Returns the size in bits of the pixels and their offsets.
    pub fn cost(&self) -> usize {
        8 * self.bytes.len() + self.offsets.len() * usize::from(self.offset_bits())
    }
}

/// Compresses a glyph. Each run of equal rows is a 1 for each repeat, a 0, and then the row's
/// pixels. At depths above one bit, a pixel is a 0 if it equals the pixel to its left, and
/// otherwise a 1 and its level.
fn write_compressed(levels: &[u8], width: usize, depth: Depth, bits: &mut BitWriter) {
    let rows: Vec<&[u8]> = levels.chunks(width.max(1)).collect();
    for band in rows.chunk_by(|above, below| above == below) {
        for _ in 1..band.len() {
            bits.flag(true);
        }
        bits.flag(false);
        let mut before = 0;
        for &level in band[0] {
            if depth == Depth::One {
                bits.put(level.into(), 1);
            } else if level == before {
                bits.flag(false);
            } else {
                bits.flag(true);
                bits.put(level.into(), depth.bits());
            }
            before = level;
        }
    }
}
