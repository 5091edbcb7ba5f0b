//! Declares the `c` format: C headers.

use crate::config::format::{Format, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "c",
    keys: &["bpp", "bake", "bit_order", "layout", "swap_bytes", "progmem", "font_format"],
    has_library_layouts: true,
    is_binary: false,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
};
