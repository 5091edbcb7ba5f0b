//! A `[[sprites]]` table, as written.

use crate::diagnostic::{Code, Diagnostic, Diagnostics, every};
use crate::limits;
use crate::load::art::Symbol;
use crate::load::color_name::{ColorName, ColorRef};
use crate::load::image::DEFAULT_ALPHA_THRESHOLD;
use crate::load::toml::{Read, Table, Value};
use crate::name::{Name, refuse_duplicates};
use crate::source::Spanned;

/// The depth at which each pixel is a colour, and there is no palette.
pub(crate) const FULL_COLOR: u8 = 16;

pub(crate) struct GroupSpec {
    pub name: Name,
    pub files: Vec<Name>,
    pub size: Option<Spanned<[usize; 2]>>,
    pub legend: Legend,
    pub skins: Vec<SkinSpec>,
    pub bpp: Option<Spanned<u8>>,
    /// Where the manifest says `transparent = false`, if it does.
    pub opaque: Option<Spanned<()>>,
    /// Where it says `indices = "slots"`, if it does.
    pub slot_indices: Option<Spanned<()>>,
    pub palette: Option<Name>,
    /// One length for every frame, or one for each.
    pub frame_ms: Option<Spanned<Vec<u16>>>,
    pub cell: Option<Spanned<[usize; 2]>>,
    /// Whether an image's colour that the palette lacks becomes the nearest that it has.
    pub takes_nearest: bool,
    pub alpha_threshold: u8,
}

impl GroupSpec {
    pub fn is_full_color(&self) -> bool {
        self.bpp.as_ref().is_some_and(|bpp| bpp.value == FULL_COLOR)
    }
}

/// The characters that a group's grids are drawn with. A character's position is its symbol.
#[derive(Clone)]
pub(crate) enum Legend {
    /// `.` is symbol 0, and the hex digit `n` is symbol `n + 1`.
    Hex,
    Custom(Spanned<Vec<char>>),
}

pub(crate) struct SkinSpec {
    pub name: Name,
    /// The colour of each of the legend's characters; `None` for the transparent one.
    pub inks: Vec<Option<ColorRef>>,
}

impl Legend {
    pub fn symbol(&self, character: char) -> Option<u8> {
        match self {
            Self::Hex if character == '.' => Some(0),
            Self::Hex => character.to_digit(16).map(|digit| digit as u8 + 1),
            Self::Custom(characters) => {
                characters.iter().position(|known| *known == character).map(|at| at as u8)
            }
        }
    }

    pub fn characters(&self) -> Vec<char> {
        match self {
            // Slots past 15 come only from images, and need characters only to be shown as grids.
            Self::Hex => {
                let digits = ['.'].into_iter().chain('0'..='9').chain('a'..='z').chain('G'..='Z');
                digits.chain('\u{100}'..).take(Symbol::COUNT).collect()
            }
            Self::Custom(characters) => characters.value.clone(),
        }
    }
}

pub(super) fn read(table: &mut Table<'_>) -> Option<GroupSpec> {
    let name = table.required("name", Value::name);
    let files = table.require("files").list("files", super::path);
    let size = table.optional("size", size);
    let characters = table.optional("legend", legend);
    let bpp = table.optional("bpp", bpp);
    let opaque = table.optional("transparent", Value::boolean).filter(|flag| !flag.value);
    let slot_indices = table.optional("indices", |value| {
        Ok(value.span.holding(value.choice("kind of indices", &[("slots", ())])?))
    });
    let palette = table.optional("palette", Value::name);
    let frame_ms = table.list("frame_ms", |ms| Ok(*ms.integer(1..=u16::MAX)?));
    let cell = table.optional("cell", self::size);
    let takes_nearest =
        table.optional("match", |how| how.choice("match", &[("exact", false), ("nearest", true)]));
    let alpha_threshold = table.optional("alpha_threshold", |alpha| alpha.integer(1..=u8::MAX));
    if bpp.as_ref().is_some_and(|bpp| bpp.value == FULL_COLOR) {
        for key in ["legend", "indices", "palette", "match"] {
            let misplaced = table
                .get(key)
                .map(|value| value.error(format!("`{key}` has no meaning at `bpp = 16`")));
            misplaced.into_iter().for_each(|error| table.diagnostics.push(error));
        }
    }
    let skins = table.map("skins", |name, value, diagnostics| {
        skin(name, value, characters.as_ref()?, opaque.is_some(), diagnostics)
    });
    refuse_duplicates("skin", skins.iter().map(|skin| &skin.name), table.diagnostics);
    let paired = legend_and_skins(table);
    table.diagnostics.ok(paired);
    Some(GroupSpec {
        name: name?,
        files: files?.value,
        size,
        legend: characters.map_or(Legend::Hex, Legend::Custom),
        skins,
        bpp,
        opaque: opaque.map(|flag| flag.span.holding(())),
        slot_indices,
        palette,
        frame_ms,
        cell,
        takes_nearest: takes_nearest.unwrap_or(false),
        alpha_threshold: alpha_threshold.map_or(DEFAULT_ALPHA_THRESHOLD, |alpha| alpha.value),
    })
}

