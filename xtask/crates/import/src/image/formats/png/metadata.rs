//! Reads the chunks of a PNG that give its colour space and its orientation.
//!
//! The png crate silently skips such a chunk if it is damaged, so the chunks are found here.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::ZlibDecoder;
use gridsprite_model::limits;

use crate::image::error::DecodeError;
use crate::image::exif;
use crate::image::profile::{ColorModel, Primaries, Profile, SRGB_PRIMARIES, unusable_profile};

const SIGNATURE_BYTES: usize = 8;
/// `gAMA` and `cHRM` hold their numbers multiplied by this.
const SCALE: f64 = 100_000.0;
/// The `cICP` code point for "unspecified", which leaves the colour space to the other chunks.
const UNSPECIFIED: u8 = 2;

/// Finds the body of the first chunk that has this name, and verifies its checksum.
pub(super) fn chunk<'a>(file: &'a [u8], name: &str) -> Result<Option<&'a [u8]>, DecodeError> {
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

/// Lists each chunk as its name and body in one slice, and the checksum of that slice.
fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8], u32)> {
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

/// Takes the next chunk from `rest`. Returns `None` at `IEND`, or if the chunk is cut short.
fn take_chunk<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], u32)> {
    let (length, after_length) = rest.split_first_chunk()?;
    let length = (u32::from_be_bytes(*length) as usize).checked_add(4)?;
    let (named_body, after_body) = after_length.split_at_checked(length)?;
    let (checksum, after_chunk) = after_body.split_first_chunk()?;
    *rest = after_chunk;
    (!named_body.starts_with(b"IEND")).then_some((named_body, u32::from_be_bytes(*checksum)))
}

/// Checks for any of the chunks that [`profile`] reads.
pub(super) fn has_profile_chunk(file: &[u8]) -> bool {
    chunks(file).any(|(named_body, _)| {
        matches!(named_body.first_chunk(), Some(b"cICP" | b"iCCP" | b"sRGB" | b"gAMA" | b"cHRM"))
    })
}

/// Reads the colour space from the first of `cICP`, `iCCP`, `sRGB`, and `cHRM` with `gAMA`, which
/// is the order that the specification gives.
pub(super) fn profile(file: &[u8], model: ColorModel) -> Result<Option<Profile>, DecodeError> {
    match chunk(file, "cICP")? {
        None | Some([UNSPECIFIED, ..] | [_, UNSPECIFIED, ..]) => {}
        Some(&[primaries, transfer, 0, 1]) => return Profile::of_code_points(primaries, transfer),
        Some([_, _, 0, 0]) => {
            return Err(unusable_profile("has the narrow range of video, by cICP"));
        }
        Some(_) => return Err(damaged("cICP")),
    }
    if let Some(body) = chunk(file, "iCCP")? {
        // A name and the number of the compression method come first.
        let icc = split_at_nul(body).and_then(|(_, rest)| inflate(rest.get(1..)?));
        return Profile::of_icc(&icc.ok_or_else(|| damaged("iCCP"))?, model);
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

fn split_at_nul(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let at = bytes.iter().position(|&byte| byte == 0)?;
    Some((&bytes[..at], &bytes[at + 1..]))
}

fn inflate(compressed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    ZlibDecoder::new(compressed).take(limits::FILE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Reads a chunk of fixed-point numbers. Returns `None` if all are 0, which writers use for
/// "unknown".
fn numbers<const N: usize>(file: &[u8], name: &str) -> Result<Option<[f64; N]>, DecodeError> {
    let Some(body) = chunk(file, name)? else { return Ok(None) };
    let fields: [[u8; 4]; N] = body.as_chunks().0.try_into().map_err(|_| damaged(name))?;
    let numbers = fields.map(|field| f64::from(i32::from_be_bytes(field)) / SCALE);
    Ok(Some(numbers).filter(|numbers| *numbers != [0.0; N]))
}

pub(super) fn damaged(name: &str) -> DecodeError {
    DecodeError::Damaged(format!("its {name} chunk is malformed"))
}

/// Finds an orientation in the text chunks, which is where XMP and ImageMagick keep one.
pub(super) fn text_orientation(file: &[u8]) -> Option<u32> {
    let in_xmp = || exif::xmp_orientation(&text(file, "XML:com.adobe.xmp")?);
    let in_raw_xmp = || exif::xmp_orientation(&raw_profile(file, "xmp")?);
    let in_raw_exif = |kind: &str| exif::orientation(&raw_profile(file, kind)?);
    in_raw_exif("exif").or_else(|| in_raw_exif("APP1")).or_else(in_xmp).or_else(in_raw_xmp)
}

/// Reads metadata that ImageMagick copied from another format. It is stored as text: a name, a
/// length, and lines of hex digits.
fn raw_profile(file: &[u8], kind: &str) -> Option<Vec<u8>> {
    let text = String::from_utf8(text(file, &format!("Raw profile type {kind}"))?).ok()?;
    let digits: String = text.split_whitespace().skip(2).collect();
    let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(byte).collect()
}

/// Reads the first text chunk that has this keyword.
fn text(file: &[u8], keyword: &str) -> Option<Vec<u8>> {
    let (name, body) = chunks(file).find_map(|(named_body, _)| {
        let (name, body) = named_body.split_first_chunk::<4>()?;
        let is_text = matches!(name, b"tEXt" | b"zTXt" | b"iTXt");
        let body = body.strip_prefix(keyword.as_bytes())?.strip_prefix(b"\0")?;
        is_text.then_some((name, body))
    })?;
    match (name, body) {
        (b"tEXt", text) => Some(text.to_vec()),
        (b"zTXt", [_method, compressed @ ..]) => inflate(compressed),
        (b"iTXt", [is_compressed, _method, rest @ ..]) => {
            let (_language, rest) = split_at_nul(rest)?;
            let (_translated_keyword, text) = split_at_nul(rest)?;
            if *is_compressed == 0 { Some(text.to_vec()) } else { inflate(text) }
        }
        _ => None,
    }
}
