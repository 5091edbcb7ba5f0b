//! Parses the text of a field as a flag, a number, a size or a path.

use std::path::{Path, PathBuf};

use embedded_graphics::geometry::Point;

use super::Element;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::model::pixmap::Size;
use crate::name::Name;
use crate::source::{Span, Spanned};

impl Element<'_> {
    pub fn flag(&self, name: &str) -> Result<Option<bool>, Diagnostic> {
        self.text(name).as_ref().map(flag).transpose()
    }

    pub fn real(&self, name: &str) -> Result<Option<f64>, Diagnostic> {
        self.text(name).as_ref().map(real).transpose()
    }

    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>, Diagnostic> {
        self.text(name).as_ref().map(whole).transpose()
    }

    pub fn required_whole<T: TryFrom<i64>>(&self, name: &str) -> Result<T, Diagnostic> {
        whole(&self.required(name)?)
    }

    /// Reads two distances in pixels, each 0 if it is left out.
    pub fn point(&self, x: &str, y: &str) -> Result<Point, Diagnostic> {
        let read = |name: &str| self.text(name).as_ref().map_or(Ok(0), pixels);
        Ok(Point::new(read(x)?, read(y)?))
    }

    /// Reads the size of a tile.
    pub fn size(&self, width: &str, height: &str) -> Result<Size, Diagnostic> {
        let side = |name: &str| {
            let text = self.required(name)?;
            let side = whole(&text).ok().filter(|side| (1..=limits::SIDE).contains(side));
            side.ok_or_else(|| expected(&format!("a size from 1 to {}", limits::SIDE), &text))
        };
        Ok(Size { width: side(width)?, height: side(height)? })
    }

    /// Reads a path, which counts from the folder of the file `from`.
    pub fn path(&self, name: &str, from: &Path) -> Option<Spanned<PathBuf>> {
        let folder = from.parent().unwrap_or(Path::new(""));
        Some(self.name(name)?.map(|written| folder.join(written.replace('\\', "/"))))
    }
}

pub(crate) fn expected(what: &str, found: &Name) -> Diagnostic {
    let shown: String = found.chars().take(40).collect();
    Diagnostic::error(Code::Map, &found.span, format!("expected {what}, found `{shown}`"))
}

pub(crate) fn flag(text: &Name) -> Result<bool, Diagnostic> {
    match text.trim() {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err(expected("`true` or `false`", text)),
    }
}

pub(crate) fn real(text: &Name) -> Result<f64, Diagnostic> {
    let number = text.trim().parse::<f64>().ok().filter(|number| (*number as f32).is_finite());
    number.ok_or_else(|| expected("a number", text))
}

pub(crate) fn whole<T: TryFrom<i64>>(text: &Name) -> Result<T, Diagnostic> {
    let number = real(text).ok().filter(|number| number.fract() == 0.0);
    let whole = number.and_then(|number| T::try_from(number as i64).ok());
    whole.ok_or_else(|| expected("a whole number in range", text))
}

/// Parses a distance, and rounds it to whole pixels.
pub(crate) fn pixels(text: &Name) -> Result<i32, Diagnostic> {
    within_reach(real(text)?, &text.span)
}

/// Holding every distance to this keeps their sums far from overflowing.
pub(crate) fn within_reach(pixels: f64, span: &Span) -> Result<i32, Diagnostic> {
    if pixels.abs() <= f64::from(limits::REACH) {
        return Ok((pixels + 0.5).floor() as i32);
    }
    let message = format!(
        "this is more than {} pixels from the map's origin, which is the limit",
        limits::REACH
    );
    Err(Diagnostic::error(Code::Limit, span, message))
}
