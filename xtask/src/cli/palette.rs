//! `palette`.

use std::path::Path;
use std::rc::Rc;

use annotate_snippets::renderer::{RgbColor, Style};
use serde::Serialize;

use super::Context;
use super::columns::columns;
use crate::color::{Display, Rgb};
use crate::diagnostic::Diagnostics;
use crate::load::color_name::Slot;
use crate::load::{manifest, palette};
use crate::name::Name;
use crate::resolve::{Palette, Palettes};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// One of the project's palettes, or a palette file [default: list them all]
    #[arg(value_name = "NAME or FILE")]
    palette: Option<String>,
    /// Print JSON: one object, or without a name a list of them
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let (palette, display) = match self.palette.as_deref() {
            Some(file) if is_file(file) => {
                (from_file(Path::new(file), context)?, Display::default())
            }
            name => {
                let manifest = manifest::read(&context.manifest()?, &mut context.diagnostics)?;
                let files = palette::read_project(&manifest, &mut context.diagnostics)?;
                let palettes = Palettes::resolve(&files, &mut context.diagnostics);
                let Some(name) = name else {
                    context.clean(())?;
                    context.shell.print(&self.list(&palettes));
                    return Some(());
                };
                (
                    palettes.find(&Name::argument("NAME", name), &mut context.diagnostics)?,
                    manifest.display,
                )
            }
        };
        context.shell.print(&if self.json {
            line(&Json::of(&palette))
        } else {
            show(&palette, display)
        });
        Some(())
    }

    fn list(&self, palettes: &Palettes) -> String {
        if self.json {
            return line(
                &palettes.iter().map(|palette| Json::of(palette)).collect::<Vec<Json<'_>>>(),
            );
        }
        let rows = palettes.iter().map(|palette| {
            let Palette { name, bases, slots, .. } = &**palette;
            [
                name.value.clone(),
                slots.len().to_string(),
                bases.first().cloned().unwrap_or_default(),
                palette.file().to_owned(),
            ]
        });
        columns(["palette", ">slots", "extends", "file"], rows)
    }
}

fn is_file(argument: &str) -> bool {
    Path::new(argument).is_file() || argument.to_lowercase().ends_with(".toml")
}

/// Reads a palette that need not belong to a project. Its base may be beside it, or in the project.
fn from_file(path: &Path, context: &mut Context) -> Option<Rc<Palette>> {
    let mut files = vec![palette::read(path, &mut context.diagnostics)];
    // Faults in other files matter only if they are why this one cannot be resolved.
    let mut others = Diagnostics::default();
    if files[0].body.as_ref()?.extends.is_some() {
        let beside = palette::list(path.parent().unwrap_or(path)).unwrap_or_default();
        let beside = beside.iter().filter(|other| other.file_name() != path.file_name());
        files.extend(beside.map(|other| palette::read(other, &mut others)));
        let manifest = context.find_manifest().and_then(|path| manifest::read(&path, &mut others));
        let in_project =
            manifest.and_then(|manifest| palette::read_project(&manifest, &mut others));
        for file in in_project.unwrap_or_default() {
            if !files.iter().any(|known| known.name.is(&file.name)) {
                files.push(file);
            }
        }
    }
    let resolved = Palettes::resolve_first(&files, &mut context.diagnostics);
    if resolved.is_none() && context.diagnostics.errors() == 0 {
        context.diagnostics = others;
    }
    resolved
}

fn show(palette: &Palette, display: Display) -> String {
    let table = slot_table(palette, display, |_| true);
    let swatches = palette.slots.iter().map(|slot| {
        let Rgb([r, g, b]) = display.show(*slot.color);
        let style = Style::new().bg_color(Some(RgbColor(r, g, b).into()));
        format!("{style}  {style:#}")
    });
    let margin = std::iter::once("  ".to_owned()).chain(swatches);
    let rows: String =
        margin.zip(table.lines()).map(|(swatch, row)| format!("{swatch} {row}\n")).collect();
    format!("{}\n{rows}", palette.name)
}

pub(super) fn slot_table(
    palette: &Palette,
    display: Display,
    include: impl Fn(Slot) -> bool,
) -> String {
    let rows = palette.numbered().filter(|(slot, _)| include(*slot)).map(|(slot, entry)| {
        [
            slot.to_string(),
            entry.name.as_ref().map_or(String::new(), Name::to_string),
            entry.color.to_string(),
            format!("0x{:04X}", entry.color.to_rgb565()),
            display.show(*entry.color).to_string(),
        ]
    });
    columns([">slot", "name", "color", "rgb565", "shown"], rows)
}

#[derive(Serialize)]
struct Json<'a> {
    name: &'a str,
    slots: Vec<JsonSlot<'a>>,
}

#[derive(Serialize)]
struct JsonSlot<'a> {
    color: String,
    rgb565: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
}

impl<'a> Json<'a> {
    fn of(palette: &'a Palette) -> Self {
        let slots = palette.slots.iter().map(|slot| JsonSlot {
            color: slot.color.to_string(),
            rgb565: slot.color.to_rgb565(),
            name: slot.name.as_ref().map(|name| name.as_str()),
        });
        Self { name: &palette.name, slots: slots.collect() }
    }
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("strings and numbers always serialise") + "\n"
}
