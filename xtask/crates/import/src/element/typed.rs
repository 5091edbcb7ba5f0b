//! Reads an element's field as a flag, a number, a size or a path.

use std::path::{Path, PathBuf};

use embedded_graphics::geometry::Point;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::limits;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::Spanned;

use super::Element;
use super::values::{expected, flag, pixels, real, whole};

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
