//! Reads Adobe's swatch files: Swatch Exchange (`.ase`) and Photoshop's `.aco`.
//!
//! Both are big-endian, with names in UTF-16. A swatch that is given in inks is refused, because
//! its colour depends on a printer's profile that the file does not name.

use std::path::Path;

use gridsprite_model::color::Rgb;
use gridsprite_model::color_space::ColorSpace;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::palette::{SlotEntry, check_name};
use gridsprite_model::source::{Span, composed, path_name};

use super::errors::{ambiguous_file, unsupported};
use super::text::{MAX_COLORS_READ, without_repeated_names};
use crate::excerpt::excerpt;

const ASE_COLOR: u16 = 0x0001;
const ASE_GROUP_START: u16 = 0xC001;
const ASE_GROUP_END: u16 = 0xC002;

struct Swatch {
    name: String,
    /// The colour, or the name of a colour model that cannot be converted.
    color: Result<(&'static ColorSpace, [f64; 3]), String>,
}

/// Reads an `.ase` file, which is a count of blocks, each with a type and a length. Groups are
/// flattened.
pub(super) fn read_ase(path: &Path, bytes: &[u8]) -> Result<Vec<SlotEntry>, Diagnostic> {
    let damaged =
        || unsupported(path, "an Adobe Swatch Exchange file that is damaged or cut short");
    let mut input = Input(bytes);
    let _signature_and_version: [u8; 8] = input.array().ok_or_else(damaged)?;
    let declared = input.u32().ok_or_else(damaged)?;

    // Some writers leave groups out of the count, so blocks are read to the end of the file.
    let (mut swatches, mut blocks) = (Vec::new(), 0);
    while !input.is_padding() {
        let (kind, body) = ase_block(&mut input).ok_or_else(damaged)?;
        match kind {
            ASE_COLOR => swatches.push(ase_swatch(body).ok_or_else(damaged)?),
            ASE_GROUP_START | ASE_GROUP_END => {}
            _ => return Err(damaged()),
        }
        if swatches.len() == MAX_COLORS_READ {
            return slots(path, swatches);
        }
        blocks += 1;
    }
    if blocks < declared {
        return Err(damaged());
    }
    slots(path, swatches)
}

fn ase_block<'a>(input: &mut Input<'a>) -> Option<(u16, Input<'a>)> {
    let (kind, length) = (input.u16()?, input.u32()?);
    Some((kind, Input(input.take(length as usize)?)))
}

fn ase_swatch(mut input: Input<'_>) -> Option<Swatch> {
    let length = input.u16()?;
    let name = input.name(length.into())?;
    let model: [u8; 4] = input.array()?;
    let mut float = || input.array().map(f32::from_be_bytes).map(f64::from);
    let color = match &model.to_ascii_lowercase()[..] {
        b"rgb " => Ok((&ColorSpace::SRGB, [float()?, float()?, float()?])),
        b"lab " => Ok((&ColorSpace::LAB, [100.0 * float()?, float()?, float()?])),
        b"gray" => Ok((&ColorSpace::SRGB, [float()?; 3])),
        _ => Err(model.trim_ascii().escape_ascii().to_string()),
    };
    Some(Swatch { name, color })
}

/// Reads an `.aco` file. It has a section of version 1, or one of version 2 that also has names, or
/// both.
pub(super) fn read_aco(path: &Path, bytes: &[u8]) -> Result<Vec<SlotEntry>, Diagnostic> {
    let damaged = || unsupported(path, "a Photoshop swatch file that is damaged or cut short");
    let mut input = Input(bytes);
    let mut swatches = aco_section(&mut input).ok_or_else(damaged)?;
    if !input.is_at_end_of_aco() {
        let named = aco_section(&mut input).ok_or_else(damaged)?;
        if named.len() != swatches.len() {
            let finding = format!("lists {} colours, and then {}", swatches.len(), named.len());
            return Err(ambiguous_file(path, &finding));
        }
        swatches = named;
    }
    if !input.is_at_end_of_aco() {
        return Err(damaged());
    }
    slots(path, swatches)
}

