//! Declares the `micropython` format: a MicroPython module for `framebuf`.

use crate::config::format::{Format, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "micropython",
    keys: &["swap_bytes"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
};
