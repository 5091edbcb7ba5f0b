//! One palette, as a file for gridsprite or for an editor.

use gridsprite_model::palette::{ColorName, Palette};

use super::identifier::comment;
use crate::config::syntax::{toml_key, toml_string};

/// Each extension that can be written, and its writer.
pub const WRITERS: [(&str, Writer); 3] = [("toml", toml), ("gpl", gimp), ("hex", hex)];

type Writer = fn(&Palette) -> String;

/// With everything that it inherits written out.
pub fn toml(palette: &Palette) -> String {
    let mut text = format!("name = {}\n\n[slots]\n", toml_string(&palette.name));
    for (slot, entry) in palette.numbered() {
        let name = entry
            .name
            .as_ref()
            .map_or(String::new(), |name| format!("name = {}, ", toml_string(name)));
        let pin = entry
            .pin
            .as_ref()
            .map_or(String::new(), |pin| format!(", rgb565 = 0x{:04X}", pin.value));
        text += &match (name.is_empty() && pin.is_empty(), &entry.color) {
            (true, color) => format!("{slot} = \"{color}\"\n"),
            (false, color) => format!("{slot} = {{ {name}color = \"{color}\"{pin} }}\n"),
        };
    }
    if !palette.overrides.is_empty() {
        text += "\n[roles]\n";
    }
    for (role, color) in &palette.overrides {
        text += &match &color.value {
            ColorName::Slot(slot) => format!("{} = {slot}\n", toml_key(role)),
            ColorName::Word(word) => format!("{} = {}\n", toml_key(role), toml_string(word)),
        };
    }
    text
}

fn gimp(palette: &Palette) -> String {
    let lines = palette.slots.iter().map(|entry| {
        let ([r, g, b], name) =
            (entry.color.0, entry.name.as_ref().map_or(String::new(), |name| format!("\t{name}")));
        format!("{r:3} {g:3} {b:3}{name}\n")
    });
    format!("GIMP Palette\nName: {}\n#\n{}", comment(&palette.name), lines.collect::<String>())
}

fn hex(palette: &Palette) -> String {
    palette.slots.iter().map(|entry| entry.color.to_string()[1..].to_lowercase() + "\n").collect()
}
