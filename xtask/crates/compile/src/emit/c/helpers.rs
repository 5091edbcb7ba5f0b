//! An output's groups in, and the functions that its header must carry out.

use gridsprite_model::compress::Compress;
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::{BitOrder, PixelFormat, Scan};
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_runtime::layout::Compression;

use crate::config::output::{OutputConfig, is_on};

/// Every function's name starts so. A program may well have its own `hero_draw`.
const PREFIX: &str = "gridsprite";

pub(super) struct Helpers {
    /// Whether any group has inks to draw with.
    pub has_drawing: bool,
    pub has_blending: bool,
    /// Whether any group has more than a mask after its pixels.
    pub has_alpha: bool,
    pub has_true_color: bool,
    /// Whether any group asks to be compressed.
    pub has_streams: bool,
    pub has_maps: bool,
    pub has_rle: bool,
    pub has_lz: bool,
    pub is_progmem: bool,
    pub is_swapped: bool,
    /// That of all its groups.
    pub scan: Scan,
}

/// How a group's frames get into a buffer of RGB565.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawing {
    /// They are a driver's to send.
    None,
    /// `transparent` is 1 if value 0 is not drawn.
    Blit { transparent: u8 },
    /// Coverage has a `bpp` of 0.
    Blend { bpp: u8, alpha_bpp: u8 },
}

impl Drawing {
    pub fn of(encoded: &EncodedGroup<'_>) -> Self {
        let encoding = encoded.encoding;
        match (encoding.pixel, encoding.soft_plane()) {
            (PixelFormat::Index(_), None) => {
                Self::Blit { transparent: encoded.group.values.transparent.into() }
            }
            (PixelFormat::Coverage(depth), _) if encoding.scan != Scan::Pages => {
                Self::Blend { bpp: 0, alpha_bpp: depth.bits() }
            }
            (PixelFormat::Index(_) | PixelFormat::Color(Display::RGB565), Some(alpha)) => {
                Self::Blend { bpp: encoding.bits(), alpha_bpp: alpha.bits() }
            }
            // No driver can put a map together.
            (PixelFormat::Color(Display::RGB565), None) if encoded.maps.is_some() => {
                Self::Blend { bpp: 16, alpha_bpp: 1 }
            }
            _ => Self::None,
        }
    }
}

impl Helpers {
    pub fn new(config: &OutputConfig, groups: &[EncodedGroup<'_>]) -> Self {
        let drawings = || groups.iter().map(Drawing::of);
        Self {
            has_drawing: drawings().any(|drawing| matches!(drawing, Drawing::Blit { .. })),
            has_blending: drawings().any(|drawing| matches!(drawing, Drawing::Blend { .. })),
            has_alpha: groups.iter().any(|group| group.encoding.soft_plane().is_some()),
            has_true_color: groups.iter().any(|group| group.encoding.bits() == 24),
            has_streams: groups.iter().any(|group| group.compress != Compress::None),
            has_maps: groups.iter().any(|group| group.maps.is_some()),
            has_rle: groups.iter().any(|group| group.uses(Compression::Rle)),
            has_lz: groups.iter().any(|group| group.uses(Compression::Lz)),
            is_progmem: config.is_progmem(),
            is_swapped: is_on(&config.swap_bytes),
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
        _ => 2,
    }
}
