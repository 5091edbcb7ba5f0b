//! Writes one palette as a file for gridsprite, for an image editor or for a design system.

use std::collections::HashSet;

use gridsprite_model::color::Rgb;
use gridsprite_model::palette::{AnyColor, ColorName, Palette, RoleOverride};
use serde_json::Value;

use super::identifier::comment;
use crate::config::syntax::{toml_key, toml_string};
use crate::output_file::seal;

/// Makes the bytes of a file, with a seal if its format has room for one.
type Writer = fn(&Palette) -> Vec<u8>;

/// Each extension that can be written, and its writer.
pub const WRITERS: [(&str, Writer); 8] = [
    ("toml", |palette| seal::text(format!("# {}\n{}", seal::COMMENT, toml(palette)))),
    ("gpl", |palette| seal::text(gimp(palette))),
    // Aseprite takes any six hex digits in a `.hex` for a colour, even those of a comment.
    ("hex", |palette| hex(palette).into_bytes()),
    ("pal", |palette| jasc(palette).into_bytes()),
    ("png", |palette| seal::png(swatches(palette))),
    ("css", |palette| seal::text(css(palette))),
    ("json", |palette| seal::text(design_tokens(palette))),
    ("tokens", |palette| seal::text(design_tokens(palette))),
];

/// Writes a palette in gridsprite's own format, with everything that it inherits written out.
pub fn toml(palette: &Palette) -> String {
    let mut text = format!("name = {}\n", toml_string(&palette.name));
    if !palette.locked.is_empty() {
        let locked: Vec<String> = palette.locked.iter().map(|name| toml_name(name)).collect();
        text += &format!("locked = [{}]\n", locked.join(", "));
    }
    text += "\n[slots]\n";
    for (slot, entry) in palette.numbered() {
        let color = format!("\"{}\"", entry.color);
        let mut keys: Vec<String> = Vec::new();
        keys.extend(entry.name.as_ref().map(|name| format!("name = {}", toml_string(name))));
        keys.push(format!("color = {color}"));
        keys.extend(entry.pin.as_ref().map(|pin| format!("rgb565 = 0x{:04X}", pin.value)));
        let value = if keys.len() == 1 { color } else { format!("{{ {} }}", keys.join(", ")) };
        text += &format!("{slot} = {value}\n");
    }
    if !palette.overrides.is_empty() {
        text += "\n[roles]\n";
    }
    for RoleOverride { role, color, .. } in &palette.overrides {
        text += &format!("{} = {}\n", toml_key(role), toml_color(color));
    }
    text
}

/// Spells a role's colour as a TOML value.
fn toml_color(color: &AnyColor) -> String {
    match color {
        AnyColor::Named(name) => toml_name(name),
        AnyColor::Literal(color) => format!("\"{color}\""),
    }
}

fn toml_name(name: &ColorName) -> String {
    match name {
        ColorName::Slot(slot) => slot.to_string(),
        ColorName::Word(word) => toml_string(word),
    }
}

fn gimp(palette: &Palette) -> String {
    let lines = palette.slots.iter().map(|entry| {
        let [r, g, b] = entry.color.0;
        let name = entry.name.as_ref().map_or(String::new(), |name| format!("\t{name}"));
        format!("{r:3} {g:3} {b:3}{name}\n")
    });
    let (name, lines) = (comment(&palette.name), lines.collect::<String>());
    format!("GIMP Palette\nName: {name}\n# {}\n{lines}", seal::COMMENT)
}

fn hex(palette: &Palette) -> String {
    palette.slots.iter().map(|entry| entry.color.to_string()[1..].to_lowercase() + "\n").collect()
}

/// Writes Paint Shop Pro's format, with the CRLF that its strictest readers need.
fn jasc(palette: &Palette) -> String {
    let lines = palette.colors().map(|Rgb([r, g, b])| format!("{r} {g} {b}\r\n"));
    format!("JASC-PAL\r\n0100\r\n{}\r\n{}", palette.slots.len(), lines.collect::<String>())
}

/// Writes a PNG with a pixel for each slot. Its colour table is the palette too, so it does not
/// matter which of the two a reader takes.
fn swatches(palette: &Palette) -> Vec<u8> {
    let indices: Vec<u8> = palette.numbered().map(|(slot, _)| slot.0).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, indices.len() as u32, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(palette.colors().flat_map(|color| color.0)));
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&indices)?;
        writer.finish()
    });
    written.expect("encoding 1 to 256 pixels into memory cannot fail");
    bytes
}

fn css(palette: &Palette) -> String {
    let named = token_names(palette).into_iter().zip(palette.colors());
    let lines = named.map(|(name, color)| format!("  --{name}: {color};\n"));
    format!("/* {} */\n:root {{\n{}}}\n", seal::COMMENT, lines.collect::<String>())
}

/// Writes the W3C Design Tokens Format 2025.10, with a line for each token.
fn design_tokens(palette: &Palette) -> String {
    let mut members = vec![format!("  \"$description\": {}", Value::from(seal::COMMENT))];
    for (name, color) in token_names(palette).into_iter().zip(palette.colors()) {
        // Four decimals are enough to give each 8-bit level back.
        let [r, g, b] = color.0.map(|level| (f64::from(level) / 255.0 * 1e4).round() / 1e4);
        let value = format!(
            r#"{{ "colorSpace": "srgb", "components": [{r}, {g}, {b}], "hex": "{color}" }}"#
        );
        members.push(format!(r#"  "{name}": {{ "$type": "color", "$value": {value} }}"#));
    }
    format!("{{\n{}\n}}\n", members.join(",\n"))
}

/// Gives each slot a name of its own that needs no escaping in CSS or in an alias.
fn token_names(palette: &Palette) -> Vec<String> {
    let mut taken: HashSet<String> = HashSet::new();
    let names = palette.numbered().map(|(slot, entry)| {
        let written = entry.name.as_ref().map_or("", |name| name.as_str());
        let words = written.split(|it: char| !it.is_alphanumeric() && it != '_');
        let mut name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        // JavaScript would sort a name of only digits before the others.
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            name = format!("slot-{slot}");
        }
        while !taken.insert(name.to_lowercase()) {
            name += &format!("-{slot}");
        }
        name
    });
    names.collect()
}
