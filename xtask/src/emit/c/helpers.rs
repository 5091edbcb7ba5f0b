//! An output's groups in, and the functions that its header must carry out.

use crate::config::output::{OutputConfig, is_on};
use crate::encode::encoding::{BitOrder, Scan};
use crate::encode::group::EncodedGroup;
use crate::model::asset::Compress;
use crate::runtime::layout::Compression;

/// Every function's name starts so. A program may well have its own `hero_draw`.
const PREFIX: &str = "gridsprite";

pub(super) struct Helpers {
    /// Whether any group has inks to draw with.
    pub has_drawing: bool,
    /// Whether any group asks to be compressed.
    pub has_streams: bool,
    pub has_rle: bool,
    pub has_lz: bool,
    pub is_progmem: bool,
    /// That of all its groups.
    pub scan: Scan,
}

impl Helpers {
    pub fn new(config: &OutputConfig, groups: &[EncodedGroup<'_>]) -> Self {
        Self {
            has_drawing: groups.iter().any(|group| !group.encoding.holds_colors()),
            has_streams: groups.iter().any(|group| group.compress != Compress::None),
            has_rle: groups.iter().any(|group| group.uses(Compression::Rle)),
            has_lz: groups.iter().any(|group| group.uses(Compression::Lz)),
            is_progmem: is_on(&config.progmem),
            scan: groups.first().map_or(Scan::Rows(BitOrder::Msb), |group| group.encoding.scan),
        }
    }
}

/// What the functions of an output or a group with this stem start with.
pub(super) fn function_stem(stem: &str) -> String {
    format!("{PREFIX}_{stem}")
}

/// As a frame's `compression` says it.
pub(super) fn number(compression: Compression) -> u8 {
    match compression {
        Compression::None => 0,
        Compression::Rle => 1,
        Compression::Lz => 2,
    }
}
