//! Parses the fields of a map editor's file as booleans, numbers, sizes, paths and lists.

use std::path::{Path, PathBuf};

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;
use gridsprite_model::property::Value;
use gridsprite_model::source::{Span, Spanned};

use super::Element;

impl Element<'_> {
    pub fn boolean(&self, name: &str) -> Result<Option<bool>, Diagnostic> {
        self.text(name).as_ref().map(boolean).transpose()
    }

    pub fn float(&self, name: &str) -> Result<Option<f64>, Diagnostic> {
        self.text(name).as_ref().map(float).transpose()
    }

    pub fn integer<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>, Diagnostic> {
        self.text(name).as_ref().map(integer).transpose()
    }

    pub fn required_integer<T: TryFrom<i64>>(&self, name: &str) -> Result<T, Diagnostic> {
        integer(&self.required(name)?)
    }

    /// Reads two fields as a point in pixels. A missing field counts as 0.
    pub fn point(&self, x: &str, y: &str) -> Result<Point, Diagnostic> {
        let read = |name: &str| self.text(name).as_ref().map_or(Ok(0), pixels);
        Ok(Point::new(read(x)?, read(y)?))
    }

    /// Reads the size of a tile.
    pub fn size(&self, width: &str, height: &str) -> Result<Size, Diagnostic> {
        let side = |name: &str| {
            let text = self.required(name)?;
            let side = integer(&text).ok().filter(|side| (1..=limits::SIDE).contains(side));
            side.ok_or_else(|| expected(&format!("a size from 1 to {}", limits::SIDE), &text))
        };
        Ok(Size { width: side(width)?, height: side(height)? })
    }

    /// Reads a path that is relative to the folder of the file `from`.
    pub fn path(&self, name: &str, from: &Path) -> Option<Spanned<PathBuf>> {
        let folder = from.parent().unwrap_or(Path::new(""));
        Some(self.non_blank(name)?.map(|written| folder.join(written.replace('\\', "/"))))
    }
}

pub fn expected(what: &str, found: &Name) -> Diagnostic {
    let shown: String = found.chars().take(40).collect();
    Diagnostic::error(Code::Map, &found.span, format!("expected {what}, found `{shown}`"))
}

pub fn boolean(text: &Name) -> Result<bool, Diagnostic> {
    match text.trim() {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err(expected("`true` or `false`", text)),
    }
}

pub fn float(text: &Name) -> Result<f64, Diagnostic> {
    let number = text.trim().parse::<f64>().ok().filter(|number| (*number as f32).is_finite());
    number.ok_or_else(|| expected("a number", text))
}

pub fn integer<T: TryFrom<i64>>(text: &Name) -> Result<T, Diagnostic> {
    let number = float(text).ok().filter(|number| number.fract() == 0.0);
    let integer = number.and_then(|number| T::try_from(number as i64).ok());
    integer.ok_or_else(|| expected("a whole number in range", text))
}

/// Parses a distance, and rounds it to whole pixels.
pub fn pixels(text: &Name) -> Result<i32, Diagnostic> {
    checked_pixels(float(text)?, &text.span)
}

/// Rounds a distance to whole pixels, and checks it against [`limits::REACH`]. The limit keeps sums
/// of distances from overflowing.
pub(crate) fn checked_pixels(pixels: f64, span: &Span) -> Result<i32, Diagnostic> {
    if pixels.abs() <= f64::from(limits::REACH) {
        return Ok((pixels + 0.5).floor() as i32);
    }
    let message = format!(
        "this is more than {} pixels from the map's origin, which is the limit",
        limits::REACH
    );
    Err(Diagnostic::error(Code::Limit, span, message))
}

/// Parses comma-separated integers, with or without JSON's brackets, and yields each with its
/// source text. A layer has too many numbers to make an [`Element`] of each.
pub(crate) fn integer_list<'a>(
    element: &Element<'a>,
) -> impl Iterator<Item = Result<(u32, &'a str), Diagnostic>> + use<'a> {
    let source = element.source;
    let list = element.raw().trim().trim_start_matches('[').trim_end_matches(']').trim();
    list.split_terminator(',').map(str::trim).map(|text| match text.parse() {
        Ok(number) => Ok((number, text)),
        Err(_) => Err(expected("a whole number", &source.span_of(text).with(text.to_owned()))),
    })
}

/// Makes a list value, and drops unset items from its end. An unset item anywhere else is an error,
/// since leaving it out would renumber the rest.
pub(crate) fn list_without_gaps(mut items: Vec<Value>, name: &Name) -> Result<Value, Diagnostic> {
    while items.last() == Some(&Value::Nothing) {
        items.pop();
    }
    match items.iter().position(|item| *item == Value::Nothing) {
        None => Ok(Value::List(items)),
        Some(gap) => {
            let message =
                format!("item {gap} of `{name}` is not set, and a list cannot have a gap");
            Err(Diagnostic::error(Code::Map, &name.span, message).help("set it, or remove it"))
        }
    }
}
