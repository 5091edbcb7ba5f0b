//! Converts one image or font to its output files, with no manifest.
//!
//! The flags stand for a manifest with one group or font and one output, which goes through the
//! same stages as any other. The files are returned in memory, and the caller writes them.
//!
//! To convert, fill in [`ConvertOptions`] from [`flags::all`], choose a [`ConvertTarget`], and call
//! [`Conversion::new`] and then [`Conversion::run`].

mod background;
mod converted;
pub mod flags;
mod font;
pub mod font_file;
pub mod grid;
pub mod options;
pub mod table;
pub mod target;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::config::group::GroupConfig;
use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::config::map::MapConfig;
use gridsprite_compile::config::output::OutputConfig;
use gridsprite_compile::files::Files;
use gridsprite_compile::load::Contents;
use gridsprite_compile::load::art::{self, ArtFile, Content};
use gridsprite_compile::pipeline::Encoded;
use gridsprite_compile::resolve::palette::Palettes;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics, count};
use gridsprite_model::display::Display;
use gridsprite_model::palette::Palette;
use gridsprite_model::raster::Raster;
use gridsprite_model::source::{Span, Spanned};
use gridsprite_model::sprite::Sprite;
use gridsprite_model::text;

use self::background::Background;
pub use self::converted::Converted;
use self::font::FontConversion;
use self::options::ConvertOptions;
use self::target::ConvertTarget;
use crate::render::figure::View;
use crate::render::strip::{IndexedStrip, strip};

/// Checked options for one target, which any number of inputs can be run through.
pub struct Conversion {
    pub target: ConvertTarget,
    display: Display,
    group: GroupConfig,
    /// How a still picture is converted if it is a background, and `None` if it is a sprite.
    map: Option<MapConfig>,
    /// True if an image with several frames is sprites, even where a still one is a background.
    may_be_sprites: bool,
    /// How the inputs are converted if they are fonts, and `None` if they are images.
    font: Option<FontConversion>,
    output: OutputConfig,
    /// What `--bpp` asks for. `group` does not have it where baking decides the depth.
    bpp: Option<Spanned<ColorDepth>>,
    /// The palette that pixels are matched to. The caller sets it from [`ConvertOptions::palette`].
    pub palette: Option<Arc<Palette>>,
}

/// The files that are converted together.
pub struct Input {
    /// What to call the result, if it goes into a folder.
    pub name: String,
    /// Never empty.
    paths: Vec<PathBuf>,
}

impl Input {
    fn of_file(path: PathBuf) -> Self {
        Self { name: text::stem(&path), paths: vec![path] }
    }

    /// Returns the first file, which messages name.
    pub fn path(&self) -> &Path {
        &self.paths[0]
    }
}

impl Conversion {
    /// Reports the flags that do not fit the target or each other, and returns `None` if any.
    pub fn new(
        options: &ConvertOptions,
        target: ConvertTarget,
        are_fonts: bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let group = options.group(target);
        let output = options.output(target);
        let font = if are_fonts {
            Some(diagnostics.ok(FontConversion::new(options, target))?)
        } else {
            None
        };
        let map = if are_fonts { None } else { diagnostics.ok(options.map(target))? };
        if let Some(font) = &font {
            font.keys.validate(diagnostics);
            diagnostics.ok(font::check_target(target));
        } else {
            group.validate(diagnostics);
            diagnostics.ok(check_holds_images(target));
            diagnostics.ok(options.check_no_font_flags());
            diagnostics.ok(options.check_baked_depth(target));
            diagnostics.ok(options.check_console_depth(target))?;
            map.iter().for_each(|map| map.validate_tiling(diagnostics));
        }
        output.validate(&gridsprite_compile::emit::formats(), diagnostics);
        diagnostics.ok(options.check_display(target));
        diagnostics.ok(options.check_compress(target));
        let conversion = Self {
            target,
            display: options.display(target),
            group,
            map,
            may_be_sprites: !options.asks_for_a_background(),
            font,
            output,
            bpp: options.bpp().cloned(),
            palette: None,
        };
        (diagnostics.errors() == 0).then_some(conversion)
    }

