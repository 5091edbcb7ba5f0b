//! Builds the C tables of roles, palettes and inks.
//!
//! Every table is written in RGB565. For any other display, it is written again in that display's
//! own values.

use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;
use gridsprite_model::encode::encoding::PixelFormat;
use gridsprite_model::encode::group::EncodedGroup;

use super::data::Data;
use crate::emit::context::OutputContext;
use crate::emit::listing::inline;
use crate::emit::options;
use crate::emit::scope::{Scope, Stem};

/// Returns the bytes that one colour takes in both of its tables.
pub(super) fn bytes_per_color(context: &OutputContext<'_>) -> usize {
    match context.project.display {
        Display::RGB565 => 2,
        Display::RGB555 => 2 + 2,
        Display::RGB888 => 2 + 4,
        _ => 2 + 1,
    }
}

pub(super) fn roles_and_palettes<'a>(
    context: &'a OutputContext<'a>,
    scope: &mut Scope<'a, '_>,
) -> Vec<Data<'a>> {
    let mut all: Vec<Data<'a>> = Vec::new();
    for (index, role) in context.project.roles.iter().enumerate() {
        let by_theme = context.themes.iter().map(|theme| theme.roles[index].shown).collect();
        let stem = context.stem().word("role").name(&role.name);
        all.extend(tables(context, &stem, &[by_theme], false, scope));
    }
    for palette in context.palettes() {
        let slots = palette.colors().map(|color| context.project.display.show(color)).collect();
        let stem = context.stem().word("palette").name(&palette.name);
        all.extend(tables(context, &stem, &[slots], false, scope));
    }
    all
}

/// Returns how many inks a skin has under each theme. Pixels that are colours need none.
pub(super) fn inks_per_theme(encoded: &EncodedGroup<'_>) -> usize {
    match encoded.encoding.pixel {
        PixelFormat::Index(_) if encoded.packed.is_some() => encoded.ink_count(),
        PixelFormat::Index(depth) => encoded.group.values.characters.len().min(depth.values()),
        PixelFormat::Coverage(_) => 1,
        PixelFormat::IndexWithPalette(_)
        | PixelFormat::Color(_)
        | PixelFormat::Bgra
        | PixelFormat::Rgb565Alpha => 0,
    }
}

/// Builds the tables of inks for each of a group's skins, with a row for each theme.
pub(super) fn inks<'a>(
    context: &OutputContext<'a>,
    encoded: &EncodedGroup<'a>,
    scope: &mut Scope<'a, '_>,
) -> Vec<Data<'a>> {
    if encoded.encoding.holds_colors() {
        return Vec::new();
    }
    let group = encoded.group;
    let mut all: Vec<Data<'a>> = Vec::new();
    for &skin in context.skins(group) {
        let mut rows: Vec<Vec<Rgb>> = Vec::new();
        for theme in &context.themes {
            let table = encoded.ink_table(theme.shown_inks(group, skin));
            let inks = table.into_iter().take(inks_per_theme(encoded));
            rows.push(inks.map(Option::unwrap_or_default).collect());
        }
        let stem = context.group_stem(group).skin(&group.skins()[skin].name).word("inks");
        all.extend(tables(context, &stem, &rows, true, scope));
    }
    all
}

/// Builds the one or two tables that hold these colours.
fn tables<'a>(
    context: &OutputContext<'a>,
    stem: &Stem<'a>,
    rows: &[Vec<Rgb>],
    is_by_theme: bool,
    scope: &mut Scope<'a, '_>,
) -> Vec<Data<'a>> {
    let display = context.project.display;
    let byte_order = options::byte_order(context.config());
    let mut table = |c_type: &str, suffix: &str, write: &dyn Fn(&Rgb) -> String| {
        let (name, columns) = (scope.lower(stem, suffix), rows[0].len());
        let spell = |row: &Vec<Rgb>| inline(row.iter().map(write));
        if !is_by_theme {
            return Data::inline(c_type, name, columns, spell(&rows[0]));
        }
        let lines = rows.iter().zip(&context.themes).map(|(row, theme)| {
            let constant = context.stem().word("theme").name(&theme.name).upper();
            format!("{{ {} }}, // {constant}", spell(row))
        });
        let dimensions = format!("[{}_THEMES][{columns}]", context.stem().upper());
        Data::lines(c_type, name, dimensions, lines.collect())
    };
    let word =
        |color: &Rgb| u16::from_be_bytes(byte_order.bytes(display.nominal(*color).to_rgb565()));
    let mut tables = vec![table("uint16_t", "", &|color| format!("0x{:04X}", word(color)))];
    if display == Display::RGB888 {
        let number = |color: &Rgb| format!("0x{:06X}", display.code(*color));
        tables.push(table("uint32_t", display.name, &number));
    } else if display == Display::RGB555 {
        let number = |color: &Rgb| format!("0x{:04X}", display.code(*color));
        tables.push(table("uint16_t", display.name, &number));
    } else if display != Display::RGB565 {
        let level = |color: &Rgb| format!("0x{:02X}", display.code(*color));
        tables.push(table("uint8_t", display.name, &level));
    }
    tables
}
