//! Reads a sprite's colour profile chunk.

use crate::image::aseprite::chunks::Fields;
use crate::image::aseprite::document::{ColorMode, Document};
use crate::image::fault::Fault;
use crate::image::profile::{Channels, Profile, SRGB_PRIMARIES, unusable};

// Kinds of profile.
const NONE: u16 = 0;
const SRGB: u16 = 1;
const ICC: u16 = 2;

const HAS_GAMMA: u16 = 1;

pub(super) fn profile(document: &Document<'_>) -> Result<Option<Profile>, Fault> {
    let channels = match document.color_mode {
        ColorMode::Indexed { .. } => return Ok(None),
        ColorMode::Grey => Channels::Grey,
        ColorMode::Rgba => Channels::Rgb,
    };
    let Some(chunk) = document.color_profile else { return Ok(None) };
    let mut fields = Fields(chunk);
    let (kind, flags) = (fields.word()?, fields.word()?);
    let gamma = f64::from(fields.dword()?) / 65536.0;
    fields.skip(8)?;
    match kind {
        NONE | SRGB if flags & HAS_GAMMA == 0 || gamma == 0.0 => Ok(None),
        NONE | SRGB => Profile::of_primaries(&SRGB_PRIMARIES, Some([gamma; 3])),
        ICC => match fields.dword()? {
            0 => Ok(None),
            length => Profile::of_icc(fields.skip(length as usize)?, channels),
        },
        _ => Err(unusable(&format!("is of the unknown type {kind}"))),
    }
}
