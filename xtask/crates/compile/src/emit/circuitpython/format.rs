//! Declares the `circuitpython` format: BMPs, BDFs and a module for `displayio`.

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const FORMAT: Format = Format {
    name: "circuitpython",
    keys: &[],
    has_library_layouts: false,
    is_binary: true,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
    draws_only_slots: false,
    orders_text: false,
    consoles: &[],
    convert: ConvertFormat {
        name: "circuitpython",
        help: "A BMP for CircuitPython's displayio, with its frames one below another",
        file: ConvertedFile { extension: "bmp", prefix: Prefix::None, holds_tags: false },
        binary_file: None,
        // A font's own file is `--format bdf`.
        fonts: FontSupport::None,
        is_bare_pixels: false,
        has_own_depth: false,
    },
};
