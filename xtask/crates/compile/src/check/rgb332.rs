//! Checks outputs whose engine draws into an RGB332 buffer whatever the panel is, as PixelRoot32
//! does on the ESP32. There, a near-black ink becomes transparent, and contrast can be lost.

use gridsprite_model::contrast::Sample;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::display::Display;

use super::input::CheckInput;
use crate::resolve::color::{ColorOrigin, ResolvedColor};
use crate::resolve::output::Output;
use crate::resolve::pair::{Pair, below, ratio_text};
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

pub(super) fn check(input: &CheckInput<'_>, diagnostics: &mut Diagnostics) {
    let project = input.project;
    for output in project.outputs.iter().filter(|output| output.format.skips_rgb332_zero) {
        for theme in input.themes.iter().filter(|theme| takes(output, theme, &project.themes)) {
            for ink in drawn_inks(project, output, theme) {
                if project.loses_ink(ink.shown) {
                    diagnostics.push(transparent_byte(ink));
                }
            }
            for pair in theme.pairs_within(&output.selections) {
                diagnostics.extend(lost_contrast(&pair, theme));
            }
        }
    }
}

/// Lists the inks that such an engine draws under a theme, and would lose if they were near black.
pub fn inks_at_risk<'a>(project: &Project, theme: &'a Theme) -> Vec<&'a ResolvedColor> {
    let outputs = project.outputs.iter().filter(|output| output.format.skips_rgb332_zero);
    let takers = outputs.filter(|output| takes(output, theme, &project.themes));
    takers.flat_map(|output| drawn_inks(project, output, theme)).collect()
}

fn drawn_inks<'a>(project: &Project, output: &Output, theme: &'a Theme) -> Vec<&'a ResolvedColor> {
    let mut drawn: Vec<&ResolvedColor> = Vec::new();
    for selection in &output.selections {
        let group = &project.groups[selection.group];
        for &skin in &selection.skins {
            let inks = theme.inks(group, skin);
            drawn.extend(group.drawn().iter().filter_map(|&value| inks[value].as_ref()));
        }
    }
    drawn
}

/// Returns true if the output includes this theme. `checked` holds the project's themes.
fn takes(output: &Output, theme: &Theme, checked: &[Theme]) -> bool {
    let is_it =
        |index: &usize| checked.get(*index).is_some_and(|listed| listed.name.is(&theme.name));
    output.themes.as_ref().is_none_or(|listed| listed.iter().any(is_it))
}

fn transparent_byte(ink: &ResolvedColor) -> Diagnostic {
    let (label, color, palette) = (&ink.label, ink.typed(), &ink.palette);
    let message = format!(
        "in {}, {label} {color} is the byte 0 in RGB332, which PixelRoot32 leaves transparent on the ESP32",
        palette.name
    );
    let way = match ink.origin {
        ColorOrigin::Slot | ColorOrigin::Literal => "take another slot, or give this colour",
        ColorOrigin::Art => {
            "in the art, or with a milder `[adjust]` if that darkens it, give this colour"
        }
    };
    Diagnostic::error(Code::TransparentByte, &ink.last_step().span, message)
        .also(ink.defined_at(), format!("0x{:04X} in RGB565", color.to_rgb565()))
        .help(format!("{way} a red of at least 29, a green of 31 or a blue of 62"))
}

/// Warns if a pair passes on the display but fails in RGB332. The `contrast` check reports a pair
/// that fails on the display.
fn lost_contrast(pair: &Pair<'_>, theme: &Theme) -> Option<Diagnostic> {
    let samples = pair.both().map(|color| Sample::new(Display::RGB332.show(color.shown)));
    if !pair.subject.sample.has_contrast(&pair.other.sample, pair.least) {
        return None;
    }
    let (distance, ratio) = (samples[0].distance(&samples[1]), samples[0].ratio(&samples[1]));
    let (was, is, least) = match (pair.least.distance, pair.least.ratio) {
        (Some(least), _) if distance < least => {
            (format!("{:.1} apart", pair.distance()), below(distance, least), least)
        }
        (_, Some(least)) if ratio < least => {
            (format!("a ratio of {}", ratio_text(pair.ratio())), ratio_text(ratio), least)
        }
        _ => return None,
    };
    let shown = samples.map(|sample| sample.shown);
    let [subject, other] = pair.both().map(|color| format!("{} {}", color.label, color.typed()));
    let message = format!(
        "in {}, {subject} and {other} fall from {was} to {is} in RGB332; the minimum is {least}",
        theme.name
    );
    let warning = Diagnostic::error(Code::Contrast, pair.subject.defined_at(), message)
        .at_level(Level::Warning)
        .label(format!("PixelRoot32 on the ESP32 shows this as {}", shown[0]))
        .also(pair.other.defined_at(), format!("and this as {}", shown[1]))
        .help("`display = \"rgb332\"` previews that, makes this an error, and suggests colours that pass");
    Some(warning)
}
