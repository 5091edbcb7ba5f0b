//! Reads Microsoft's RIFF `.pal`. Its `data` chunk holds a version, a count and four
//! bytes a colour.

use std::path::Path;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Diagnostic, count};

use super::fault::{ambiguous_file, unsupported};

/// `RIFF`, the file's size and `PAL `.
const HEADER_BYTES: usize = 12;
const CUT_SHORT: &str = "a RIFF palette that is cut short";

struct Chunk<'a> {
    declared_size: usize,
    /// This runs to the end of the file, so that a wrong size need not lose colours.
    onward: &'a [u8],
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    let chunk = data_chunk(bytes).map_err(|seems| unsupported(path, seems))?;
    let Some((&[_, _, low, high], entries)) = chunk.onward.split_first_chunk() else {
        return Err(unsupported(path, CUT_SHORT));
    };
    let declared = usize::from(u16::from_le_bytes([low, high]));
    let Some((entries, uncounted)) = entries.as_chunks::<4>().0.split_at_checked(declared) else {
        return Err(unsupported(path, CUT_SHORT));
    };
    // Windows believes the count and GIMP the chunk's size, so they differ on colours in between.
    let room = chunk.declared_size.saturating_sub(4) / 4;
    if uncounted.iter().take(room.saturating_sub(declared)).any(|entry| *entry != [0; 4]) {
        let finding = format!("counts {}, but holds {room}", count(declared, "colour"));
        return Err(ambiguous_file(path, &finding));
    }
    // The fourth byte holds flags for Windows' palette manager.
    Ok(entries.iter().map(|&[r, g, b, _]| Rgb([r, g, b])).collect())
}

/// The error is what the file seems to be instead.
fn data_chunk(bytes: &[u8]) -> Result<Chunk<'_>, &'static str> {
    let mut rest = bytes.get(HEADER_BYTES..).ok_or(CUT_SHORT)?;
    while !rest.is_empty() {
        let (name, after_name) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
        let (size, onward) = after_name.split_first_chunk().ok_or(CUT_SHORT)?;
        let declared_size = u32::from_le_bytes(*size) as usize;
        match name {
            b"data" => return Ok(Chunk { declared_size, onward }),
            b"yuvp" => return Err("a RIFF palette in YUV, not RGB"),
            b"xyzp" => return Err("a RIFF palette in XYZ, not RGB"),
            _ => {}
        }
        let padded_size = declared_size.checked_next_multiple_of(2).ok_or(CUT_SHORT)?;
        rest = onward.get(padded_size..).ok_or(CUT_SHORT)?;
    }
    Err("a RIFF palette with no `data` chunk")
}
