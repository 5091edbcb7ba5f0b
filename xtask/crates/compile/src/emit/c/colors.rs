//! Colours in, and their tables in C out.

use gridsprite_model::color::Rgb;
use gridsprite_model::display::Display;

use crate::emit::context::OutputContext;
use crate::emit::listing::inline;
use crate::emit::options;
use crate::emit::scope::{Scope, Stem};

/// A table of colours, with one row or with one for each theme.
pub(super) struct Colors {
    pub c_type: &'static str,
    pub identifier: String,
    pub columns: usize,
    pub rows: Vec<String>,
    pub is_by_theme: bool,
}

/// A colour is there in RGB565 and, for any other display, again as that display's own value.
pub(super) fn bytes(context: &OutputContext<'_>) -> usize {
    match context.project.display {
        Display::RGB565 => 2,
        Display::RGB888 => 2 + 4,
        _ => 2 + 1,
    }
}

pub(super) fn roles_and_palettes<'a>(
    context: &'a OutputContext<'a>,
    scope: &mut Scope<'a, '_>,
) -> Vec<Colors> {
    let mut all: Vec<Colors> = Vec::new();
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

/// The table in RGB565 and, for any other display, again in that display's own values.
pub(super) fn tables<'a>(
    context: &OutputContext<'a>,
    stem: &Stem<'a>,
    rows: &[Vec<Rgb>],
    is_by_theme: bool,
    scope: &mut Scope<'a, '_>,
) -> Vec<Colors> {
    let display = context.project.display;
    let byte_order = options::byte_order(context.config());
    let mut table = |c_type: &'static str, suffix: &str, write: &dyn Fn(&Rgb) -> String| Colors {
        c_type,
        identifier: scope.lower(stem, suffix),
        columns: rows[0].len(),
        rows: rows.iter().map(|row| inline(row.iter().map(write))).collect(),
        is_by_theme,
    };
    let word =
        |color: &Rgb| u16::from_be_bytes(byte_order.bytes(display.nominal(*color).to_rgb565()));
    let mut tables = vec![table("uint16_t", "", &|color| format!("0x{:04X}", word(color)))];
    if display == Display::RGB888 {
        let number = |color: &Rgb| format!("0x{:06X}", display.code(*color));
        tables.push(table("uint32_t", display.name, &number));
    } else if display != Display::RGB565 {
        let level = |color: &Rgb| format!("0x{:02X}", display.code(*color));
        tables.push(table("uint8_t", display.name, &level));
    }
    tables
}
