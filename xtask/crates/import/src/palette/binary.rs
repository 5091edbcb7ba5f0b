//! Reads binary palettes: Microsoft's RIFF `.pal`, Adobe's `.act`, and raw colour tables.
//!
//! Nothing in a raw table says how its colours are packed, but its extension can, as in
//! `title.bgr555`. With any other extension it is read as three 8-bit levels for each colour, and
//! is refused if its bytes also fit another packing.

use std::path::Path;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::limits;
use gridsprite_model::source::{Span, path_name};

use super::errors::{ambiguous_file, unsupported};
use crate::kind::extension;

const TABLE_BYTES: usize = 3 * limits::SLOTS;
const VGA_MAX_LEVEL: u8 = 63;
/// The fewest bytes in which a high bit that is always set is unlikely to be chance.
const MIN_PATTERN_BYTES: usize = 24;
/// The size of a bank of sixteen 15-bit colours, as the SNES, the Game Boy Advance and the DS have.
const BANK_BYTES: usize = 32;
/// The words that `rgbgfx` writes for a transparent slot and for an unused one.
const EMPTY_WORDS: [[u8; 2]; 2] = [[0x00, 0x80], [0xFF, 0xFF]];
const PACKING_HELP: &str = "say how its colours are packed by its extension: `.rgb888` for three \
    8-bit levels, `.rgb666` for VGA's 6-bit levels, `.bgr555` for the 15 bits of Nintendo's \
    consoles, `.rgb555` with red in the high bits, or `.rgbx8888` or `.bgrx8888` for four bytes";

/// How a raw palette packs a colour.
#[derive(Clone, Copy)]
pub(super) enum RawPacking {
    Rgb888,
    /// A byte for each level, from 0 to 63.
    Rgb666,
    /// A little-endian word with red in its low bits.
    Bgr555,
    /// A little-endian word with blue in its low bits.
    Rgb555,
    Rgbx8888,
    Bgrx8888,
}

impl RawPacking {
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "rgb888" => Some(Self::Rgb888),
            "rgb666" => Some(Self::Rgb666),
            "bgr555" | "gbapal" => Some(Self::Bgr555),
            "rgb555" => Some(Self::Rgb555),
            "rgbx8888" => Some(Self::Rgbx8888),
            "bgrx8888" => Some(Self::Bgrx8888),
            _ => None,
        }
    }

    fn bytes_per_color(self) -> usize {
        match self {
            Self::Bgr555 | Self::Rgb555 => 2,
            Self::Rgb888 | Self::Rgb666 => 3,
            Self::Rgbx8888 | Self::Bgrx8888 => 4,
        }
    }

    /// Unpacks one colour. Short levels are widened by repeating their high bits, so that the
    /// highest becomes 255.
    fn unpack(self, bytes: &[u8]) -> Rgb {
        let five_bits = |shift: u32| {
            let level = (u16::from_le_bytes([bytes[0], bytes[1]]) >> shift & 0x1F) as u8;
            level << 3 | level >> 2
        };
        Rgb(match self {
            Self::Rgb888 | Self::Rgbx8888 => [bytes[0], bytes[1], bytes[2]],
            Self::Bgrx8888 => [bytes[2], bytes[1], bytes[0]],
            Self::Rgb666 => [bytes[0], bytes[1], bytes[2]].map(|level| level << 2 | level >> 4),
            Self::Bgr555 => [0, 5, 10].map(five_bits),
            Self::Rgb555 => [10, 5, 0].map(five_bits),
        })
    }

    fn colors(self, bytes: &[u8]) -> Vec<Rgb> {
        let packed = bytes.chunks_exact(self.bytes_per_color());
        packed.take(limits::SLOTS + 1).map(|color| self.unpack(color)).collect()
    }
}

