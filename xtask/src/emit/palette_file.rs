//! One palette, as a file for gridsprite or for an editor.

use crate::load::color_name::ColorName;
use crate::resolve::Palette;

/// Each extension that can be written, and its writer.
pub(crate) const WRITERS: [(&str, Writer); 3] = [("toml", toml), ("gpl", gimp), ("hex", hex)];

type Writer = fn(&Palette) -> String;

/// With everything that it inherits written out.
pub(crate) fn toml(palette: &Palette) -> String {
    let mut text = format!("name = {}\n\n[slots]\n", quoted(&palette.name));
    for (slot, entry) in palette.numbered() {
        let name =
            entry.name.as_ref().map_or(String::new(), |name| format!("name = {}, ", quoted(name)));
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
            ColorName::Slot(slot) => format!("{} = {slot}\n", key(role)),
            ColorName::Word(word) => format!("{} = {}\n", key(role), quoted(word)),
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
    format!(
        "GIMP Palette\nName: {}\n#\n{}",
        super::identifier::comment(&palette.name),
        lines.collect::<String>()
    )
}

fn hex(palette: &Palette) -> String {
    palette.slots.iter().map(|entry| entry.color.to_string()[1..].to_lowercase() + "\n").collect()
}

/// Text as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        _ if character.is_control() => format!("\\u{:04X}", u32::from(character)),
        _ => character.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Text as a TOML key.
pub(crate) fn key(name: &str) -> String {
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if is_bare { name.to_owned() } else { quoted(name) }
}
