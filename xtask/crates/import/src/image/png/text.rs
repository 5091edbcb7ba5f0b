//! Finds an orientation in a PNG's text chunks, which is where XMP and ImageMagick keep one.

use super::metadata::{chunks, inflate, split_at_nul};
use crate::image::{exif, xmp};

pub(super) fn orientation(file: &[u8]) -> Option<u32> {
    let in_xmp = || xmp::orientation(&text(file, "XML:com.adobe.xmp")?);
    let in_raw_xmp = || xmp::orientation(&raw_profile(file, "xmp")?);
    let in_raw_exif = |kind: &str| exif::orientation(&raw_profile(file, kind)?);
    in_raw_exif("exif").or_else(|| in_raw_exif("APP1")).or_else(in_xmp).or_else(in_raw_xmp)
}

/// Reads what ImageMagick copied from another format: a name, a length, and lines of hex digits.
fn raw_profile(file: &[u8], kind: &str) -> Option<Vec<u8>> {
    let text = String::from_utf8(text(file, &format!("Raw profile type {kind}"))?).ok()?;
    let digits: String = text.split_whitespace().skip(2).collect();
    let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    (0..digits.len()).step_by(2).map(byte).collect()
}

/// Reads the first text that has this keyword.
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
