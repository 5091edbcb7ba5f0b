//! Prepares the statics of an output's fonts for `templates/rust/fonts.rs.txt`.

use gridsprite_model::diagnostic::{Diagnostics, count};
use gridsprite_runtime::font_header::FontHeader;

use super::names::{constants, quoted};
use crate::emit::context::OutputContext;
use crate::emit::identifier::comment;
use crate::emit::listing::Listing;
use crate::emit::target::POINTER_BYTES;

/// The size of the runtime's `Font`, which is a header with no pointers, and a slice.
pub(super) const FONT_BYTES: usize = size_of::<FontHeader>() + 2 * POINTER_BYTES;

pub(super) struct FontsItem {
    pub module: String,
    pub fonts: Vec<FontItem>,
}

pub(super) struct FontItem {
    pub identifier: String,
    pub doc: String,
    pub notices: Vec<String>,
    pub header: FontHeader,
    pub data: Listing<'static>,
}

impl FontsItem {
    pub fn new(context: &OutputContext<'_>, module: String, diagnostics: &mut Diagnostics) -> Self {
        let identifiers = constants(context.fonts().map(|font| &font.name), diagnostics);
        let fonts = context.fonts().zip(identifiers).map(|(font, identifier)| {
            let packed = context.packed(font);
            let glyphs = count(font.face.glyphs.len(), "glyph");
            let bits = count(font.depth.bits().into(), "bit");
            let height = font.face.line_height;
            FontItem {
                identifier,
                doc: format!(
                    "The font {}: {glyphs} at {bits} a pixel, in lines of {height} pixels.",
                    quoted(&font.name)
                ),
                notices: font.face.notices.iter().map(|notice| comment(notice)).collect(),
                header: packed.header,
                data: Listing::stream(packed.data).indented(12),
            }
        });
        Self { module, fonts: fonts.collect() }
    }
}
