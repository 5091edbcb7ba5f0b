//! Parses text as a flag, a number or a distance.

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::source::Span;

pub fn expected(what: &str, found: &Name) -> Diagnostic {
    let shown: String = found.chars().take(40).collect();
    Diagnostic::error(Code::Map, &found.span, format!("expected {what}, found `{shown}`"))
}

pub fn flag(text: &Name) -> Result<bool, Diagnostic> {
    match text.trim() {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err(expected("`true` or `false`", text)),
    }
}

pub fn real(text: &Name) -> Result<f64, Diagnostic> {
    let number = text.trim().parse::<f64>().ok().filter(|number| (*number as f32).is_finite());
    number.ok_or_else(|| expected("a number", text))
}

pub fn whole<T: TryFrom<i64>>(text: &Name) -> Result<T, Diagnostic> {
    let number = real(text).ok().filter(|number| number.fract() == 0.0);
    let whole = number.and_then(|number| T::try_from(number as i64).ok());
    whole.ok_or_else(|| expected("a whole number in range", text))
}

/// Parses a distance, and rounds it to whole pixels.
pub fn pixels(text: &Name) -> Result<i32, Diagnostic> {
    within_reach(real(text)?, &text.span)
}

/// Holding every distance to this keeps their sums far from overflowing.
pub fn within_reach(pixels: f64, span: &Span) -> Result<i32, Diagnostic> {
    if pixels.abs() <= f64::from(limits::REACH) {
        return Ok((pixels + 0.5).floor() as i32);
    }
    let message = format!(
        "this is more than {} pixels from the map's origin, which is the limit",
        limits::REACH
    );
    Err(Diagnostic::error(Code::Limit, span, message))
}
