//! Converts one font to an output's file, to a font file, or to a picture of its glyphs.

use std::ffi::OsStr;
use std::path::Path;

use gridsprite_compile::config::font::FontConfig;
use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::files::Files;
use gridsprite_compile::load::{self, Contents};
use gridsprite_compile::pipeline::Encoded;
use gridsprite_compile::resolve::palette::Palettes;
use gridsprite_compile::resolve::project::Project;
use gridsprite_import::font::without_gz;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use gridsprite_model::encode::font::vlw;
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, path_name};
use gridsprite_model::text;

use super::converted::Converted;
use super::options::ConvertOptions;
use super::target::{ConvertTarget, alternatives};
use crate::render::specimen::Specimen;

/// Refuses a target that cannot hold a font.
pub(super) fn check_target(target: ConvertTarget) -> Result<(), Diagnostic> {
    if target.holds_fonts() {
        return Ok(());
    }
    let is_taker = |it: &ConvertTarget| it.holds_fonts() && !matches!(it, ConvertTarget::Picture);
    let takers = ConvertTarget::all().into_iter().filter(is_taker);
    let names: Vec<String> = takers.map(|taker| format!("`{}`", taker.name())).collect();
    let message = format!("a font can become {}, or a specimen as `png`", alternatives(&names));
    Err(Diagnostic::error(Code::Value, &Span::argument("--format", ""), message))
}

/// Completes the keys from the flags with the name and the file of one input.
fn config_for(input: &Path, keys: &FontConfig) -> FontConfig {
    let file = Name::argument("INPUT", &path_name(input));
    FontConfig { name: file.span.with(text::stem(without_gz(input))), file, ..keys.clone() }
}

/// The checked options for converting fonts to one target.
pub(super) struct FontConversion {
    pub keys: FontConfig,
    target: ConvertTarget,
    /// True if the line may be made as high as VLW needs for the font's space.
    pub fits_line_to_vlw: bool,
}

impl FontConversion {
    pub fn new(options: &ConvertOptions, target: ConvertTarget) -> Result<Self, Diagnostic> {
        let keys = options.font(target)?;
        let fits_line_to_vlw = options.writes_vlw(target) && keys.line_height.is_none();
        Ok(Self { keys, target, fits_line_to_vlw })
    }

    /// Converts a font to the file `out`, or with `--sizes` to a file for each, such as `out-12.c`.
    /// `manifest` makes the manifest that writes a file.
    pub fn run(
        &self,
        files: &dyn Files,
        input: &Path,
        out: &Path,
        manifest: impl Fn(&Path) -> Manifest,
        diagnostics: &mut Diagnostics,
    ) -> Option<Converted> {
        let config = config_for(input, &self.keys);
        let mut all: Vec<Converted> = Vec::new();
        for sized in config.each_size() {
            let mut name = out.file_stem().unwrap_or_default().to_owned();
            name.push(&sized.name[config.name.len()..]);
            name.extend(out.extension().into_iter().flat_map(|it| [OsStr::new("."), it]));
            let out = out.with_file_name(name);
            all.push(self.run_at_one_size(
                files,
                input,
                &sized,
                &out,
                manifest(&out),
                diagnostics,
            )?);
        }
        all.into_iter().reduce(|mut first, next| {
            first.files.extend(next.files);
            first.identifiers.extend(next.identifiers);
            first.summary += &format!("; {}", next.summary);
            first.flash = first.flash.zip(next.flash).map(|(sum, more)| sum + more);
            first
        })
    }

    fn run_at_one_size(
        &self,
        files: &dyn Files,
        input: &Path,
        config: &FontConfig,
        out: &Path,
        manifest: Manifest,
        diagnostics: &mut Diagnostics,
    ) -> Option<Converted> {
        let mut typography = load::font::read(files, config, Path::new(""), diagnostics)?;
        if self.fits_line_to_vlw {
            fit_line_to_vlw(&mut typography.fonts[0], diagnostics);
        }
        let contents = Contents { typography, ..Contents::default() };
        let project = Project::with_palettes(
            Span::file(input).with(manifest),
            Palettes::of(None),
            contents,
            files.host().clone(),
            diagnostics,
        );
        let encoded = Encoded::new(&project, &project.outputs, diagnostics);
        encoded.check(&project, diagnostics);
        if diagnostics.errors() > 0 {
            return None;
        }

        let font = &project.fonts[0];
        let mut identifiers: Vec<String> = Vec::new();
        let alone = |bytes: Vec<u8>| vec![(out.to_owned(), bytes)];
        let (files, flash) = if let ConvertTarget::FontFile(file) = self.target {
            let written = file.write(font, diagnostics);
            let written = diagnostics.ok(written)?;
            (alone(written.bytes), written.flash)
        } else if let Some(measured) = encoded.sizes.first().filter(|_| !self.target.draws(out)) {
            let flash = measured.size.fonts[0].1;
            let files = encoded.emit(diagnostics).pop()?.files;
            identifiers.clone_from(&files.first()?.identifiers);
            (self.target.with_paths(out, files), Some(flash))
        } else {
            let png = Specimen::new(font, usize::MAX).to_canvas().and_then(|it| it.to_png(1));
            (alone(diagnostics.ok(png.map_err(|error| error.in_file(input)))?), None)
        };
        let mut summary =
            format!("{}, {} bpp", count(font.face.glyphs.len(), "glyph"), font.depth.bits());
        if let Some(flash) = flash {
            summary += &format!(", {}", count(flash.total(), "byte"));
        }
        Some(Converted { files, identifiers, summary, flash, project })
    }
}

/// Adds rows above and below the text, if VLW would otherwise narrow the font's space, and says so.
fn fit_line_to_vlw(font: &mut Font, diagnostics: &mut Diagnostics) {
    let face = &mut font.face;
    let (own, least) = (face.line_height, vlw::least_line_height(face));
    if own >= least {
        return;
    }
    face.ascent += (least - own) / 2;
    face.line_height = least;
    let message = format!("the line of font `{}` grows from {own} rows to {least}", font.name);
    let note = Diagnostic::error(Code::Font, &font.name.span, message).at_level(Level::Note);
    diagnostics.push(note.help("a VLW font has spaces of at most 2/7 of a line"));
}
