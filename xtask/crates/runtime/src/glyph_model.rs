//! Reads a font's model, which gives the chance of each answer in its glyphs' streams.
//!
//! The model is a few binary decision trees, as in JPEG XL's modular mode. A node compares two
//! things that are known about a pixel, and a leaf is a chance. Nothing adapts while a glyph is
//! decoded, so the model stays in flash and each glyph can be decoded alone.
//! `docs/reference/bin.md` in gridsprite's repository specifies the bytes.

use super::glyph_strip::{Answers, FLAGS, Flag, Inputs};
use super::range_coder::{BitCoder, CERTAIN};

/// The bytes in a node: its pair of inputs, its threshold, and its two links.
pub const NODE_BYTES: usize = 4;
/// What is added to a node's threshold, which may be negative, to store it.
pub const THRESHOLD_BIAS: i32 = 128;
/// The number of chances that a model can name. A link below this is a leaf with that chance. Any
/// other leads to a later node, and this one to the very next.
pub const CHANCES: u8 = 64;

/// Returns the chance that a model's code stands for. The steps are squares, so that they are
/// finest near 0 and near certainty, where an error costs the most.
#[inline(always)]
pub const fn chance(code: u8) -> u32 {
    let code = (code % CHANCES) as u32;
    let is_likely = code >= CHANCES as u32 / 2;
    let root = if is_likely { 2 * (CHANCES as u32 - code) - 1 } else { 2 * code + 1 };
    let of_the_rarer = 2 * root * root;
    if is_likely { CERTAIN - of_the_rarer } else { of_the_rarer }
}

/// Writes or reads a glyph's answers with a range coder, at the chances that a model gives them.
pub struct ModelCoder<'a, C> {
    /// The range coder.
    pub coder: C,
    flag_chances: [u16; FLAGS],
    nodes: &'a [u8],
}

impl<'a, C> ModelCoder<'a, C> {
    /// Uses the model that these bytes start with. Any bytes are safe.
    #[inline(always)]
    pub fn new(model: &'a [u8], coder: C) -> Self {
        let (codes, nodes) = model.split_first_chunk().unwrap_or((&[0; FLAGS], &[]));
        Self { coder, flag_chances: codes.map(|code| chance(code) as u16), nodes }
    }

    /// Walks from a tree's root to a leaf. Links only lead forwards, so the walk always ends.
    #[inline(always)]
    fn leaf(&self, tree: usize, inputs: &Inputs) -> u8 {
        let mut at = tree * NODE_BYTES;
        while let Some(&[pair, threshold, if_not, if_above]) = self.nodes.get(at..at + NODE_BYTES) {
            let first = i32::from(inputs[usize::from(pair >> 4)]);
            let second = i32::from(inputs[usize::from(pair & 15)]);
            let is_above = first - second + THRESHOLD_BIAS > i32::from(threshold);
            let link = if is_above { if_above } else { if_not };
            if link < CHANCES {
                return link;
            }
            at += (usize::from(link) + 1 - usize::from(CHANCES)) * NODE_BYTES;
        }
        0
    }
}

impl<C: BitCoder> Answers for ModelCoder<'_, C> {
    #[inline(always)]
    fn flag(&mut self, flag: Flag, answer: bool) -> bool {
        self.coder.code(self.flag_chances[flag as usize].into(), answer)
    }

    #[inline(always)]
    fn is_above_pivot(&mut self, tree: usize, inputs: &Inputs, answer: bool) -> bool {
        let leaf = self.leaf(tree, inputs);
        self.coder.code(chance(leaf), answer)
    }
}
