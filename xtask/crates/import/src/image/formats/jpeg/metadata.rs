//! Finds a JPEG's EXIF and XMP data, and its ICC profile.
//!
//! zune-jpeg gives no profile at all if a part of one is missing, so the segments are read here.

use crate::image::error::DecodeError;
use crate::image::exif;
use crate::image::profile::unusable_profile;

// Markers.
const START_OF_SCAN: u8 = 0xDA;
const APP1: u8 = 0xE1;
const APP2: u8 = 0xE2;

/// Lists the marker and body of each segment before the pixels.
fn segments(file: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = file;
    std::iter::from_fn(move || {
        // Searching for the next marker skips padding, and the markers that have no body.
        let has_body = |pair: &[u8]| matches!(pair, [0xFF, 0xC0..=0xCF | 0xDA..=0xFE]);
        let start = rest.windows(2).position(has_body)?;
        let (&[_, marker, high, low], onward) = rest[start..].split_first_chunk()?;
        let length = usize::from(u16::from_be_bytes([high, low])).checked_sub(2)?;
        let (body, after) = onward.split_at_checked(length)?;
        rest = after;
        (marker != START_OF_SCAN).then_some((marker, body))
    })
}

/// Lists the bodies of the segments that have this marker and start with `signature`, without the
/// signature.
fn segments_with<'a>(
    file: &'a [u8],
    marker: u8,
    signature: &[u8],
) -> impl Iterator<Item = &'a [u8]> {
    let marked = segments(file).filter(move |(found, _)| *found == marker);
    marked.filter_map(|(_, body)| body.strip_prefix(signature))
}

pub(super) fn exif(file: &[u8]) -> Option<&[u8]> {
    segments_with(file, APP1, exif::PREFIX).next()
}

pub(super) fn xmp(file: &[u8]) -> Option<&[u8]> {
    segments_with(file, APP1, b"http://ns.adobe.com/xap/1.0/\0").next()
}

/// Joins the parts of the ICC profile. Each part starts with its own number and the count of parts.
pub(super) fn icc(file: &[u8]) -> Result<Option<Vec<u8>>, DecodeError> {
    let mut parts: Vec<&[u8]> = segments_with(file, APP2, b"ICC_PROFILE\0").collect();
    parts.sort_by_key(|part| part.first());
    // Some programs write the same profile twice.
    parts.dedup();
    let mut profile: Vec<u8> = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        match part.split_first_chunk() {
            Some((&[number, count], bytes))
                if usize::from(number) == index + 1 && usize::from(count) == parts.len() =>
            {
                profile.extend(bytes);
            }
            _ => return Err(unusable_profile("has parts that are missing or repeated")),
        }
    }
    Ok(Some(profile).filter(|profile| !profile.is_empty()))
}
