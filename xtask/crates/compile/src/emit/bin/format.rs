//! Declares the `bin` format: raw bytes, with an index in JSON.

use crate::config::format::{Format, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "bin",
    keys: &["bpp", "bake", "bit_order", "layout", "swap_bytes", "share_frames"],
    has_library_layouts: false,
    is_binary: true,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
};
