//! Declares the `lvgl` format: images and fonts for LVGL.

use crate::config::format::{Format, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "lvgl",
    keys: &["bpp", "swap_bytes", "lvgl_version", "binary"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::InFullColor,
    skips_rgb332_zero: false,
};
