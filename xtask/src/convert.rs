//! One image or font and some flags in, and its files out. The flags stand for a manifest with one
//! group or font and one output, which goes through the same stages as any other.

mod art_flags;
mod color_flags;
pub(crate) mod flags;
mod font;
mod font_flags;
mod grid;
pub(crate) mod target;
mod typed;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridsprite_compile::config::font::FontConfig;
use gridsprite_compile::config::group::GroupConfig;
use gridsprite_compile::config::manifest::Manifest;
use gridsprite_compile::config::output::OutputConfig;
use gridsprite_compile::load::art::{self, ArtFile, Content};
use gridsprite_compile::load::{self, Contents, atlas};
use gridsprite_compile::output_file::OutputFile;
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
use gridsprite_review::render::figure::View;
use gridsprite_review::render::sprite::strip;
use gridsprite_review::render::stencil::Stencil;

use self::flags::Flags;
use self::target::Target;

/// What is to be done with each image.
pub(crate) struct Conversion {
    pub target: Target,
    display: Display,
    group: GroupConfig,
    /// If the inputs are fonts, their keys.
    font: Option<FontConfig>,
    output: OutputConfig,
    /// What `--bpp` asks for. The group lacks it where baking decides the depth.
    bpp: Option<Spanned<ColorDepth>>,
    /// What pixels are matched to, if not the image's own colours.
    pub palette: Option<Arc<Palette>>,
}

pub(crate) struct Converted {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Paths at which an earlier conversion to grids left files that nobody has touched since.
    pub untouched: Vec<PathBuf>,
    /// What its file puts in C's one namespace.
    pub identifiers: Vec<String>,
    /// Its size, frames and depth, in words.
    pub summary: String,
}

impl Conversion {
    /// Gives nothing if the flags do not fit the target, or each other.
    pub fn new(
        flags: &Flags,
        target: Target,
        are_fonts: bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let group = flags.group(target);
        let output = flags.output(target);
        let font = if are_fonts { Some(diagnostics.ok(flags.font(target))?) } else { None };
        if let Some(font) = &font {
            font.validate(diagnostics);
            diagnostics.ok(font::check_target(target));
        } else {
            group.validate(diagnostics);
            diagnostics.ok(flags.check_no_font());
            diagnostics.ok(flags.check_baked_depth(target));
        }
        output.validate(&gridsprite_compile::emit::formats(), diagnostics);
        diagnostics.ok(flags.check_display(target));
        diagnostics.ok(flags.check_compress(target));
        let conversion = Self {
            target,
            display: flags.display,
            group,
            font,
            output,
            bpp: flags.bpp(),
            palette: None,
        };
        (diagnostics.errors() == 0).then_some(conversion)
    }

    /// The files that it reads for an input, besides that input.
    pub fn reads(&self, input: &Path) -> Vec<PathBuf> {
        match &self.font {
            Some(keys) => load::font::inputs(&font::config_for(input, keys), Path::new("")),
            None => atlas::pictures(&[input.to_owned()]),
        }
    }

    /// `diagnostics` must hold no error yet.
    pub fn run(
        &self,
        input: &Path,
        out: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Converted> {
        let Some(keys) = &self.font else { return self.run_on_image(input, out, diagnostics) };
        let (file, summary) = font::file(input, keys, self.manifest(out), diagnostics)?;
        let files = vec![(out.to_owned(), file.bytes)];
        Some(Converted { files, untouched: Vec::new(), identifiers: file.identifiers, summary })
    }

    fn run_on_image(
        &self,
        input: &Path,
        out: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Converted> {
        let file = art::read_one(input, &self.group, self.palette.as_deref(), diagnostics);
        let stays_indexed = is_indexed(&file) || self.group.colors().is_some();
        let art = vec![vec![file]];
        let manifest = Span::file(input).with(self.manifest(out));
        let palettes = Palettes::of(self.palette.clone());
        let project = Project::with_palettes(
            manifest,
            palettes,
            Contents { art, ..Contents::default() },
            diagnostics,
        );
        let encoded = Encoded::new(&project, &project.outputs, diagnostics);
        if diagnostics.errors() > 0 {
            return None;
        }
        encoded.check(&project, diagnostics);

        let group = &project.groups[0];
        diagnostics.ok(self.check_coverage_depth(group))?;
        let stored = encoded.sizes.first().and_then(|measured| measured.size.groups.first());
        let bits = stored.map_or(group.depth.bits(), |size| size.bits_per_pixel);
        let frames = &group.sprites[0].frames;
        let mut summary =
            format!("{}, {}, {bits} bpp", frames[0].size(), count(frames.len(), "frame"));
        let has_mask = stored.is_some_and(|size| size.sprites.iter().any(|(_, it)| it.masks > 0));
        if has_mask && self.target == Target::Bin {
            summary += ", each followed by its mask";
        }
        if group.sprites.len() > 1 {
            summary = format!("{}; the first is {summary}", count(group.sprites.len(), "sprite"));
        }
        if self.group.compress.is_some() {
            summary += &format!(", compression: {}", encoded.compressions().join(" and "));
        }

        let mut untouched: Vec<PathBuf> = Vec::new();
        let mut identifiers: Vec<String> = Vec::new();
        let files = match self.target {
            Target::Txt => {
                diagnostics.all(group.sprites.iter().map(refuse_moving_pivot))?;
                untouched = grid::untouched_files(out);
                diagnostics.ok(grid::files(group, out))?
            }
            Target::Png => {
                vec![(out.to_owned(), diagnostics.ok(picture(&project, stays_indexed, out))?)]
            }
            Target::LvglBin => beside(out, encoded.emit(diagnostics).pop()?.files),
            Target::Bin
            | Target::Rs
            | Target::C
            | Target::Lvgl
            | Target::Micropython
            | Target::Pixelroot32 => {
                let file = encoded.emit(diagnostics).pop()?.files.into_iter().next()?;
                identifiers = file.identifiers;
                vec![(out.to_owned(), file.bytes)]
            }
        };
        Some(Converted { files, untouched, identifiers, summary })
    }

    /// Refuses a `--bpp` that coverage, which is never baked unasked, would not have.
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
            display: self.display,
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

/// One file is `out` itself. Several, as of an animation, keep their names in its folder.
fn beside(out: &Path, files: Vec<OutputFile>) -> Vec<(PathBuf, Vec<u8>)> {
    let is_alone = files.len() == 1;
    let path = |name: &str| if is_alone { out.to_owned() } else { out.with_file_name(name) };
    files.into_iter().map(|file| (path(&file.name), file.bytes)).collect()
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

/// The frames of all its sprites side by side, as the display shows them.
fn picture(project: &Project, stays_indexed: bool, out: &Path) -> Result<Vec<u8>, Diagnostic> {
    let group = &project.groups[0];
    let view = View { theme: &project.themes[0], display: project.display };
    let frames = group.sprites.iter().flat_map(|sprite| &sprite.frames);
    if stays_indexed {
        let stencil =
            Stencil::new(frames.clone(), &group.values).map_err(|error| error.in_file(out))?;
        if let Some(stencil) = stencil {
            return Ok(stencil.to_png(&view.theme.shown_inks(group, 0)));
        }
    }
    let png = strip(frames, group, 0..1, view).and_then(|canvas| canvas.to_png(1));
    png.map_err(|error| error.in_file(out))
}
