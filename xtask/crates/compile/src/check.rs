//! A resolved project and what its outputs hold in, and diagnostics out. Colours are judged as the
//! display shows them.

mod blank;
mod budget;
mod collapse;
pub mod contrast;
mod figure;
mod glyphs;
mod packing;
mod rgb332;
mod screen_text;
mod squares;
pub mod subject;

use gridsprite_model::diagnostic::Diagnostics;

use self::subject::Subject;

const CHECKS: &[fn(&Subject<'_>, &mut Diagnostics)] = &[
    packing::check,
    collapse::check,
    blank::check,
    contrast::check,
    squares::check,
    rgb332::check,
    glyphs::check,
    screen_text::check,
    budget::check,
];

pub fn run(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    for check in CHECKS {
        check(subject, diagnostics);
    }
}
