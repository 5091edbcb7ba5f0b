//! Runs `palette`, which lists, shows or exports palettes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::load::palette;
use gridsprite_compile::pipeline;
use gridsprite_compile::resolve::palette::Palettes;
use gridsprite_compile::resolve::project::default_palette;
use gridsprite_model::diagnostic::Diagnostics;
use gridsprite_model::display::Display;
use gridsprite_model::name::Name;
use gridsprite_model::palette::Palette;
use gridsprite_model::source::{Spanned, path_name};
use serde_json::{Value, json};

use super::context::Context;
use super::out_file::{palette_file, write_palette};
use super::tables::{columns, slot_table, with_swatches};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// One of the project's palettes, or a palette file [default: list them all]
    #[arg(value_name = "NAME or FILE")]
    palette: Option<String>,
    /// Print JSON: one object, or without a name a list of them
    #[arg(long)]
    json: bool,
    /// Write it as .toml, .gpl, .hex, .pal, .png, .css or .tokens.json [default palette: the project's]
    #[arg(short, long, value_name = "FILE", conflicts_with = "json")]
    #[arg(value_parser = palette_file())]
    out: Option<PathBuf>,
    /// Overwrite a file that gridsprite did not write, or that has been edited since
    #[arg(long, requires = "out")]
    force: bool,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let (palette, display) = match &self.palette {
            Some(name) => find(&Name::argument("NAME", name), context)?,
            None => {
                let (manifest, palettes) = in_project(context)?;
                if self.out.is_none() {
                    context.shell.print(&self.list(context.if_no_errors(&palettes)?));
                    return Some(());
                }
                (
                    default_palette(&manifest, &palettes, &mut context.diagnostics)?,
                    manifest.display(),
                )
            }
        };
        match &self.out {
            Some(out) => {
                let guard = context.guard(out).reading(|| palette.files()).forced(self.force);
                context.diagnostics.ok(write_palette(&palette, out, guard))?;
                context.shell.status("Wrote", &path_name(out));
            }
            None if self.json => context.shell.print(&format!("{}\n", json(&palette))),
            None => context.shell.print(&show(&palette, display)),
        }
        Some(())
    }

    fn list(&self, palettes: &Palettes) -> String {
        if self.json {
            return format!("{}\n", Value::from_iter(palettes.iter().map(|palette| json(palette))));
        }
        let rows = palettes.iter().map(|palette| {
            let Palette { name, bases, slots, .. } = &**palette;
            [
                name.value.clone(),
                slots.len().to_string(),
                bases.first().map(Name::to_string).unwrap_or_default(),
                palette.file().to_owned(),
            ]
        });
        columns(["palette", ">slots", "extends", "file"], rows)
    }
}

/// Finds the palette that an argument names, and the display that it is for.
pub(super) fn find(argument: &Name, context: &mut Context) -> Option<(Arc<Palette>, Display)> {
    let path = Path::new(argument.span.source.text.as_str());
    let looks_like_a_file =
        argument.contains(std::path::is_separator) || path.extension().is_some();
    if path.is_file() || (looks_like_a_file && context.find_manifest().is_none()) {
        return Some((from_file(path, context)?, Display::default()));
    }
    let (manifest, palettes) = in_project(context)?;
    Some((palettes.find(argument, &mut context.diagnostics)?, manifest.display()))
}

fn in_project(context: &mut Context) -> Option<(Spanned<Manifest>, Palettes)> {
    let path = context.manifest()?;
    let manifest = pipeline::read_manifest(&context.disk, &path, &mut context.diagnostics)?;
    let files = palette::read_project(&context.disk, &manifest, &mut context.diagnostics)?;
    Some((manifest, Palettes::resolve(&files, &mut context.diagnostics)))
}

/// Reads a palette that need not belong to a project. Its base may be beside it, or in the project.
pub(super) fn from_file(path: &Path, context: &mut Context) -> Option<Arc<Palette>> {
    // Errors in other files matter only if they are why this one cannot be resolved.
    let mut others = Diagnostics::default();
    let manifest = context
        .find_manifest()
        .and_then(|path| pipeline::read_manifest(&context.disk, &path, &mut others));
    let display = manifest.as_ref().map(|manifest| manifest.display()).unwrap_or_default();
    let mut files = vec![palette::read(&context.disk, path, display, &mut context.diagnostics)];
    if files[0].body.as_ref()?.extends.is_some() {
        let beside =
            palette::find(&context.disk, path.parent().unwrap_or(path)).unwrap_or_default();
        let beside = beside.iter().filter(|other| other.file_name() != path.file_name());
        files.extend(beside.map(|other| palette::read(&context.disk, other, display, &mut others)));
        let in_project = manifest
            .and_then(|manifest| palette::read_project(&context.disk, &manifest, &mut others));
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
    let shown = palette.colors().map(|color| display.show(color));
    format!("{}\n{}", palette.name, with_swatches(&table, shown))
}

fn json(palette: &Palette) -> Value {
    let mut slots: Vec<Value> = Vec::new();
    for entry in &palette.slots {
        let mut slot =
            json!({ "color": entry.color.to_string(), "rgb565": entry.color.to_rgb565() });
        if let Some(name) = &entry.name {
            slot["name"] = json!(name.value);
        }
        slots.push(slot);
    }
    json!({ "name": palette.name.value, "slots": slots })
}
