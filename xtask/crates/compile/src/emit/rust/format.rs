//! Declares the `rust` format: Rust source for embedded-graphics.

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "rust",
    keys: &["crate"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::Always,
    skips_rgb332_zero: false,
    draws_only_slots: false,
    orders_text: false,
    consoles: &[],
    convert: ConvertFormat {
        name: "rs",
        help: "Rust source for embedded-graphics",
        file: ConvertedFile { extension: "rs", prefix: Prefix::None, holds_tags: true },
        binary_file: None,
        fonts: FontSupport::Full,
        is_bare_pixels: false,
        has_own_depth: false,
    },
};