    /// Sorts the files to convert into inputs. Each is one file, or with `--sequence` the numbered
    /// frames of one sprite.
    pub fn inputs(&self, paths: Vec<PathBuf>) -> Vec<Input> {
        if self.font.is_some() {
            return paths.into_iter().map(Input::of_file).collect();
        }
        let sequences = art::sequences(paths, &self.group);
        sequences.into_iter().map(|(name, paths)| Input { name, paths }).collect()
    }

    /// Converts one input to the file `out`, and any others beside it. `diagnostics` must hold no
    /// error yet.
    pub fn run(
        &self,
        files: &dyn Files,
        input: &Input,
        out: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Converted> {
        let Some(font) = &self.font else {
            return self.run_on_image(files, input, out, diagnostics);
        };
        font.run(files, input.path(), out, |out| self.manifest(out), diagnostics)
    }

    fn run_on_image(
        &self,
        files: &dyn Files,
        input: &Input,
        out: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Converted> {
        let palette = self.palette.as_deref();
        let mut found = Diagnostics::default();
        let parts = art::read_alone(files, &input.paths, &self.group, palette, &mut found);
        if let Some(map) = self.map.as_ref().filter(|_| !self.may_be_sprites || is_still(&parts)) {
            let background =
                Background { map, target: self.target, palette: self.palette.as_ref() };
            return background.run(files, input.path(), out, self.manifest(out), diagnostics);
        }
        diagnostics.extend(found.iter().cloned());
        let stays_indexed = parts.iter().all(is_indexed) || self.group.colors().is_some();
        let art = vec![parts];
        let manifest = Span::file(input.path()).with(self.manifest(out));
        let palettes = Palettes::of(self.palette.clone());
        let project = Project::with_palettes(
            manifest,
            palettes,
            Contents { art, ..Contents::default() },
            files.host().clone(),
            diagnostics,
        );
        let encoded = Encoded::new(&project, &project.outputs, diagnostics);
        if diagnostics.errors() > 0 {
            return None;
        }
        encoded.check(&project, diagnostics);

        let group = &project.groups[0];
        diagnostics.ok(self.check_coverage_depth(group))?;
        let summary = self.summary(group, &encoded);
        let flash = encoded.sizes.first().map(|measured| measured.size.bytes());

        let mut identifiers: Vec<String> = Vec::new();
        let files = match self.target {
            target if target.draws(out) => {
                vec![(out.to_owned(), diagnostics.ok(picture(&project, stays_indexed, out))?)]
            }
            ConvertTarget::Output(_) | ConvertTarget::BinaryOutput(_) => {
                let files = encoded.emit(diagnostics).pop()?.files;
                identifiers.clone_from(&files.first()?.identifiers);
                self.target.with_paths(out, files)
            }
            ConvertTarget::FontFile(_) | ConvertTarget::Picture => {
                unreachable!("a picture is drawn, and `Conversion::new` refuses a font file")
            }
            ConvertTarget::Grid => {
                diagnostics.all(group.sprites.iter().map(refuse_moving_pivot))?;
                diagnostics.ok(grid::files(group, out))?
            }
        };
        Some(Converted { files, identifiers, summary, flash, project })
    }

    fn summary(&self, group: &SpriteGroup, encoded: &Encoded<'_>) -> String {
        let stored = encoded.sizes.first().and_then(|measured| measured.size.groups.first());
        let bits = stored.map_or(group.depth.bits(), |size| size.bits_per_pixel);
        let frames = &group.sprites[0].frames;
        let mut summary =
            format!("{}, {}, {bits} bpp", frames[0].size(), count(frames.len(), "frame"));
        let has_mask = stored.is_some_and(|size| size.sprites.iter().any(|(_, it)| it.masks > 0));
        if has_mask && self.target.is_bare_pixels() {
            summary += ", each followed by its mask";
        }
        if group.sprites.len() > 1 {
            summary = format!("{}; the first is {summary}", count(group.sprites.len(), "sprite"));
        }
        if self.group.compress.is_some() && stored.is_some() {
            summary += &format!(", compression: {}", encoded.compressions().join(" and "));
        }
        summary
    }

    /// Refuses a `--bpp` that differs from the depth of coverage, which `--alpha-bpp` sets.
    fn check_coverage_depth(&self, group: &SpriteGroup) -> Result<(), Diagnostic> {
        let (Softness::Coverage(depth), Some(bpp)) = (group.softness, &self.bpp) else {
            return Ok(());
        };
        if bpp.bits() == depth.bits() {
            return Ok(());
        }
        let message = "this image is coverage, whose depth is `--alpha-bpp`";
        Err(Diagnostic::error(Code::Value, &bpp.span, message)
            .help(format!("write `--alpha-bpp {bpp}` instead")))
    }

    fn manifest(&self, out: &Path) -> Manifest {
        let mut manifest = Manifest {
            command: Some("gridsprite convert".to_owned()),
            display: Some(self.display),
            sprites: if self.font.is_some() { Vec::new() } else { vec![self.group.clone()] },
            formats: gridsprite_compile::emit::formats(),
            ..Manifest::default()
        };
        if self.target.format().is_some() {
            let prefix = self
                .target
                .prefix(out, self.font.is_some())
                .map(|prefix| Span::file(out).with(prefix));
            manifest.outputs.push(OutputConfig { prefix, ..self.output.clone() });
        }
        manifest
    }
}

/// Refuses a target that holds only a font.
fn check_holds_images(target: ConvertTarget) -> Result<(), Diagnostic> {
    if target.holds_images() {
        return Ok(());
    }
    let message = format!("a `{}` file holds a font, and the input is an image", target.name());
    Err(Diagnostic::error(Code::Value, &Span::argument("--format", target.name()), message)
        .help("`--glyphs` makes a font of a grid or a picture"))
}

/// Returns true if some files make just one frame.
fn is_still(parts: &[ArtFile]) -> bool {
    let plans = parts.iter().filter_map(|part| part.content.as_ref()).map(|(_, plan)| plan);
    plans.flat_map(|plan| &plan.sprites).map(|sprite| sprite.frames.len()).sum::<usize>() == 1
}

fn refuse_moving_pivot(sprite: &Sprite) -> Result<(), Diagnostic> {
    let first = sprite.frames[0].pivot;
    let Some(frame) = sprite.frames.iter().position(|frame| frame.pivot != first) else {
        return Ok(());
    };
    let message =
        format!("the pivot of `{}` moves in frame {frame}, and a grid has only one", sprite.name);
    Err(Diagnostic::error(Code::Value, &sprite.name.span, message).help(
        "`--pivot` gives all frames one; to keep each frame's, list the image itself in `files`",
    ))
}

fn is_indexed(file: &ArtFile) -> bool {
    let Some((Content::Image(sheets), _)) = &file.content else { return false };
    sheets.rasters.iter().all(|raster| matches!(raster, Raster::Indexed(_)))
}

/// Draws the frames of all sprites side by side, as the display shows them, and returns a PNG.
fn picture(project: &Project, stays_indexed: bool, out: &Path) -> Result<Vec<u8>, Diagnostic> {
    let group = &project.groups[0];
    let view = View { theme: &project.themes[0], display: project.display };
    let frames = group.sprites.iter().flat_map(|sprite| &sprite.frames);
    if stays_indexed {
        let indexed =
            IndexedStrip::new(frames.clone(), &group.values).map_err(|error| error.in_file(out))?;
        if let Some(indexed) = indexed {
            return Ok(indexed.to_png(&view.theme.shown_inks(group, 0)));
        }
    }
    let png = strip(frames, group, 0..1, view).and_then(|canvas| canvas.to_png(1));
    png.map_err(|error| error.in_file(out))
}
