//! Each `[[fonts]]` table in, and its font out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{file, pattern, svg};
use crate::config::font::FontConfig;
use crate::config::group::Written;
use crate::config::manifest::Manifest;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, every};
use crate::import::font::{FontKind, bdf, bmfont};
use crate::import::{grid, image, strings};
use crate::limits::Extent;
use crate::model::font::{Face, Font};
use crate::model::legend::Legend;
use crate::name::Name;
use crate::prepare::font::wanted::{Wanted, can_be_drawn};
use crate::prepare::font::{assemble, drawn, without_glyphs};
use crate::progress::Progress;
use crate::source::{Source, Spanned, path_name};
use crate::text;

/// One of a font's files.
struct FontFile {
    path: Spanned<PathBuf>,
    bytes: Vec<u8>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Font(FontKind),
    Picture,
    Grid,
}

/// What is still wanted when a file's turn comes.
struct Rest {
    characters: BTreeSet<char>,
    takes_all: bool,
}

pub(super) fn read_project(
    manifest: &Manifest,
    progress: &dyn Progress,
    diagnostics: &mut Diagnostics,
) -> Vec<Font> {
    let mut fonts: Vec<Font> = Vec::new();
    let mut total = Extent::default();
    let mut has_room = true;
    for (done, config) in manifest.fonts.iter().enumerate() {
        progress.at("Reading fonts", done, manifest.fonts.len());
        let font = if has_room { read(config, &manifest.root, diagnostics) } else { None };
        let font = font.unwrap_or_else(|| without_glyphs(config));
        total.pixels +=
            font.face.glyphs.values().map(|glyph| glyph.size().area() as u64).sum::<u64>();
        has_room =
            has_room && diagnostics.ok(total.check("the project", &config.name.span)).is_some();
        fonts.push(font);
    }
    fonts
}

