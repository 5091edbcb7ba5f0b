//! Writes one palette as a file for gridsprite or for an image editor.

use gridsprite_model::palette::{AnyColor, ColorName, Palette, RoleOverride};

use super::identifier::comment;
use crate::config::syntax::{toml_key, toml_string};

/// Each extension that can be written, and its writer.
pub const WRITERS: [(&str, Writer); 3] = [("toml", toml), ("gpl", gimp), ("hex", hex)];

type Writer = fn(&Palette) -> String;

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
pub fn toml_color(color: &AnyColor) -> String {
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
    format!("GIMP Palette\nName: {}\n#\n{}", comment(&palette.name), lines.collect::<String>())
}

fn hex(palette: &Palette) -> String {
    palette.slots.iter().map(|entry| entry.color.to_string()[1..].to_lowercase() + "\n").collect()
}
