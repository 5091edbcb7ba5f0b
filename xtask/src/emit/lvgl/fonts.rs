//! A font in, and the source of its `lv_font_t` out.

use askama::Template;

use crate::diagnostic::Diagnostic;
use crate::emit::identifier::c_comment;
use crate::emit::job::Job;
use crate::emit::listing::{Listing, lines};
use crate::emit::scope::Scope;
use crate::encode::font::lvgl::{BitmapFormat, Kerning, LvglFont};
use crate::model::font::{Font, describe};

#[derive(Template)]
#[template(path = "lvgl/font.c.txt")]
pub(super) struct FontItem<'a> {
    pub identifier: String,
    font: &'a Font,
    encoded: LvglFont,
}

pub(super) fn encode(job: &Job<'_>, font: &Font) -> Result<LvglFont, Diagnostic> {
    LvglFont::new(font, job.font_compression(font).as_ref())
}

impl<'a> FontItem<'a> {
    pub fn new(job: &Job<'a>, font: &'a Font, scope: &mut Scope<'a, '_>) -> Option<Self> {
        let encoded = scope.diagnostics.ok(encode(job, font))?;
        Some(Self { identifier: scope.lower(&job.font_stem(font), "font"), font, encoded })
    }

    fn underline_thickness(&self) -> i32 {
        1 + self.font.face.ascent / 24
    }

    /// What follows `LV_FONT_FMT_TXT_`.
    fn bitmap_format(&self) -> &'static str {
        match self.encoded.format {
            BitmapFormat::Plain => "PLAIN",
            BitmapFormat::Compressed => "COMPRESSED",
            BitmapFormat::CompressedNoPrefilter => "COMPRESSED_NO_PREFILTER",
        }
    }
}
