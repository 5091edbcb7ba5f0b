//! Prepares the statics of an output's fonts for `templates/rust/fonts.rs.txt`.

use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::font::Font;
use gridsprite_runtime::font_header::FontHeader;

use super::names::{constants, quoted};
use crate::emit::context::OutputContext;
use crate::emit::identifier::comment;
use crate::emit::listing::Listing;
use crate::emit::target::POINTER_BYTES;
use crate::output_file::OutputFile;

/// The size of the runtime's `Font`, which is a header with no pointers, and a slice.
const FONT_BYTES: usize = size_of::<FontHeader>() + 2 * POINTER_BYTES;
/// The size of the runtime's `ExternalFont` with no model: a header, a length and a checksum.
const EXTERNAL_FONT_BYTES: usize = size_of::<FontHeader>() + 2 * size_of::<u32>();

pub(super) struct FontsItem {
    pub module: String,
    pub fonts: Vec<FontItem>,
}

pub(super) struct FontItem {
    pub identifier: String,
    pub doc: String,
    pub notices: Vec<String>,
    pub header: FontHeader,
    pub data: FontData,
}

/// Where a font's glyphs are kept.
pub(super) enum FontData {
    InProgram(Listing<'static>),
    /// In a file, whose data has this length and checksum.
    External {
        name: String,
        file: Vec<u8>,
        length: usize,
        checksum: u32,
        /// The program's copy of the model, if the font is modelled.
        model: Option<Listing<'static>>,
    },
}

/// Measures a font. An external one counts its file, and what the program holds.
pub(super) fn bytes(context: &OutputContext<'_>, font: &Font) -> Result<ByteCounts, Diagnostic> {
    let packed = context.packed(font);
    let Some(external) = &font.external else {
        return Ok(packed.bytes() + ByteCounts::of_tables(FONT_BYTES));
    };
    let project = context.project;
    let coordinates = project.board.as_ref().and_then(|board| board.coordinates);
    if coordinates.is_some_and(|index| project.fonts[index].name.is(&font.name)) {
        let message = format!("font `{}` labels the board, so it cannot be external", font.name);
        let help = "give the board's `coordinates` a small font of its own";
        return Err(Diagnostic::error(Code::Value, external, message).help(help));
    }
    let model_bytes =
        if packed.header.is_modelled { 2 * POINTER_BYTES + packed.model().len() } else { 0 };
    Ok(packed.file_bytes() + ByteCounts::of_tables(EXTERNAL_FONT_BYTES + model_bytes))
}

impl FontsItem {
    pub fn new(context: &OutputContext<'_>, module: String, diagnostics: &mut Diagnostics) -> Self {
        let identifiers = constants(context.fonts().map(|font| &font.name), diagnostics);
        let fonts = context.fonts().zip(identifiers);
        let fonts = fonts.map(|(font, it)| FontItem::new(context, font, &module, it)).collect();
        Self { module, fonts }
    }

    /// Takes the files of the external fonts.
    pub fn into_files(self) -> impl Iterator<Item = OutputFile> {
        self.fonts.into_iter().filter_map(|font| match font.data {
            FontData::InProgram(_) => None,
            FontData::External { name, file, .. } => Some(OutputFile::binary(name, file)),
        })
    }
}

impl FontItem {
    fn new(context: &OutputContext<'_>, font: &Font, module: &str, identifier: String) -> Self {
        let packed = context.packed(font);
        let header = packed.header;
        let data = if font.external.is_some() {
            FontData::External {
                name: format!("{module}_{}.bin", identifier.to_ascii_lowercase()),
                file: packed.file(),
                length: packed.data.len(),
                checksum: packed.checksum(),
                model: header
                    .is_modelled
                    .then(|| Listing::stream(packed.model().to_vec()).indented(12)),
            }
        } else {
            FontData::InProgram(Listing::stream(packed.data).indented(12))
        };
        let glyphs = count(font.face.glyphs.len(), "glyph");
        let bits = count(font.depth.bits().into(), "bit");
        let height = font.face.line_height;
        Self {
            identifier,
            doc: format!(
                "The font {}: {glyphs} at {bits} a pixel, in lines of {height} pixels.",
                quoted(&font.name)
            ),
            notices: font.face.notices.iter().map(|notice| comment(notice)).collect(),
            header,
            data,
        }
    }
}