fn aco_section(input: &mut Input<'_>) -> Option<Vec<Swatch>> {
    let version = input.u16().filter(|version| (1..=2).contains(version))?;
    let count = input.u16()?;
    (0..count).map(|_| aco_swatch(input, version == 2)).collect()
}

fn aco_swatch(input: &mut Input<'_>, has_name: bool) -> Option<Swatch> {
    let [model, first, second, third, _] =
        [input.u16()?, input.u16()?, input.u16()?, input.u16()?, input.u16()?];
    let mut name = String::new();
    if has_name {
        let length = input.u32()?;
        name = input.name(length as usize)?;
    }
    let parts = [first, second, third].map(|word| f64::from(word) / f64::from(u16::MAX));
    let hundredths = |word: u16| f64::from(word.cast_signed()) / 100.0;
    let color = match model {
        0 => Ok((&ColorSpace::SRGB, parts)),
        1 => {
            let [hue, saturation, brightness] = parts;
            let (whiteness, blackness) = ((1.0 - saturation) * brightness, 1.0 - brightness);
            Ok((&ColorSpace::HWB, [360.0 * hue, 100.0 * whiteness, 100.0 * blackness]))
        }
        7 => Ok((&ColorSpace::LAB, [first, second, third].map(hundredths))),
        2 | 9 => Err("CMYK".to_owned()),
        // Programs disagree on whether its number is lightness or the amount of black ink.
        8 => Err("Grayscale".to_owned()),
        other => Err(format!("colour space {other}")),
    };
    Some(Swatch { name, color })
}

/// Makes a slot of each swatch. A name that is not valid for a slot is dropped.
fn slots(path: &Path, swatches: Vec<Swatch>) -> Result<Vec<SlotEntry>, Diagnostic> {
    let file = Span::file(path);
    let mut slots: Vec<SlotEntry> = Vec::new();
    for (index, Swatch { name, color }) in swatches.into_iter().take(MAX_COLORS_READ).enumerate() {
        let span = file.item(index);
        let refuse = |finding: &str| {
            let called =
                if name.is_empty() { String::new() } else { format!(" ({})", excerpt(&name)) };
            let message =
                format!("swatch {}{called} of `{}` {finding}", index + 1, path_name(path));
            Diagnostic::error(Code::Color, &span, message)
                .help("convert the swatches to RGB, and export them again")
        };
        let (space, components) = color
            .map_err(|model| refuse(&format!("is in {model}, which gridsprite cannot convert")))?;
        let levels = space.to_srgb(components).map_err(|_| refuse("has a level out of range"))?;
        let name = Some(span.with(name)).filter(|name| check_name(name).is_ok());
        slots.push(SlotEntry { name, ..SlotEntry::unnamed(span.with(Rgb(levels))) });
    }
    Ok(without_repeated_names(slots))
}

/// The bytes that are still to be read. Each method returns `None` if they are too few.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_be_bytes)
    }

    fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// Reads this many units of UTF-16, of which the last is usually NUL.
    fn name(&mut self, length: usize) -> Option<String> {
        let (pairs, _) = self.take(length.checked_mul(2)?)?.as_chunks::<2>();
        let units: Vec<u16> = pairs.iter().copied().map(u16::from_be_bytes).collect();
        let name = String::from_utf16(&units).ok()?;
        Some(composed(name.trim_end_matches('\0').trim().to_owned()))
    }

    fn is_padding(&self) -> bool {
        self.0.iter().all(|&byte| byte == 0)
    }

    /// Checks whether no swatches follow. Photoshop ends a file with an `8BIM` block that sorts
    /// them into folders.
    fn is_at_end_of_aco(&self) -> bool {
        self.is_padding() || self.0.starts_with(b"8BIM")
    }
}
