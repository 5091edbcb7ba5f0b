//! Checks that a font fits a library's format, and says what to change if it does not.

use std::ops::RangeInclusive;

use crate::depth::Depth;
use crate::diagnostic::{Code, Diagnostic};
use crate::font::{Font, describe};

/// A font to check, and the format's name as messages give it.
#[derive(Clone, Copy)]
pub(crate) struct FormatLimits<'a> {
    pub font: &'a Font,
    pub format: &'static str,
}

impl FormatLimits<'_> {
    /// Builds the error "font `NAME` {fault}, and FORMAT {limit}".
    pub fn error(self, fault: &str, limit: &str, help: &str) -> Diagnostic {
        let Self { font: Font { name, .. }, format } = self;
        let message = format!("font `{name}` {fault}, and {format} {limit}");
        Diagnostic::error(Code::Font, &name.span, message).help(help)
    }

    /// Requires one bit a pixel, no kerning, and no character after `last`. Kerning is refused
    /// rather than dropped, because text would then differ from its preview.
    pub fn check_one_bit_unkerned(self, last: char) -> Result<(), Diagnostic> {
        let Font { name, depth, face, .. } = self.font;
        if *depth != Depth::One {
            let fault = format!("has {} bits a pixel", depth.bits());
            return Err(self.error(
                &fault,
                "holds one",
                &format!("set {}", name.span.setting("bpp", 1)),
            ));
        }
        if !face.kerning.is_empty() {
            let help = format!("set {}", name.span.setting("kerning", false));
            return Err(self.error("is kerned", "has no kerning", &help));
        }
        let Some((&beyond, _)) = face.glyphs.iter().find(|(character, _)| **character > last)
        else {
            return Ok(());
        };
        let limit = format!("ends at U+{:04X}", u32::from(last));
        let help = format!("leave the characters after that out with {}", name.span.key("chars"));
        Err(self.error(&format!("has {}", describe(beyond)), &limit, &help))
    }

    /// Requires a number to be in `range`. `what` describes it for the error, as in "a line
    /// height".
    pub fn check(
        self,
        what: impl FnOnce() -> String,
        number: i32,
        range: RangeInclusive<i32>,
    ) -> Result<(), Diagnostic> {
        if range.contains(&number) {
            return Ok(());
        }
        let limit = format!("holds from {} to {}", range.start(), range.end());
        let help = "make the font smaller, or leave its largest characters out";
        Err(self.error(&format!("has {} of {number}", what()), &limit, help))
    }

    /// Refuses a glyph with a side or an advance above `longest`, or an offset outside a signed byte.
    pub fn check_glyphs(self, longest: i32) -> Result<(), Diagnostic> {
        let offsets = -i32::from(i8::MAX)..=i8::MAX.into();
        for (&character, glyph) in &self.font.face.glyphs {
            let measures = [
                ("a width", glyph.width(), 0..=longest),
                ("a height", glyph.height(), 0..=longest),
                ("an advance", glyph.advance, 0..=longest),
                ("a left edge", glyph.left, offsets.clone()),
                ("a top edge", glyph.top, offsets.clone()),
                ("a bottom edge", glyph.bottom(), offsets.clone()),
            ];
            for (what, number, range) in measures {
                self.check(|| format!("{} with {what}", describe(character)), number, range)?;
            }
        }
        Ok(())
    }
}
