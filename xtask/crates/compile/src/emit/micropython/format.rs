//! Declares the `micropython` format: a MicroPython module for `framebuf`.

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "micropython",
    keys: &["swap_bytes"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
    draws_only_slots: false,
    orders_text: false,
    consoles: &[],
    convert: ConvertFormat {
        name: "micropython",
        help: "A MicroPython module for framebuf",
        file: ConvertedFile { extension: "py", prefix: Prefix::None, holds_tags: true },
        binary_file: None,
        fonts: FontSupport::Full,
        is_bare_pixels: false,
        has_own_depth: false,
    },
};
