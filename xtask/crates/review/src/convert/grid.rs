//! Turns a converted image into the text of a project: grids, a palette and a manifest.

use std::path::{Path, PathBuf};

use gridsprite_compile::config::manifest;
use gridsprite_compile::config::syntax::{literal_pattern, toml_key, toml_string};
use gridsprite_compile::emit::palette_file;
use gridsprite_compile::output_file::seal;
use gridsprite_import::kind::extension;
use gridsprite_model::asset::{Softness, SpriteGroup, Values};
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::palette::Palette;
use gridsprite_model::source::{Span, path_name};
use gridsprite_model::sprite::{Pivot, Sprite};
use gridsprite_model::text;

const MANIFEST_HEADING: &str = "\
# A whole manifest, for `--manifest`. To move the art into a project, copy the [[sprites]]
# tables, and put the palette in its palette folder.
version = 1
";

/// Writes a grid for the image and one for each tag, their palette, and a manifest that lists them.
pub(super) fn files(
    group: &SpriteGroup,
    out: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostic> {
    let whole = &group.sprites[0].name;
    if group.softness != Softness::Cut {
        let message = format!("`{whole}` has soft alpha, and in a grid a pixel is drawn or not");
        return Err(Diagnostic::error(Code::Value, &whole.span, message).help("use `--alpha cut`"));
    }
    if group.depth.is_full_color() {
        let message = format!("`{whole}` is in full colour, and a grid holds 256 colours at most");
        return Err(Diagnostic::error(Code::Value, &whole.span, message)
            .help("use `--colors 16`, or a `--palette` with `--match nearest`"));
    }
    if out.file_name().is_some_and(|name| name.to_str().is_none()) {
        let message = format!("a manifest cannot spell `{}`", path_name(out));
        return Err(Diagnostic::error(Code::Value, &Span::file(out), message)
            .help("give the grid a name that is valid Unicode"));
    }
    let stem = text::stem(out);
    let palette_name = stem.replace(['+', '*'], "_");
    let palette_file = format!("{stem}.palette.toml");

    let mut manifest = format!(
        "# {}\n{MANIFEST_HEADING}palettes = {}\n",
        seal::COMMENT,
        toml_string(&palette_file)
    );
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    for sprite in &group.sprites {
        // A tag's sprite is named after the image and then the tag. `stem` replaces the first part.
        let implied = group.image_name_length(sprite);
        let gap = if implied == 0 { "-" } else { "" };
        let tag = format!("{gap}{}", &sprite.name[implied..])
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
        let path = if tag.is_empty() {
            out.to_owned()
        } else {
            out.with_file_name(format!("{stem}{tag}.txt"))
        };
        manifest += &sprites_table(group, sprite, &path, &palette_name);
        files.push((path, grid(sprite, &group.values.characters).into_bytes()));
    }
    files.push((out.with_file_name(palette_file), palette(group, &palette_name).into_bytes()));
    manifest += "\n# The files that were written with this one, and their checksums then.\n";
    for (path, bytes) in &files {
        manifest += &format!("{}\n", checksum_line(path, bytes));
    }
    files.push((manifest_path(out), seal::text(manifest)));
    Ok(files)
}

/// Returns the comment by which the manifest records that it was written with this file.
pub fn checksum_line(path: &Path, bytes: &[u8]) -> String {
    let name = format!("{}.{}", text::stem(path), extension(path));
    format!("# {} {}", seal::digits_of_text(bytes), toml_string(&name))
}

/// Returns where the manifest goes when the first grid goes to `out`.
pub fn manifest_path(out: &Path) -> PathBuf {
    out.with_file_name(format!("{}.{}", text::stem(out), manifest::FILE_NAME))
}

/// Writes a `[[sprites]]` table under which every pixel of the grid at `path` keeps its value.
fn sprites_table(group: &SpriteGroup, sprite: &Sprite, path: &Path, palette: &str) -> String {
    let pattern = literal_pattern(&path.file_name().unwrap_or_default().to_string_lossy());
    let mut table = format!(
        "\n[[sprites]]\nname = {}\nfiles = [{}]\npalette = {}\nbpp = {}\n",
        toml_string(&text::stem(path)),
        toml_string(&pattern),
        toml_string(palette),
        group.depth
    );
    // Hex digits reach only 16 slots, and cannot say that value 0 is transparent if no pixel has
    // it.
    let has_value_0 = sprite.values().any(|values| values.pixels().contains(&0));
    if group.values.characters.len() > 16 || (group.values.transparent && !has_value_0) {
        table += &legend_keys(&group.values);
    } else {
        table += "indices = \"slots\"\n";
    }
    if sprite.frames.len() > 1 {
        table += &format!("frame_ms = {:?}\n", Vec::from_iter(sprite.frame_ms()));
    }
    if let Some(Pivot { x, y }) = sprite.frames[0].pivot {
        table += &format!("pivot = [{x}, {y}]\n");
    }
    table
}

fn legend_keys(Values { characters, transparent, .. }: &Values) -> String {
    let mut inks: Vec<String> = Vec::new();
    let first_ink = if *transparent { 1 } else { 0 };
    for (slot, character) in characters.iter().enumerate().skip(first_ink) {
        inks.push(format!("{} = {slot}", toml_key(&character.to_string())));
    }
    let legend = toml_string(&String::from_iter(characters));
    let opaque = if *transparent { "" } else { "transparent = false\n" };
    format!("legend = {legend}\nskins.default = {{ {} }}\n{opaque}", inks.join(", "))
}

fn palette(group: &SpriteGroup, name: &str) -> String {
    let slots = group.palette.iter().flat_map(|palette| palette.slots.clone()).collect();
    palette_file::toml(&Palette::new(group.name.span.with(name.to_owned()), slots))
}

fn grid(sprite: &Sprite, characters: &[char]) -> String {
    let mut text = String::new();
    for values in sprite.values() {
        if !text.is_empty() {
            text.push('\n');
        }
        for row in values.rows() {
            text.extend(row.iter().map(|&value| characters[usize::from(value)]));
            text.push('\n');
        }
    }
    text
}
