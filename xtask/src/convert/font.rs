//! Converts one font's file.

use std::path::Path;

use super::target::Target;
use crate::config::font::FontConfig;
use crate::config::manifest::Manifest;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, count};
use crate::import::font::without_gz;
use crate::load::{self, Contents};
use crate::name::Name;
use crate::output_file::OutputFile;
use crate::pipeline::Encoded;
use crate::render::specimen::Specimen;
use crate::resolve::palette::Palettes;
use crate::resolve::project::Project;
use crate::source::{Span, path_name};
use crate::text;

pub(super) fn check_target(target: Target) -> Result<(), Diagnostic> {
    match target {
        Target::Rs
        | Target::C
        | Target::Lvgl
        | Target::LvglBin
        | Target::Micropython
        | Target::Bin
        | Target::Png => Ok(()),
        Target::Pixelroot32 | Target::Txt => {
            let message = "a font can become `rs`, `c`, `lvgl`, `micropython` or `bin`, or a specimen as `png`";
            Err(Diagnostic::error(Code::Value, &Span::argument("--format", ""), message))
        }
    }
}

/// The keys of the flags, for this input.
pub(super) fn config_for(input: &Path, keys: &FontConfig) -> FontConfig {
    let file = Name::argument("INPUT", &path_name(input));
    FontConfig { name: file.span.with(text::stem(without_gz(input))), file, ..keys.clone() }
}

/// Also gives what it holds, in words. With no output in the manifest, the file is a specimen.
pub(super) fn file(
    input: &Path,
    keys: &FontConfig,
    manifest: Manifest,
    diagnostics: &mut Diagnostics,
) -> Option<(OutputFile, String)> {
    let fonts = vec![load::font::read(&config_for(input, keys), Path::new(""), diagnostics)?];
    let contents = Contents { fonts, ..Contents::default() };
    let project = Project::with_palettes(
        Span::file(input).with(manifest),
        Palettes::of(None),
        contents,
        diagnostics,
    );
    let encoded = Encoded::new(&project, &project.outputs, diagnostics);
    encoded.check(&project, diagnostics);
    if diagnostics.errors() > 0 {
        return None;
    }

    let font = &project.fonts[0];
    let mut summary =
        format!("{}, {} bpp", count(font.face.glyphs.len(), "glyph"), font.depth.bits());
    let Some(measured) = encoded.sizes.first() else {
        let png = Specimen::new(font, usize::MAX).alone().and_then(|canvas| canvas.to_png(1));
        let png = diagnostics.ok(png.map_err(|error| error.in_file(input)))?;
        return Some((OutputFile::binary("", png), summary));
    };
    summary += &format!(", {}", count(measured.size.fonts[0].1.total(), "byte"));
    Some((encoded.emit(diagnostics).pop()?.files.into_iter().next()?, summary))
}
