//! A conversion in, and a word out if its result is right but probably not what was wanted.

use super::target::Target;
use crate::config::output::is_on;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::model::asset::Softness;
use crate::model::display::Display;
use crate::model::sprite::Sprite;
use crate::resolve::project::Project;
use crate::source::Span;

/// A note about the flags is the same for every input, so a run with many says it once.
pub(super) fn on(target: Target, project: &Project) -> Option<Diagnostic> {
    if target == Target::Txt {
        return moving_pivot(&project.groups[0].sprites[0]);
    }
    let config = &project.outputs.first()?.config;
    let group = &project.groups[0];
    let is_indexed = !group.depth.is_full_color();
    let is_the_displays = project.display == Display::RGB565
        || group.depth.bits() == 24
        || is_on(&config.bake)
        || config.layout().is_for_a_library();
    match target {
        _ if matches!(group.softness, Softness::Coverage(_)) => None,
        Target::Bin | Target::C if !is_the_displays => Some(not_baked(project.display, is_indexed)),
        Target::Lvgl | Target::LvglBin if is_indexed && group.softness == Softness::Cut => {
            Some(cannot_be_transformed())
        }
        _ => None,
    }
}

fn moving_pivot(sprite: &Sprite) -> Option<Diagnostic> {
    let frame = sprite.frames.iter().position(|frame| frame.pivot != sprite.frames[0].pivot)?;
    let message =
        format!("the pivot of `{}` moves in frame {frame}, and a grid has only one", sprite.name);
    let warning =
        Diagnostic::error(Code::Value, &sprite.name.span, message).at_level(Level::Warning);
    Some(
        warning.help(
            "each grid keeps its first frame's; for the rest, list the image itself in `files`",
        ),
    )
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
