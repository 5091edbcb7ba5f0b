//! Reads the files of each `[[fonts]]` table, and makes its font.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gridsprite_import::font::charset::Charset;
use gridsprite_import::font::{FontKind, Selection, bdf, bmfont, gunzip, pcf};
use gridsprite_import::{grid, image, strings};
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, every};
use gridsprite_model::font::{Face, Font};
use gridsprite_model::legend::Legend;
use gridsprite_model::limits::Extent;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Source, Spanned, path_name};
use gridsprite_model::text;

use super::{file, pattern, svg};
use crate::config::font::FontConfig;
use crate::config::group::Written;
use crate::config::manifest::Manifest;
use crate::prepare::font::wanted::{Needs, Wanted, can_be_drawn};
use crate::prepare::font::{assemble, drawn, without_glyphs};
use crate::progress::Progress;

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
    /// The set that `charset` names, which is for the font's own file.
    charset: Option<Charset>,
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
pub fn read(config: &FontConfig, root: &Path, diagnostics: &mut Diagnostics) -> Option<Font> {
    let needs = read_strings(config, root, diagnostics);
    let files: Vec<FontFile> = diagnostics.all(config.files().map(|name| open(name, root)))?;
    diagnostics.ok(check_keys(config, &files))?;
    let charset = diagnostics.ok(config.charset.as_ref().map(charset).transpose())?;
    let wanted = Wanted::new(config, files[0].is_opentype(), needs?);

    let mut rest = Rest { characters: wanted.characters(), takes_all: wanted.takes_all, charset };
    let faces = files.iter().enumerate().map(|(turn, file)| {
        let mut face = file.read(config, turn == 0, &rest, diagnostics)?;
        face.glyphs.retain(|&character, _| rest.contains(character));
        rest.characters.retain(|character| !face.glyphs.contains_key(character));
        rest.takes_all = false;
        rest.charset = None;
        Some(face)
    });
    let faces: Vec<Face> = every(faces)?;
    diagnostics.ok(assemble(config, faces, &wanted))
}

/// Every file that [`read`] would read now, and any picture that one of them names.
pub fn inputs(config: &FontConfig, root: &Path) -> Vec<PathBuf> {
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

fn read_strings(config: &FontConfig, root: &Path, diagnostics: &mut Diagnostics) -> Option<Needs> {
    let patterns = config.chars_from.as_deref().unwrap_or_default();
    let of_files = pattern::files(patterns, root, diagnostics).into_iter().map(|path| {
        // A device draws what is written, and does not know that an ohm sign is also an omega.
        let text = text::as_written(&path, &file::read_bytes(&path)?)?;
        let source = Source::new(path_name(&path), text);
        Ok((strings::characters(&source)?, strings::symbols(&source)))
    });
    let mut needs = Needs::default();
    for (characters, symbols) in diagnostics.all(of_files)? {
        needs.characters.extend(characters);
        needs.symbols.extend(symbols);
    }
    Some(needs)
}

fn charset(name: &Name) -> Result<Charset, Diagnostic> {
    Charset::named(name).ok_or_else(|| {
        Diagnostic::error(Code::Value, &name.span, format!("unknown character set `{name}`"))
            .help("write such a name as \"unicode\", \"iso8859-2\", \"cp437\" or \"koi8-r\"")
    })
}

fn open(name: &Name, root: &Path) -> Result<FontFile, Diagnostic> {
    let mut found = pattern::expand(name, root)?;
    if found.len() > 1 {
        let message = format!("`{name}` matches {} files, and it must name one", found.len());
        return Err(Diagnostic::error(Code::Value, &name.span, message));
    }
    let path = name.span.with(found.remove(0));
    let bytes = gunzip(&path, file::read_bytes(&path)?)?;
    let kind = match FontKind::promised_by(&path).or_else(|| FontKind::of(&bytes)) {
        Some(kind) => Kind::Font(kind),
        None if image::is_image(&path, &bytes) || svg::is_svg(&path, &bytes) => Kind::Picture,
        None => Kind::Grid,
    };
    Ok(FontFile { path, bytes, kind })
}

/// Refuses a key that none of the files has a use for.
fn check_keys(config: &FontConfig, files: &[FontFile]) -> Result<(), Diagnostic> {
    if let Some(drawn) = files[1..].iter().find(|file| !matches!(file.kind, Kind::Font(_))) {
        let message = "a fallback is an OpenType font, a BDF, a PCF or a BMFont";
        return Err(Diagnostic::error(Code::Value, &drawn.path.span, message).help(
            "make the grid or the picture the font's `file`, and the other font its fallback",
        ));
    }
    let own = files[0].kind;
    let is_bitmap = matches!(own, Kind::Font(kind) if kind != FontKind::OpenType);
    let uses: [(&[Written<'_>], bool, &str); 5] = [
        (&config.keys_of_bitmaps(), is_bitmap, "a BDF, a PCF or a BMFont"),
        (&config.keys_of_outlines(), files.iter().any(FontFile::is_opentype), "an outline font"),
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
    fn is_opentype(&self) -> bool {
        self.kind == Kind::Font(FontKind::OpenType)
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
        let selection = Selection { is_wanted: &is_wanted, charset: rest.charset };
        let face = match self.kind {
            Kind::Font(FontKind::OpenType) => self.read_opentype(config, is_own, rest),
            Kind::Font(FontKind::Bdf) => bdf::read(path, bytes, selection),
            Kind::Font(FontKind::Pcf) => pcf::read(path, bytes, selection),
            Kind::Font(FontKind::BmFont) => bmfont::read(path, bytes, selection, &mut |page| {
                image::still(page, &file::read_named(page, "picture")?)
            }),
            Kind::Picture if svg::is_svg(path, bytes) => {
                drawn::of_picture(&svg::draw(path, bytes, diagnostics)?, config)
            }
            Kind::Picture => {
                image::still(path, bytes).and_then(|picture| drawn::of_picture(&picture, config))
            }
            Kind::Grid => {
                let source = diagnostics.ok(text::decode_own_format(path, bytes))?;
                let legend = Legend::Custom(config.legend());
                let options = grid::Options { legend, size: None, subject: grid::Subject::Font };
                drawn::of_grid(grid::parse(&source, options, diagnostics)?, config)
            }
        };
        diagnostics.ok(face)
    }

    #[cfg(feature = "outline-fonts")]
    fn read_opentype(
        &self,
        config: &FontConfig,
        is_own: bool,
        rest: &Rest,
    ) -> Result<Face, Diagnostic> {
        use gridsprite_import::font::opentype::{self, Request};

        let request = Request {
            size: config.size.as_ref().map(|size| size.0),
            depth: config.depth(),
            hinting: config.hinting.as_deref().copied().unwrap_or_default(),
            weight: config
                .weight
                .clone()
                .filter(|_| is_own)
                .map(|weight| weight.map(|weight| weight.0)),
            is_kerned: config.is_kerned(),
            is_fallback: !is_own,
            wanted: &rest.characters,
        };
        opentype::read(&self.path, &self.bytes, &request)
    }

    #[cfg(not(feature = "outline-fonts"))]
    fn read_opentype(&self, _: &FontConfig, _: bool, _: &Rest) -> Result<Face, Diagnostic> {
        let message = "this gridsprite was built without its `outline-fonts` feature, so it cannot read this font";
        Err(Diagnostic::error(Code::Font, &self.path.span, message))
    }
}
