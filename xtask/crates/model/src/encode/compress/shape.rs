//! What each of a frame's streams is made of.

use gridsprite_runtime::decoder::unit;
use gridsprite_runtime::layout::Compression;
use gridsprite_runtime::stream::{WINDOW, mask_window};

use crate::encode::encoding::Encoding;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The bytes in a row.
    pub stride: usize,
    /// The bytes that count as one.
    pub unit: usize,
    /// How many bytes back a copy may reach.
    pub window: usize,
}

/// Those of a frame's pixels and of its mask. If the runtime can draw it, one window serves both.
pub(super) fn shapes(
    width: usize,
    has_mask: bool,
    encoding: Encoding,
    method: Compression,
) -> [Shape; 2] {
    let is_shared = has_mask && (encoding.is_wide() || encoding.is_soft());
    let for_mask = mask_window(encoding.bits(), encoding.alpha.bits());
    let pixels = Shape {
        stride: encoding.stride(width),
        unit: unit(encoding.bits(), method),
        window: if is_shared { WINDOW - for_mask } else { WINDOW },
    };
    let window = if is_shared { for_mask } else { WINDOW };
    [pixels, Shape { stride: encoding.alpha_stride(width), unit: 1, window }]
}
