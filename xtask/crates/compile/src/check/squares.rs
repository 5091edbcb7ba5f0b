//! A board's light squares are darker than its dark ones, so it seems to be set up wrongly.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level};
use gridsprite_model::vision::luminance;

use super::subject::Subject;

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    let Some(board) = &subject.project.board else { return };
    for theme in subject.themes {
        let [light, dark] = &theme.squares[..] else { continue };
        if luminance(light.shown) >= luminance(dark.shown) {
            continue;
        }
        let message = format!(
            "in {}, the light squares, {}, are darker than the dark ones, {}",
            theme.name, light.shown, dark.shown
        );
        let warning = Diagnostic::error(Code::Squares, &board.squares[0].span, message)
            .at_level(Level::Warning)
            .also(&board.squares[1].span, "the dark squares")
            .help(
                "exchange the two colours in that theme's palette, or override their roles there",
            );
        diagnostics.push(warning);
    }
}
