//! A conversion in, and a word out if its result is right but probably not what was wanted.

use super::target::Target;
use crate::config::output::is_on;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::model::depth::ColorDepth;
use crate::model::display::Display;
use crate::resolve::project::Project;
use crate::source::Span;

/// Each is about the flags, so a run with many inputs says it once.
pub(super) fn on(target: Target, project: &Project) -> Option<Diagnostic> {
    let config = &project.outputs.first()?.config;
    let is_indexed = project.groups[0].depth != ColorDepth::Direct;
    match target {
        Target::Bin | Target::C if project.display != Display::RGB565 && !is_on(&config.bake) => {
            Some(not_baked(project.display, is_indexed))
        }
        Target::Lvgl if is_indexed => Some(cannot_be_transformed()),
        _ => None,
    }
}

fn not_baked(display: Display, is_indexed: bool) -> Diagnostic {
    let written = if is_indexed { "indices into the image's palette" } else { "RGB565" };
    let message = format!("without `--bake` the pixels are {written}, not {} values", display.name);
    Diagnostic::error(Code::Value, &Span::argument("--display", display.name), message)
        .at_level(Level::Warning)
        .help("add `--bake` to write what the panel takes")
}

fn cannot_be_transformed() -> Diagnostic {
    let message =
        "LVGL cannot scale or rotate an indexed image, and by default crashes if asked to";
    Diagnostic::error(Code::Value, &Span::argument("--bpp", ""), message)
        .at_level(Level::Note)
        .help("for an image that is to be scaled or rotated, add `--bpp 16`")
}
