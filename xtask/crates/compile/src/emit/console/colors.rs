//! Writes a console's palettes for each skin and theme, and the colours of the roles.

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::encode::console::bytes::{palette_shades, palette_words};

use super::section::{Section, SectionWriter, in_file_name};
use crate::emit::c::data::Data;
use crate::emit::context::OutputContext;
use crate::emit::listing::inline;
use crate::emit::scope::{Scope, Stem};

pub(super) const EXTENSION: &str = "pal";

/// Numbers the themes, and writes each role's colour in each. `convert` has neither.
pub(super) fn roles<'a>(context: &OutputContext<'a>, scope: &mut Scope<'a, '_>) -> Section {
    let mut writer = SectionWriter::new(context, context.stem(), &context.config().format, scope);
    if !context.writes_support_files() {
        return writer.section;
    }
    let stem = context.stem();
    writer.section.comment.push("Palettes and roles are indexed by theme.".to_owned());
    for (number, theme) in context.themes.iter().enumerate() {
        writer.constant(&stem.word("theme").name(&theme.name), "", number);
    }
    writer.constant(&stem, "themes", context.themes.len());
    writer.constant(&stem, "default_theme", context.default_theme());
    let (display, (c_type, bytes)) = (context.project.display, c_type(&writer));
    for (index, role) in context.project.roles.iter().enumerate() {
        let codes =
            context.themes.iter().map(|theme| hex(display.code(theme.roles[index].shown), bytes));
        let name = writer.scope.lower(&stem.word("role").name(&role.name), "");
        writer.section.data.push(Data::inline(c_type, name, context.themes.len(), inline(codes)));
        writer.section.bytes.palettes += bytes * context.themes.len();
    }
    writer.section
}

/// Writes a group's palettes, given the pixel value in each slot. `backdrops` may give a slot 0
/// that has no value a colour for each theme.
pub(super) fn palettes<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    group: &'a SpriteGroup,
    palettes: &[Vec<Option<u8>>],
    backdrops: &[Rgb],
) {
    let context = writer.context;
    writer.constant(&writer.stem.clone(), "palette_count", palettes.len());
    for &skin in context.skins(group) {
        let name = &group.skins()[skin].name;
        let mut by_theme: Vec<Vec<Option<Rgb>>> = Vec::new();
        for (number, theme) in context.themes.iter().enumerate() {
            let inks = theme.shown_inks(group, skin);
            let color = |(slot, value): (usize, &Option<u8>)| match value {
                Some(value) => inks[usize::from(*value)],
                None => backdrops.get(number).copied().filter(|_| slot == 0),
            };
            let colors: Vec<Option<Rgb>> =
                palettes.iter().flat_map(|it| it.iter().enumerate().map(color)).collect();
            let of_skin = (skin != context.skins(group)[0]).then(|| in_file_name(name));
            let of_theme = (number != context.default_theme()).then(|| in_file_name(&theme.name));
            let words = of_skin.into_iter().chain(of_theme).chain([EXTENSION.to_owned()]);
            let bytes =
                palette_words(writer.console, &colors).into_iter().flat_map(u16::to_le_bytes);
            writer.file(&Vec::from_iter(words), bytes.collect());
            by_theme.push(colors);
        }
        table(writer, &writer.stem.skin(name), &by_theme);
    }
}

/// Writes the array of a skin's palettes, with a row for each theme unless `convert` writes it.
fn table<'a>(
    writer: &mut SectionWriter<'a, '_, '_>,
    stem: &Stem<'a>,
    by_theme: &[Vec<Option<Rgb>>],
) {
    let (console, context, (c_type, bytes)) = (writer.console, writer.context, c_type(writer));
    let spell = |colors: &Vec<Option<Rgb>>| -> Vec<String> {
        match console.has_shades {
            true => palette_shades(console, colors)
                .into_iter()
                .map(|it| hex(it.into(), bytes))
                .collect(),
            false => {
                palette_words(console, colors).into_iter().map(|it| hex(it.into(), bytes)).collect()
            }
        }
    };
    let rows: Vec<Vec<String>> = by_theme.iter().map(spell).collect();
    let (name, length) = (writer.scope.lower(stem, "palettes"), rows[0].len());
    let on_a_line = writer.section.depth.values().min(16);
    let lines =
        |row: &Vec<String>| Vec::from_iter(row.chunks(on_a_line).map(|line| inline(line) + ","));
    let data = if context.writes_support_files() {
        let indented = |row| lines(row).into_iter().map(|line| format!("    {line}"));
        let braced =
            |row| ["{".to_owned()].into_iter().chain(indented(row)).chain(["},".to_owned()]);
        let dimensions = format!("[{}_THEMES][{length}]", context.stem().upper());
        Data::lines(c_type, name, dimensions, rows.iter().flat_map(braced).collect())
    } else {
        Data::lines(c_type, name, format!("[{length}]"), lines(&rows[0]))
    };
    writer.section.data.push(data);
    writer.section.bytes.palettes += bytes * length * rows.len();
}

/// Returns the C type of a colour or of a palette of shades, and its size.
fn c_type(writer: &SectionWriter<'_, '_, '_>) -> (&'static str, usize) {
    if writer.console.has_shades { ("uint8_t", 1) } else { ("uint16_t", 2) }
}

pub(super) fn hex(number: u32, bytes: usize) -> String {
    format!("0x{number:00$X}", 2 * bytes)
}
