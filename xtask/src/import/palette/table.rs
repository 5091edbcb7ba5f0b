//! Three bytes a colour in, and colours out: Adobe's `.act`, and a raw `.pal`.

use std::path::Path;

use super::fault::{ambiguous_file, unsupported};
use crate::diagnostic::{Diagnostic, Diagnostics, count};
use crate::import::kind::extension;
use crate::limits;
use crate::model::color::Rgb;

const TABLE_BYTES: usize = 3 * limits::SLOTS;
/// Adobe may add how many colours count and which is transparent, in two bytes each.
const TAIL_BYTES: usize = 4;
const VGA_HIGHEST: u8 = 63;
/// In fewer bytes, the patterns of other layouts come about by chance.
const FEWEST_FOR_A_PATTERN: usize = 24;

pub(super) fn has_its_extension(path: &Path) -> bool {
    matches!(extension(path).as_str(), "act" | "pal")
}

/// Such a file is a table even if its levels all happen to be letters.
pub(super) fn is_whole_act(path: &Path, bytes: &[u8]) -> bool {
    extension(path) == "act" && [TABLE_BYTES, TABLE_BYTES + TAIL_BYTES].contains(&bytes.len())
}

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Rgb>, Diagnostic> {
    let levels = match bytes.split_at_checked(TABLE_BYTES) {
        Some((table, [])) => table,
        Some((table, &[high, low, _, _])) => {
            counted(path, table, u16::from_be_bytes([high, low]).into(), diagnostics)
        }
        None if has_its_extension(path) && bytes.len().is_multiple_of(3) => bytes,
        _ => return Err(wrong_size(path, bytes.len())),
    };
    let colors: Vec<Rgb> = levels.as_chunks().0.iter().copied().map(Rgb).collect();
    let taken = format!("it was read as {} of three 8-bit levels", count(colors.len(), "colour"));
    let is_short = bytes.len() < TABLE_BYTES;
    if extension(path) == "act" {
        if is_short {
            let finding = format!("has {} bytes, not 768, so it may be cut short", bytes.len());
            diagnostics.push(ambiguous_file(path, &finding, &taken));
        }
    } else if seems_six_bit(levels) {
        let finding = "has no level above 63, so it seems to be a 6-bit VGA palette";
        diagnostics.push(ambiguous_file(path, finding, &(taken + ", which makes it dark")));
    } else if is_short && let Some(layout) = other_layout(levels) {
        diagnostics.push(ambiguous_file(path, &format!("may have {layout}"), &taken));
    }
    Ok(colors)
}

fn counted<'a>(
    path: &Path,
    table: &'a [u8],
    declared: usize,
    diagnostics: &mut Diagnostics,
) -> &'a [u8] {
    if (1..=limits::SLOTS).contains(&declared) {
        return &table[..3 * declared];
    }
    let finding = format!("says that it uses {declared} of its 256 colours");
    diagnostics.push(ambiguous_file(path, &finding, "all 256 were read"));
    table
}

fn wrong_size(path: &Path, size: usize) -> Diagnostic {
    if extension(path) == "aco" {
        return unsupported(path, "a Photoshop swatch file");
    }
    unsupported(path, &format!("{size} bytes of binary data, where a colour table has 768 or 772"))
}

/// Black is the same at either depth.
fn seems_six_bit(levels: &[u8]) -> bool {
    levels.iter().max().is_some_and(|highest| (1..=VGA_HIGHEST).contains(highest))
}

/// Other tools write `.pal` files of two or four bytes a colour, and a third of their sizes divide
/// by three as well.
fn other_layout(bytes: &[u8]) -> Option<&'static str> {
    // Primary colours fit many patterns.
    let is_primaries = bytes.iter().all(|&level| level == 0 || level == u8::MAX);
    if bytes.len() < FEWEST_FOR_A_PATTERN || !bytes.len().is_multiple_of(4) || is_primaries {
        return None;
    }
    let quads: &[[u8; 4]] = bytes.as_chunks().0;
    if [0, u8::MAX].iter().any(|&filler| quads.iter().all(|quad| quad[3] == filler)) {
        return Some("four bytes a colour, since every fourth byte is the same");
    }
    let pairs: &[[u8; 2]] = bytes.as_chunks().0;
    let top_bit_is_used = |at: usize| pairs.iter().any(|pair| pair[at] >= 0x80);
    if top_bit_is_used(0) && !top_bit_is_used(1) {
        return Some("15-bit colours, since no second byte is above 127");
    }
    None
}