/// `root` is the folder that its paths count from.
pub(crate) fn read(
    config: &FontConfig,
    root: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<Font> {
    let of_strings = read_strings(config, root, diagnostics);
    let files: Vec<FontFile> = diagnostics.all(config.files().map(|name| open(name, root)))?;
    diagnostics.ok(check_keys(config, &files))?;
    let wanted = Wanted::new(config, files[0].is_outline(), of_strings?);

    let mut rest = Rest { characters: wanted.characters(), takes_all: wanted.takes_all };
    let faces = files.iter().enumerate().map(|(turn, file)| {
        let mut face = file.read(config, turn == 0, &rest, diagnostics)?;
        face.glyphs.retain(|&character, _| rest.contains(character));
        rest.characters.retain(|character| !face.glyphs.contains_key(character));
        rest.takes_all = false;
        Some(face)
    });
    let faces: Vec<Face> = every(faces)?;
    diagnostics.ok(assemble(config, faces, &wanted))
}

/// Every file that [`read`] would read now, and any picture that one of them names.
pub(crate) fn inputs(config: &FontConfig, root: &Path) -> Vec<PathBuf> {
    let patterns = config.chars_from.as_deref().unwrap_or_default();
    let mut paths = pattern::files(patterns, root, &mut Diagnostics::default());
    for path in config.files().flat_map(|name| pattern::expand(name, root).unwrap_or_default()) {
        if FontKind::promised_by(&path) == Some(FontKind::BmFont) {
            paths.extend(bmfont::pages(&path, &file::read_bytes(&path).unwrap_or_default()));
        }
        paths.push(path);
    }
    paths
}

fn read_strings(
    config: &FontConfig,
    root: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Spanned<char>>> {
    let patterns = config.chars_from.as_deref().unwrap_or_default();
    let of_files = pattern::files(patterns, root, diagnostics).into_iter().map(|path| {
        // A device draws what is written, and does not know that an ohm sign is also an omega.
        let text = text::as_written(&path, &file::read_bytes(&path)?)?;
        strings::characters(&Source::new(path_name(&path), text))
    });
    Some(diagnostics.all(of_files)?.concat())
}

fn open(name: &Name, root: &Path) -> Result<FontFile, Diagnostic> {
    let mut found = pattern::expand(name, root)?;
    if found.len() > 1 {
        let message = format!("`{name}` matches {} files, and it must name one", found.len());
        return Err(Diagnostic::error(Code::Value, &name.span, message));
    }
    let path = name.span.with(found.remove(0));
    let bytes = file::read_bytes(&path)?;
    let kind = match FontKind::promised_by(&path) {
        Some(kind) => Kind::Font(kind),
        None if image::is_image(&path, &bytes) || svg::is_svg(&path, &bytes) => Kind::Picture,
        None if bytes.starts_with(b"STARTFONT") => Kind::Font(FontKind::Bdf),
        None => Kind::Grid,
    };
    Ok(FontFile { path, bytes, kind })
}

/// Refuses a key that none of the files has a use for.
fn check_keys(config: &FontConfig, files: &[FontFile]) -> Result<(), Diagnostic> {
    if let Some(drawn) = files[1..].iter().find(|file| !matches!(file.kind, Kind::Font(_))) {
        let message = "a fallback is an outline font, a BDF or a BMFont";
        return Err(Diagnostic::error(Code::Value, &drawn.path.span, message).help(
            "make the grid or the picture the font's `file`, and the other font its fallback",
        ));
    }
    let own = files[0].kind;
    let uses: [(&[Written<'_>], bool, &str); 4] = [
        (&config.keys_of_outlines(), files.iter().any(FontFile::is_outline), "an outline font"),
        (&config.keys_of_drawings(), !matches!(own, Kind::Font(_)), "a grid or a picture"),
        (&config.keys_of_grids(), own == Kind::Grid, "a grid"),
        (&config.keys_of_pictures(), own == Kind::Picture, "a picture"),
    ];
    for (keys, _, user) in uses.into_iter().filter(|(_, is_used, _)| !is_used) {
        if let Some((key, span)) = keys.iter().find_map(|&(key, place)| Some((key, place?))) {
            let message =
                format!("{} is for {user}, which `{}` is not", span.key(key), config.file);
            return Err(Diagnostic::error(Code::Value, span, message));
        }
    }
    Ok(())
}

impl Rest {
    fn contains(&self, character: char) -> bool {
        (self.takes_all && can_be_drawn(character)) || self.characters.contains(&character)
    }
}

impl FontFile {
    fn is_outline(&self) -> bool {
        self.kind == Kind::Font(FontKind::Outline)
    }

    fn read(
        &self,
        config: &FontConfig,
        is_own: bool,
        rest: &Rest,
        diagnostics: &mut Diagnostics,
    ) -> Option<Face> {
        let Self { path, bytes, .. } = self;
        let is_wanted = |character: char| rest.contains(character);
        let face = match self.kind {
            Kind::Font(FontKind::Outline) => self.read_outlines(config, is_own, rest),
            Kind::Font(FontKind::Bdf) => {
                text::decode(path, bytes).and_then(|source| bdf::read(&source, &is_wanted))
            }
            Kind::Font(FontKind::BmFont) => bmfont::read(path, bytes, &is_wanted, &mut |page| {
                image::first_frame(page, &file::read_named(page, "picture")?, diagnostics)
            }),
            Kind::Picture if svg::is_svg(path, bytes) => {
                drawn::of_picture(&svg::draw(path, bytes, diagnostics)?, config)
            }
            Kind::Picture => image::first_frame(path, bytes, diagnostics)
                .and_then(|picture| drawn::of_picture(&picture, config)),
            Kind::Grid => {
                let source = diagnostics.ok(text::decode(path, bytes))?;
                let legend = Legend::Custom(config.legend());
                let options = grid::Options { legend, size: None, subject: grid::Subject::Font };
                drawn::of_grid(grid::parse(&source, options, diagnostics)?, config)
            }
        };
        diagnostics.ok(face)
    }

    #[cfg(feature = "outline-fonts")]
    fn read_outlines(
        &self,
        config: &FontConfig,
        is_own: bool,
        rest: &Rest,
    ) -> Result<Face, Diagnostic> {
        use crate::import::font::outline::{self, Request};

        let Some(size) = &config.size else {
            let span = &self.path.span;
            let message = format!(
                "`{}` has outlines, so its font needs {}",
                path_name(&self.path),
                span.key("size")
            );
            let help = format!("give the pixels to the em, such as {}", span.setting("size", 16));
            return Err(Diagnostic::error(Code::Missing, span, message).help(help));
        };
        let request = Request {
            size: size.0,
            depth: config.depth(),
            hinting: config.hinting.as_deref().copied().unwrap_or_default(),
            weight: config
                .weight
                .clone()
                .filter(|_| is_own)
                .map(|weight| weight.map(|weight| weight.0)),
            is_kerned: config.is_kerned(),
            wanted: &rest.characters,
        };
        outline::read(&self.path, &self.bytes, &request)
    }

    #[cfg(not(feature = "outline-fonts"))]
    fn read_outlines(&self, _: &FontConfig, _: bool, _: &Rest) -> Result<Face, Diagnostic> {
        let message = "this gridsprite was built without its `outline-fonts` feature, so it cannot read this font";
        Err(Diagnostic::error(Code::Font, &self.path.span, message))
    }
}
