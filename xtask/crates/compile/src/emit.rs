//! Turns a project's outputs into files in memory.
//!
//! Each format implements `Target`. It asks [`gridsprite_model::encode`] for the bytes that it
//! needs, and writes them in its own language. To add a format, give it a module here and a line in
//! `TARGETS`.

mod bin;
mod c;
mod circuitpython;
mod compression;
mod console;
mod context;
mod decoder_ram;
pub mod features;
mod headers;
mod identifier;
mod limit;
mod listing;
mod lvgl;
mod micropython;
mod movies;
mod options;
pub mod output;
mod padding;
pub mod palette_file;
mod pixelroot32;
mod python;
mod record;
mod rust;
mod scope;
mod string_tables;
mod subpalettes;
mod target;
mod tile_plan;

use std::iter;

use self::features::Features;
use self::target::Target;
use crate::config::format::Formats;
use crate::resolve::output::Output;

/// Every output format. The first is the default.
const TARGETS: &[&dyn Target] = &[
    &rust::Rust,
    &c::C,
    &lvgl::Lvgl,
    &micropython::MicroPython,
    &circuitpython::CircuitPython,
    &pixelroot32::PixelRoot32,
    &bin::Bin,
    &console::GAME_BOY,
    &console::GAME_BOY_ADVANCE,
];

/// Describes each format to the stages before this one, which cannot import it.
pub fn formats() -> Formats {
    Formats(TARGETS.iter().map(|target| target.format()).collect())
}

/// Returns what each format declares that it can do, followed by each of its variants.
pub fn features() -> Vec<Features> {
    let targets = TARGETS.iter().flat_map(|target| iter::once(target).chain(target.variants()));
    targets.map(|target| target.features()).collect()
}

/// Returns true if a file's extension is one that some format writes.
pub fn may_write(name: &str) -> bool {
    let Some((_, extension)) = name.rsplit_once('.') else { return false };
    // No format converts to these: a `bin` output's index, and a `circuitpython` output's fonts.
    ["json", "bdf"].contains(&extension)
        || formats().0.iter().any(|format| console::writes(format, extension))
        || TARGETS.iter().any(|target| target.format().convert.file.extension == extension)
}

fn target_of(output: &Output) -> &'static dyn Target {
    let found = TARGETS.iter().find(|target| target.format().name == output.format.name);
    let target = *found.expect("every format comes from `formats`");
    let mut variants = target.variants().iter().copied();
    variants.find(|variant| variant.is_selected_by(&output.config)).unwrap_or(target)
}
