//! Declares the `pixelroot32` format: a C++ header for the PixelRoot32 engine.

use crate::config::format::{Format, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "pixelroot32",
    keys: &["bpp", "scales"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: true,
};
