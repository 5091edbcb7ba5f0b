//! Reads the colour space that versions 4 and 5 of a BMP's header give.

use crate::image::error::DecodeError;
use crate::image::formats::bmp::header::{FILE_HEADER_BYTES, read_number};
use crate::image::profile::{ColorModel, Primaries, Profile, SRGB_PRIMARIES, unusable_profile};

const VERSION_4_BYTES: u32 = 108;

// The offsets of fields, from the start of the header.
const KIND: usize = 56;
const ENDPOINTS: usize = 60;
const GAMMAS: usize = 96;
const PROFILE_START: usize = 112;
const PROFILE_LENGTH: usize = 116;

pub(super) fn profile(file: &[u8]) -> Result<Option<Profile>, DecodeError> {
    let field = |at: usize| read_number(file, FILE_HEADER_BYTES + at, 4);
    if field(0)? < VERSION_4_BYTES {
        return Ok(None);
    }
    match &field(KIND)?.to_be_bytes() {
        [0, 0, 0, 0] => calibrated(file),
        b"MBED" => {
            let (start, length) = (field(PROFILE_START)? as usize, field(PROFILE_LENGTH)? as usize);
            let icc = file[FILE_HEADER_BYTES..].get(start..).and_then(|rest| rest.get(..length));
            Profile::of_icc(icc.ok_or_else(DecodeError::truncated)?, ColorModel::Rgb)
        }
        b"LINK" => Err(unusable_profile("is in another file")),
        // The other kinds are sRGB, and Windows' default, which is sRGB too.
        _ => Ok(None),
    }
}

/// Makes a profile from the header's three primaries and their gammas. Most writers leave them 0,
/// which means no profile.
fn calibrated(file: &[u8]) -> Result<Option<Profile>, DecodeError> {
    let three = |at: usize, one: u32| -> Result<[f64; 3], DecodeError> {
        let field = |nth: usize| read_number(file, FILE_HEADER_BYTES + at + 4 * nth, 4);
        Ok([field(0)?, field(1)?, field(2)?].map(|fixed| f64::from(fixed) / f64::from(one)))
    };
    let endpoint = |nth: usize| three(ENDPOINTS + 12 * nth, 1 << 30);
    let endpoints = [endpoint(0)?, endpoint(1)?, endpoint(2)?];
    let gammas = three(GAMMAS, 1 << 16)?;
    if endpoints.contains(&[0.0; 3]) || gammas.contains(&0.0) {
        return Ok(None);
    }
    let [red, green, blue] = endpoints.map(|[x, y, z]| [x / (x + y + z), y / (x + y + z)]);
    Profile::of_primaries(&Primaries { red, green, blue, ..SRGB_PRIMARIES }, Some(gammas))
}
