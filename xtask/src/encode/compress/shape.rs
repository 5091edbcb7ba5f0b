//! What each of a frame's streams is made of.

use crate::encode::encoding::Encoding;
use crate::runtime::stream::{MASK_WINDOW, WINDOW};

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The bytes in a row.
    pub stride: usize,
    /// The bytes that count as one: 2 for 16-bit pixels, and otherwise 1.
    pub unit: usize,
    /// How many bytes back a copy may reach.
    pub window: usize,
}

/// Those of a frame's pixels and of its mask. One window serves both planes of a 16-bit frame.
pub(super) fn shapes(width: usize, has_mask: bool, encoding: Encoding) -> [Shape; 2] {
    let is_shared = encoding.is_wide() && has_mask;
    let pixels = Shape {
        stride: encoding.stride(width),
        unit: if encoding.is_wide() { 2 } else { 1 },
        window: if is_shared { WINDOW - MASK_WINDOW } else { WINDOW },
    };
    let window = if is_shared { MASK_WINDOW } else { WINDOW };
    [pixels, Shape { stride: encoding.alpha_stride(width), unit: 1, window }]
}
