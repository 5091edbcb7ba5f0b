//! Declares the `pixelroot32` format: a C++ header for the PixelRoot32 engine.

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "pixelroot32",
    keys: &["bpp", "scales"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: true,
    draws_only_slots: true,
    orders_text: false,
    consoles: &[],
    convert: ConvertFormat {
        name: "pixelroot32",
        help: "A C++ header for PixelRoot32",
        file: ConvertedFile { extension: "h", prefix: Prefix::FileStem, holds_tags: true },
        binary_file: None,
        fonts: FontSupport::WithoutKerning,
        is_bare_pixels: false,
        has_own_depth: true,
    },
};
