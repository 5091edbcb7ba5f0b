//! Declares the `gb` and `gba` formats.

use gridsprite_model::console::{GAME_BOY, GAME_BOY_ADVANCE, GAME_BOY_COLOR};

use crate::config::format::{ConvertFormat, ConvertedFile, FontSupport, Format, Prefix, SoftAlpha};

pub const GB: Format = Format {
    name: "gb",
    keys: &["streamed", "backdrop", "object_size", "share_frames", "split"],
    has_library_layouts: false,
    is_binary: false,
    soft_alpha: SoftAlpha::Never,
    skips_rgb332_zero: false,
    draws_only_slots: false,
    orders_text: false,
    consoles: &[&GAME_BOY_COLOR, &GAME_BOY],
    convert: ConvertFormat {
        name: "gb",
        help: "Tiles, a map and palettes for a Game Boy, and a header for GBDK",
        file: ConvertedFile { extension: "2bpp", prefix: Prefix::FileStem, holds_tags: true },
        binary_file: None,
        fonts: FontSupport::WithoutKerning,
        is_bare_pixels: false,
        has_own_depth: false,
    },
};

pub const GBA: Format = Format {
    name: "gba",
    consoles: &[&GAME_BOY_ADVANCE],
    convert: ConvertFormat {
        name: "gba",
        help: "Tiles, a map and palettes for a Game Boy Advance, and a C header",
        file: ConvertedFile { extension: "4bpp", ..GB.convert.file },
        ..GB.convert
    },
    ..GB
};