fn legend_and_skins(table: &mut Table<'_>) -> Read<()> {
    let skins = table.get("skins").filter(|skins| !skins.entries().is_ok_and(|e| e.is_empty()));
    match (table.get("legend"), skins, table.get("indices")) {
        (Some(legend), None, _) => {
            let message = "a group with a legend needs a skin to colour it";
            let help = "give each character a colour, as in `skins.default = { o = 1, b = 2 }`";
            Err(Diagnostic::error(Code::Missing, &legend.span, message).help(help))
        }
        (None, Some(skins), _) => Err(skins
            .error("skins need a `legend`")
            .help("without a legend, each hex digit in a grid is a slot number already")),
        (Some(_), _, Some(indices)) => Err(indices
            .error("`indices` is for groups without a legend")
            .help("with a legend, a pixel's value is its character's position there")),
        _ => Ok(()),
    }
}

fn size(value: &Value<'_>) -> Read<Spanned<[usize; 2]>> {
    let [width, height] =
        value.tuple("`[width, height]`")?.map(|side| side.integer(1..=limits::SIDE));
    Ok(value.span.holding([*width?, *height?]))
}

pub(crate) fn bpp(value: &Value<'_>) -> Read<Spanned<u8>> {
    let bits = value.integer(1..=FULL_COLOR).ok().filter(|bits| bits.is_power_of_two());
    bits.ok_or_else(|| value.expected("1, 2, 4, 8 or 16"))
}

fn legend(value: &Value<'_>) -> Read<Spanned<Vec<char>>> {
    let characters: Vec<char> = value.string()?.chars().collect();
    if !(1..=limits::SLOTS).contains(&characters.len()) {
        let found = characters.len();
        return Err(value.error(format!("a legend has 1 to 256 characters, not {found}")));
    }
    for (at, &character) in characters.iter().enumerate() {
        if character.is_whitespace() || character.is_control() || character == '/' {
            return Err(value
                .error(format!("a legend cannot hold {character:?}"))
                .help("in a grid, white space is layout and `/` starts a comment"));
        }
        if characters[..at].contains(&character) {
            let message = format!("the legend has `{character}` twice");
            return Err(Diagnostic::error(Code::Duplicate, &value.span, message));
        }
    }
    Ok(value.span.holding(characters))
}

fn skin(
    name: Name,
    value: &Value<'_>,
    legend: &[char],
    opaque: bool,
    diagnostics: &mut Diagnostics,
) -> Option<SkinSpec> {
    let entries = diagnostics.ok(value.entries())?;
    let keys: Vec<String> = legend.iter().map(char::to_string).collect();
    let inked = &keys[usize::from(!opaque)..];
    for (key, _) in entries.iter().filter(|(key, _)| !inked.contains(key)) {
        diagnostics.push(if key.value == keys[0] {
            let message = format!("`{key}` is transparent, as it comes first in the legend");
            Diagnostic::error(Code::Value, &key.span, message)
                .help("set `transparent = false` to draw it")
        } else {
            key.unknown("ink", inked.iter().map(String::as_str))
        });
    }
    let inks = every(inked.iter().map(|key| {
        let entry = entries.iter().find(|(written, _)| written.value == *key).ok_or_else(|| {
            let message = format!("skin `{name}` has no colour for `{key}`");
            Diagnostic::error(Code::Missing, &name.span, message)
        });
        diagnostics.ok(entry.and_then(|(_, color)| ColorName::read(color)))
    }))?;
    let transparent = (!opaque).then_some(None);
    Some(SkinSpec {
        name,
        inks: transparent.into_iter().chain(inks.into_iter().map(Some)).collect(),
    })
}
