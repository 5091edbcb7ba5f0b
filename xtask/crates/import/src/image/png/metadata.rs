//! Reads the chunks of a PNG that give its colour space and its orientation.
//!
//! The png crate passes over such a chunk in silence if it is damaged, so they are found here.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::ZlibDecoder;
use gridsprite_model::limits;

use crate::image::fault::Fault;
use crate::image::profile::{Channels, Primaries, Profile, SRGB_PRIMARIES, unusable};

const SIGNATURE_BYTES: usize = 8;
/// `gAMA` and `cHRM` hold their numbers multiplied by this.
const SCALE: f64 = 100_000.0;
/// A code point that says nothing, so that older chunks decide.
const UNSPECIFIED: u8 = 2;

/// Finds the body of the first chunk of a name.
pub(super) fn chunk<'a>(file: &'a [u8], name: &str) -> Result<Option<&'a [u8]>, Fault> {
    for (named_body, checksum) in chunks(file) {
        if let Some(body) = named_body.strip_prefix(name.as_bytes()) {
            if crc32fast::hash(named_body) != checksum {
                return Err(damaged(name));
            }
            return Ok(Some(body));
        }
    }
    Ok(None)
}

/// Lists each chunk's name and body together, and its checksum.
pub(super) fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8], u32)> {
    let mut rest = file.get(SIGNATURE_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || take_chunk(&mut rest))
}

/// Adds `IEND` to a file that stops after a whole `IDAT` chunk, as some optimisers leave it.
pub(super) fn with_end(file: &[u8]) -> Cow<'_, [u8]> {
    const END_CHUNK: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
    let ends_with_pixels = chunks(file).last().is_some_and(|(named_body, checksum)| {
        named_body.starts_with(b"IDAT") && file.ends_with(&checksum.to_be_bytes())
    });
    if ends_with_pixels { [file, END_CHUNK].concat().into() } else { file.into() }
}

/// Nothing after `IEND` is a chunk.
fn take_chunk<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], u32)> {
    let (length, after_length) = rest.split_first_chunk()?;
    let length = (u32::from_be_bytes(*length) as usize).checked_add(4)?;
    let (named_body, after_body) = after_length.split_at_checked(length)?;
    let (checksum, after_chunk) = after_body.split_first_chunk()?;
    *rest = after_chunk;
    (!named_body.starts_with(b"IEND")).then_some((named_body, u32::from_be_bytes(*checksum)))
}

/// Reads the colour space from the first of `cICP`, `iCCP`, `sRGB`, and `cHRM` with `gAMA`, which
/// is the order that the specification gives.
pub(super) fn profile(file: &[u8], channels: Channels) -> Result<Option<Profile>, Fault> {
    match chunk(file, "cICP")? {
        None | Some([UNSPECIFIED, ..] | [_, UNSPECIFIED, ..]) => {}
        Some(&[primaries, transfer, 0, 1]) => return Profile::of_code_points(primaries, transfer),
        Some([_, _, 0, 0]) => return Err(unusable("has the narrow range of video, by cICP")),
        Some(_) => return Err(damaged("cICP")),
    }
    if let Some(body) = chunk(file, "iCCP")? {
        // A name and the number of the compression method come first.
        let icc = split_at_nul(body).and_then(|(_, rest)| inflate(rest.get(1..)?));
        return Profile::of_icc(&icc.ok_or_else(|| damaged("iCCP"))?, channels);
    }
    if chunk(file, "sRGB")?.is_some() {
        return Ok(None);
    }
    let gamma = numbers(file, "gAMA")?.map(|[encoding]| 1.0 / encoding);
    let primaries = numbers(file, "cHRM")?.map(|[wx, wy, rx, ry, gx, gy, bx, by]| Primaries {
        white: [wx, wy],
        red: [rx, ry],
        green: [gx, gy],
        blue: [bx, by],
    });
    if gamma.is_none() && primaries.is_none() {
        return Ok(None);
    }
    Profile::of_primaries(&primaries.unwrap_or(SRGB_PRIMARIES), gamma.map(|gamma| [gamma; 3]))
}

pub(super) fn split_at_nul(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let at = bytes.iter().position(|&byte| byte == 0)?;
    Some((&bytes[..at], &bytes[at + 1..]))
}

pub(super) fn inflate(compressed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    ZlibDecoder::new(compressed).take(limits::FILE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Reads a chunk of fractions. Writers that do not know them leave them all 0.
fn numbers<const N: usize>(file: &[u8], name: &str) -> Result<Option<[f64; N]>, Fault> {
    let Some(body) = chunk(file, name)? else { return Ok(None) };
    let fields: [[u8; 4]; N] = body.as_chunks().0.try_into().map_err(|_| damaged(name))?;
    let numbers = fields.map(|field| f64::from(i32::from_be_bytes(field)) / SCALE);
    Ok(Some(numbers).filter(|numbers| *numbers != [0.0; N]))
}

pub(super) fn damaged(name: &str) -> Fault {
    Fault::Damaged(format!("its {name} chunk is malformed"))
}
