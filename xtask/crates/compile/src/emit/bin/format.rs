//! Declares the `bin` format: raw bytes, with an index in JSON.

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "bin",
    keys: &["bpp", "bake", "bit_order", "layout", "swap_bytes", "share_frames", "pack_cells"],
    has_library_layouts: false,
    is_binary: true,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
    draws_only_slots: false,
    orders_text: false,
    consoles: &[],
    convert: ConvertFormat {
        name: "bin",
        help: "The packed pixels alone",
        file: ConvertedFile { extension: "bin", prefix: Prefix::None, holds_tags: false },
        binary_file: None,
        fonts: FontSupport::Full,
        is_bare_pixels: true,
        has_own_depth: false,
    },
};
