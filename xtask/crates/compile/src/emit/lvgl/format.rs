//! Declares the `lvgl` format: images and fonts for LVGL.

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "lvgl",
    keys: &["bpp", "swap_bytes", "lvgl_version", "binary", "decoder"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::InFullColor,
    skips_rgb332_zero: false,
    draws_only_slots: false,
    orders_text: true,
    consoles: &[],
    convert: ConvertFormat {
        name: "lvgl",
        help: "C source for LVGL, or with `--binary` or an OUT that ends in .bin, its own kind of \
               file",
        file: ConvertedFile {
            extension: "c",
            prefix: Prefix::WordForImages("img"),
            holds_tags: true,
        },
        binary_file: Some(ConvertedFile {
            extension: "bin",
            prefix: Prefix::FileStem,
            holds_tags: false,
        }),
        fonts: FontSupport::Full,
        is_bare_pixels: false,
        has_own_depth: false,
    },
};
