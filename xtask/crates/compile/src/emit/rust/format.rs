//! Declares the `rust` format: Rust source for embedded-graphics.

use crate::config::format::{Format, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "rust",
    keys: &["crate"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::Always,
    skips_rgb332_zero: false,
};
