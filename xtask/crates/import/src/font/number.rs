//! Numbers in the text of a bitmap font.

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::source::Span;

/// `place` is asked for only if the number is faulty.
pub(super) fn whole(text: &str, place: impl FnOnce() -> Span) -> Result<i32, Diagnostic> {
    text.parse().map_err(|_| {
        Diagnostic::error(Code::Font, &place(), format!("expected a whole number, found `{text}`"))
    })
}

/// Refuses a distance that no glyph can need.
pub(super) fn pixels(number: i32, place: impl FnOnce() -> Span) -> Result<i32, Diagnostic> {
    let most = limits::GLYPH_SIDE;
    if (-most..=most).contains(&number) {
        return Ok(number);
    }
    let message = format!("{number} pixels is too far: the limit is {most} either way");
    Err(Diagnostic::error(Code::Limit, &place(), message))
}
