//! Declares the `c` format: C headers.

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "c",
    keys: &["bpp", "bake", "bit_order", "layout", "swap_bytes", "progmem", "font_format", "split"],
    has_library_layouts: true,
    is_binary: false,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
    draws_only_slots: false,
    orders_text: false,
    consoles: &[],
    convert: ConvertFormat {
        name: "c",
        help: "A C header, for Adafruit GFX, TFT_eSPI and plain drivers",
        file: ConvertedFile { extension: "h", prefix: Prefix::FileStem, holds_tags: true },
        binary_file: None,
        fonts: FontSupport::WithoutKerning,
        is_bare_pixels: false,
        has_own_depth: false,
    },
};