/// Reads a raw palette whose extension names its packing.
pub(super) fn read_packed(
    path: &Path,
    bytes: &[u8],
    packing: RawPacking,
) -> Result<Vec<Rgb>, Diagnostic> {
    let refuse = |finding: String| {
        let message = format!("`{}` {finding}", path_name(path));
        Err(Diagnostic::error(Code::Value, &Span::file(path), message).help(PACKING_HELP))
    };
    let each = packing.bytes_per_color();
    if !bytes.len().is_multiple_of(each) {
        return refuse(format!("has {} bytes, and each of its colours takes {each}", bytes.len()));
    }
    if let RawPacking::Rgb666 = packing
        && let Some(level) = bytes.iter().find(|&&level| level > VGA_MAX_LEVEL)
    {
        return refuse(format!("has a level of {level}, and six bits end at {VGA_MAX_LEVEL}"));
    }
    Ok(packing.colors(bytes))
}

/// Reads Adobe's `.act`: 256 colours, optionally followed by how many are used and which is
/// transparent.
pub(super) fn read_act(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    let (table, count) = match bytes.split_at_checked(TABLE_BYTES) {
        Some((table, [])) => (table, limits::SLOTS),
        Some((table, &[high, low, _, _])) => match u16::from_be_bytes([high, low]) {
            // Writers use either value for a count that is not set.
            0 | u16::MAX => (table, limits::SLOTS),
            count => (table, usize::from(count)),
        },
        _ => return Err(wrong_size(path, bytes.len())),
    };
    let Some(used) = table.get(..3 * count) else {
        return Err(ambiguous_file(path, &format!("says that it uses {count} of its 256 colours")));
    };
    Ok(RawPacking::Rgb888.colors(used))
}

/// Reads a raw palette whose name does not give its packing.
pub(super) fn read_raw(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    if bytes.len() > TABLE_BYTES {
        return read_act(path, bytes);
    }
    let is_short_pal = extension(path) == "pal" && bytes.len().is_multiple_of(3);
    let other = other_packing(bytes);
    let may_be_banks = extension(path) == "pal" && fills_banks(bytes) && other.is_some();
    if bytes.len() < TABLE_BYTES && !is_short_pal && !may_be_banks {
        return Err(wrong_size(path, bytes.len()));
    }
    if let Some(packing) = other {
        let message = format!("`{}` may hold {packing}", path_name(path));
        return Err(Diagnostic::error(Code::Value, &Span::file(path), message).help(PACKING_HELP));
    }
    Ok(RawPacking::Rgb888.colors(bytes))
}

fn wrong_size(path: &Path, size: usize) -> Diagnostic {
    unsupported(path, &format!("{size} bytes of binary data, where a colour table has 768 or 772"))
        .help(format!("if it is a raw palette, {PACKING_HELP}"))
}

/// Describes a packing other than three 8-bit levels that these bytes fit, if there is one.
fn other_packing(bytes: &[u8]) -> Option<&'static str> {
    // Black is the same in every packing.
    let highest = bytes.iter().copied().max().filter(|&highest| highest > 0)?;
    if highest <= VGA_MAX_LEVEL {
        Some("6-bit VGA levels, since none is above 63")
    } else if is_nes_palette(bytes) {
        None
    } else if fills_banks(bytes) {
        Some("15-bit colours, since its size is that of whole banks of 16")
    } else if fits_15_bits(bytes) {
        Some("15-bit colours, by the high bit of every second byte")
    } else if fits_four_bytes(bytes) {
        Some("four bytes a colour, since every fourth byte is the same")
    } else {
        None
    }
}

/// Checks for the NES's four rows of 16 colours, each of which ends in two equal blacks.
fn is_nes_palette(bytes: &[u8]) -> bool {
    let (rows, rest) = bytes.as_chunks::<48>();
    let ends_in_black =
        |row: &[u8; 48]| row[42..].iter().all(|&level| level == row[42] && level <= 16);
    rows.len() == 4 && rest.is_empty() && rows.iter().all(ends_in_black) && !fits_15_bits(bytes)
}

/// Checks whether the bytes are whole banks of 15-bit colours. The consoles ignore each word's
/// spare bit, so the size is all that can be tested.
fn fills_banks(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(BANK_BYTES) && bytes.len() / 2 <= limits::SLOTS
}

