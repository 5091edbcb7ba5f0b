//! Works out the row length, unit and window that an encoder and a decoder must agree on.

use gridsprite_runtime::decoder::unit;
use gridsprite_runtime::layout::Compression;
use gridsprite_runtime::stream::{WINDOW, mask_window};

use crate::encode::encoding::Encoding;

#[derive(Clone, Copy)]
pub(in crate::encode) struct StreamLayout {
    /// The bytes in a row.
    pub stride: usize,
    /// The bytes in a unit, which is what runs and copies count.
    pub unit: usize,
    /// How many bytes back a copy may reach.
    pub window: usize,
}

/// Returns the layouts of a frame's pixel stream and of its mask stream. Where the runtime decodes
/// both at once to draw the frame, they divide one window between them.
pub(super) fn stream_layouts(
    width: usize,
    has_mask: bool,
    encoding: Encoding,
    method: Compression,
) -> [StreamLayout; 2] {
    let is_shared = has_mask && (encoding.is_wide() || encoding.is_soft());
    let for_mask = mask_window(encoding.bits(), encoding.alpha.bits());
    let pixels = StreamLayout {
        stride: encoding.stride(width),
        unit: unit(encoding.bits(), method),
        window: if is_shared { WINDOW - for_mask } else { WINDOW },
    };
    let window = if is_shared { for_mask } else { WINDOW };
    [pixels, StreamLayout { stride: encoding.alpha_stride(width), unit: 1, window }]
}
