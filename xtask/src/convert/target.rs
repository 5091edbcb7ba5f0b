//! The files that a converted image becomes.

use std::path::{Path, PathBuf};

use super::grid::{grids, options_text, palette_text};
use super::{Converted, Settings};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::manifest::{self, FULL_COLOR};
use crate::load::{Sources, palette, text};
use crate::model::color::Rgb;
use crate::resolve::{self, Project};
use crate::source::{Source, Span};
use crate::{check, emit, pack, render};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Target {
    /// The packed pixels alone
    Bin,
    /// Rust source for embedded-graphics
    #[value(alias = "rust")]
    Rs,
    /// A C header, for Adafruit GFX, TFT_eSPI and plain drivers
    C,
    /// C source for LVGL 9
    Lvgl,
    /// A C++ header for PixelRoot32
    Pixelroot32,
    /// The picture as the display will show it
    Png,
    /// A character grid, with its palette and manifest beside it
    #[value(alias = "grid")]
    Txt,
}

pub(crate) type Files = Vec<(PathBuf, Vec<u8>)>;

impl Target {
    pub fn extension(self) -> &'static str {
        ["bin", "rs", "h", "c", "h", "png", "txt"][self as usize]
    }

    pub fn files(
        self,
        converted: Converted,
        settings: &Settings,
        out: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Files> {
        let bytes = match self {
            Self::Txt => return diagnostics.ok(grids(&converted, out)),
            Self::Bin => diagnostics.ok(raw(converted, settings))?,
            Self::Png => {
                let project = self.project(converted, settings, out, diagnostics)?;
                let packed = pack::project(&project);
                let strip =
                    render::strip(&packed[0].sprites[0], packed[0].group, 0..1, &project.themes[0]);
                let png = strip.and_then(|strip| strip.to_png(1));
                diagnostics.ok(png.map_err(|error| error.in_file(out)))?
            }
            Self::Rs | Self::C | Self::Lvgl | Self::Pixelroot32 => {
                let project = self.project(converted, settings, out, diagnostics)?;
                let packed = pack::project(&project);
                let subject =
                    check::Subject { project: &project, themes: &project.themes, packed: &packed };
                check::rgb332::check(&subject, diagnostics);
                emit::project(&project, &packed, diagnostics).pop()?.files.into_iter().next()?.bytes
            }
        };
        Some(vec![(out.to_owned(), bytes)])
    }

    /// A project that holds just this image, so that it is emitted and drawn as any other is.
    fn project(
        self,
        mut converted: Converted,
        settings: &Settings,
        out: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Project> {
        // C has one namespace, so there each file's identifiers start with its own name.
        let (format, prefix) = match self {
            Self::C => ("c", Some(text::stem(out))),
            Self::Lvgl => ("lvgl", Some(format!("img {}", text::stem(out)))),
            Self::Pixelroot32 => ("pixelroot32", Some(text::stem(out))),
            _ => ("rust", None),
        };
        let manifest = format!(
            "version = 1\ncommand = 'gridsprite convert'\ndisplay = '{}'\n\
             [[sprites]]\nname = 'sprites'\nfiles = '-'\n{}\n[[outputs]]\npath = '.'\nformat = '{format}'\n{}",
            settings.display.name,
            options_text(&converted, true),
            settings.keys(self),
        );
        let image = converted.sprites[0].name.clone();
        let mut manifest =
            manifest::parse(&Source::new("<flags>", manifest), Path::new(""), diagnostics)?;
        let colors = Source::new(
            format!("<colours of {}>", image.span.source.name),
            palette_text(&converted, "Default"),
        );
        let palettes = vec![palette::parse(&colors, "Default", diagnostics)];
        for (value, ink) in manifest.groups[0]
            .skins
            .iter_mut()
            .flat_map(|skin| &mut skin.inks)
            .flatten()
            .enumerate()
        {
            ink.span = image.span.item(value);
        }
        if let Some(prefix) = prefix {
            manifest.outputs[0].prefix = Some(Span::file(out).holding(prefix));
            manifest.groups[0].name.value.clear();
            for sprite in &mut converted.sprites {
                sprite.name.value.drain(..image.len());
            }
        }
        let mut project =
            resolve::project(Sources { manifest, palettes, art: vec![Vec::new()] }, diagnostics);
        let group = project.groups.first_mut()?;
        if group.bpp != FULL_COLOR {
            let mut is_used = [false; 256];
            for &value in converted.sprites[0].frames.iter().flat_map(|frame| &frame.pixels) {
                is_used[usize::from(value)] = true;
            }
            group.drawn =
                (usize::from(group.transparent)..256).filter(|&value| is_used[value]).collect();
        }
        group.sprites = converted.sprites;
        project.themes.first()?;
        Some(project)
    }
}

/// The frames, one after another.
fn raw(mut converted: Converted, settings: &Settings) -> Result<Vec<u8>, Diagnostic> {
    let (sprite, layout) = (converted.sprites.swap_remove(0), settings.layout(converted.bpp));
    if layout.is_paged && layout.bpp != 1 {
        let message = format!("pages hold 1 bit a pixel, and `{}` has {}", sprite.name, layout.bpp);
        return Err(Diagnostic::error(Code::Value, &sprite.name.span, message)
            .help("use `--bpp 1`, or `--display mono --bake`"));
    }
    let mut inks: Vec<Option<Rgb>> = converted.colors.iter().copied().map(Some).collect();
    if converted.transparent {
        inks[0] = None;
    }
    let frames = sprite.frames.into_iter().map(|frame| layout.pack_in_place(frame, &inks));
    let joined = frames.reduce(|mut all, mut frame| {
        all.append(&mut frame);
        all
    });
    Ok(joined.unwrap_or_default())
}