/// Checks whether the spare bit is clear in every 16-bit word, or set in every one as on the DS.
fn fits_15_bits(bytes: &[u8]) -> bool {
    let (words, rest) = bytes.as_chunks::<2>();
    if !rest.is_empty() || words.len() > limits::SLOTS {
        return false;
    }
    // The Game Boy Color's palettes have four colours each.
    let may_have_gaps = words.len().is_multiple_of(4);
    let is_clear = |word: &[u8; 2]| word[1] < 0x80 || (may_have_gaps && EMPTY_WORDS.contains(word));
    let is_always_clear = words.iter().all(is_clear);
    let is_always_set = words.iter().all(|[_, high]| *high >= 0x80);
    // Every byte of a pastel palette has its high bit set.
    let is_pastel = bytes.iter().all(|&level| level >= 0x80);
    is_always_clear || (is_always_set && !is_pastel && bytes.len() >= MIN_PATTERN_BYTES)
}

/// Checks whether every fourth byte is 0, or every fourth byte is 255.
fn fits_four_bytes(bytes: &[u8]) -> bool {
    let (quads, rest) = bytes.as_chunks::<4>();
    // A three-byte palette of primary colours often fits this pattern by chance.
    let is_primaries = bytes.iter().all(|&level| level == 0 || level == u8::MAX);
    let has_filler = |filler: u8| quads.iter().all(|quad| quad[3] == filler);
    rest.is_empty() && !is_primaries && (has_filler(0) || has_filler(u8::MAX))
}

/// The length of a RIFF file's header: `RIFF`, the file's size and `PAL `.
const RIFF_HEADER_BYTES: usize = 12;
const CUT_SHORT: &str = "a RIFF palette that is cut short";

/// The `data` chunk of a RIFF palette.
struct RiffDataChunk<'a> {
    declared_size: usize,
    /// Everything from the chunk's body to the end of the file, so that a wrong size loses no
    /// colours.
    onward: &'a [u8],
}

/// Reads Microsoft's RIFF `.pal`, whose `data` chunk holds a version, a count and four bytes for
/// each colour.
pub(super) fn read_riff(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    let chunk = data_chunk(bytes).map_err(|seems| unsupported(path, seems))?;
    let Some((&[_, _, low, high], entries)) = chunk.onward.split_first_chunk() else {
        return Err(unsupported(path, CUT_SHORT));
    };
    let declared = usize::from(u16::from_le_bytes([low, high]));
    let Some((entries, uncounted)) = entries.as_chunks::<4>().0.split_at_checked(declared) else {
        return Err(unsupported(path, CUT_SHORT));
    };
    // Windows trusts the count and GIMP trusts the chunk's size, so colours past the count are
    // ambiguous.
    let room = chunk.declared_size.saturating_sub(4) / 4;
    if uncounted.iter().take(room.saturating_sub(declared)).any(|entry| *entry != [0; 4]) {
        let finding = format!("counts {}, but holds {room}", count(declared, "colour"));
        return Err(ambiguous_file(path, &finding));
    }
    // The fourth byte holds flags for Windows' palette manager.
    Ok(entries.iter().map(|&[r, g, b, _]| Rgb([r, g, b])).collect())
}

/// Finds the `data` chunk. The error describes what the file seems to be instead.
fn data_chunk(bytes: &[u8]) -> Result<RiffDataChunk<'_>, &'static str> {
    let mut rest = bytes.get(RIFF_HEADER_BYTES..).ok_or(CUT_SHORT)?;
    while !rest.is_empty() {
        let (name, after_name) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
        let (size, onward) = after_name.split_first_chunk().ok_or(CUT_SHORT)?;
        let declared_size = u32::from_le_bytes(*size) as usize;
        match name {
            b"data" => return Ok(RiffDataChunk { declared_size, onward }),
            b"yuvp" => return Err("a RIFF palette in YUV, not RGB"),
            b"xyzp" => return Err("a RIFF palette in XYZ, not RGB"),
            _ => {}
        }
        let padded_size = declared_size.checked_next_multiple_of(2).ok_or(CUT_SHORT)?;
        rest = onward.get(padded_size..).ok_or(CUT_SHORT)?;
    }
    Err("a RIFF palette with no `data` chunk")
}
