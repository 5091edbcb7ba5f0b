//! Reads colour tables that have no header: Adobe's `.act`, and raw palettes.
//!
//! Nothing in a raw palette says how its colours are packed. Its extension can, as in
//! `title.bgr555`. Any other is read as three 8-bit levels a colour, unless another layout fits too.

use std::path::Path;

use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::source::{Span, path_name};

use super::fault::{ambiguous_file, unsupported};
use crate::kind::extension;

const TABLE_BYTES: usize = 3 * limits::SLOTS;
const VGA_HIGHEST: u8 = 63;
/// In fewer bytes than this, a high bit that is always set comes about by chance.
const FEWEST_FOR_A_PATTERN: usize = 24;
/// Sixteen 15-bit colours, which is how the SNES, the Game Boy Advance and the DS group them.
const BANK_BYTES: usize = 32;
/// What `rgbgfx` writes for a transparent slot and for an unused one.
const EMPTY_WORDS: [[u8; 2]; 2] = [[0x00, 0x80], [0xFF, 0xFF]];
const SAY_WHICH: &str = "say how its colours are packed by its extension: `.rgb888` for three \
    8-bit levels, `.rgb666` for VGA's 6-bit levels, `.bgr555` for the 15 bits of Nintendo's \
    consoles, `.rgb555` with red in the high bits, or `.rgbx8888` or `.bgrx8888` for four bytes";

/// How a raw palette packs a colour.
#[derive(Clone, Copy)]
pub(super) enum Layout {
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

impl Layout {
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

    /// Widens levels by repeating their high bits, so that the highest becomes 255.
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

/// Reads a raw palette whose extension names its layout.
pub(super) fn read_as(path: &Path, bytes: &[u8], layout: Layout) -> Result<Vec<Rgb>, Diagnostic> {
    let refuse = |finding: String| {
        let message = format!("`{}` {finding}", path_name(path));
        Err(Diagnostic::error(Code::Value, &Span::file(path), message).help(SAY_WHICH))
    };
    let each = layout.bytes_per_color();
    if !bytes.len().is_multiple_of(each) {
        return refuse(format!("has {} bytes, and each of its colours takes {each}", bytes.len()));
    }
    if let Layout::Rgb666 = layout
        && let Some(level) = bytes.iter().find(|&&level| level > VGA_HIGHEST)
    {
        return refuse(format!("has a level of {level}, and six bits end at {VGA_HIGHEST}"));
    }
    Ok(layout.colors(bytes))
}

/// Reads 256 colours, after which Adobe may add how many count and which is transparent.
pub(super) fn read_act(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    let (table, count) = match bytes.split_at_checked(TABLE_BYTES) {
        Some((table, [])) => (table, limits::SLOTS),
        Some((table, &[high, low, _, _])) => match u16::from_be_bytes([high, low]) {
            // Writers leave the count unset in both these ways.
            0 | u16::MAX => (table, limits::SLOTS),
            count => (table, usize::from(count)),
        },
        _ => return Err(wrong_size(path, bytes.len())),
    };
    let Some(used) = table.get(..3 * count) else {
        return Err(ambiguous_file(path, &format!("says that it uses {count} of its 256 colours")));
    };
    Ok(Layout::Rgb888.colors(used))
}

/// Reads a raw palette whose name does not say its layout.
pub(super) fn read_raw(path: &Path, bytes: &[u8]) -> Result<Vec<Rgb>, Diagnostic> {
    if bytes.len() > TABLE_BYTES {
        return read_act(path, bytes);
    }
    let is_short_pal = extension(path) == "pal" && bytes.len().is_multiple_of(3);
    let other = other_layout(bytes);
    let may_be_banks = extension(path) == "pal" && fills_banks(bytes) && other.is_some();
    if bytes.len() < TABLE_BYTES && !is_short_pal && !may_be_banks {
        return Err(wrong_size(path, bytes.len()));
    }
    if let Some(layout) = other {
        let message = format!("`{}` may hold {layout}", path_name(path));
        return Err(Diagnostic::error(Code::Value, &Span::file(path), message).help(SAY_WHICH));
    }
    Ok(Layout::Rgb888.colors(bytes))
}

fn wrong_size(path: &Path, size: usize) -> Diagnostic {
    if extension(path) == "aco" {
        return unsupported(path, "a Photoshop swatch file");
    }
    unsupported(path, &format!("{size} bytes of binary data, where a colour table has 768 or 772"))
        .help(format!("if it is a raw palette, {SAY_WHICH}"))
}

/// Describes a layout other than three 8-bit levels that these bytes fit.
fn other_layout(bytes: &[u8]) -> Option<&'static str> {
    // Black is the same in every layout.
    let highest = bytes.iter().copied().max().filter(|&highest| highest > 0)?;
    if highest <= VGA_HIGHEST {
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

/// Those consoles ignore each word's spare bit, so any bytes of this size are a palette of theirs.
fn fills_banks(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(BANK_BYTES) && bytes.len() / 2 <= limits::SLOTS
}

/// Checks whether the spare bit of every word is clear, or else set, as on the Nintendo DS.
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
    is_always_clear || (is_always_set && !is_pastel && bytes.len() >= FEWEST_FOR_A_PATTERN)
}

fn fits_four_bytes(bytes: &[u8]) -> bool {
    let (quads, rest) = bytes.as_chunks::<4>();
    // Primary colours in three bytes each often fall into this pattern.
    let is_primaries = bytes.iter().all(|&level| level == 0 || level == u8::MAX);
    let has_filler = |filler: u8| quads.iter().all(|quad| quad[3] == filler);
    rest.is_empty() && !is_primaries && (has_filler(0) || has_filler(u8::MAX))
}
