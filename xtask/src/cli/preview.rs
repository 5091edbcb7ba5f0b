//! `preview`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use embedded_graphics::geometry::OriginDimensions;

use super::Context;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use crate::name::Name;
use crate::pack::{self, PackedGroup};
use crate::render::{self, Canvas, TooLarge, fen};
use crate::resolve::{Group, Project, Theme};
use crate::source::{Span, path_name};
use crate::write::atomic;
use crate::{check, pipeline};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The picture to write
    #[arg(value_name = "OUT.png", value_parser = PathBufValueParser::new().try_map(png_path))]
    out: PathBuf,
    /// A palette, or BACKGROUND+SPRITE [default: the default palette]
    theme: Option<String>,
    /// The position to draw; the placement field is enough
    #[arg(long, conflicts_with_all = ["sheet", "sprite"])]
    fen: Option<String>,
    /// Draw the board from Black's side
    #[arg(long, conflicts_with_all = ["sheet", "sprite"])]
    flip: bool,
    /// Enlarge the picture N times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    scale: u32,
    /// Draw every sprite, frame and skin, with the palette's swatches
    #[arg(long, conflicts_with = "sprite")]
    sheet: bool,
    /// Draw one frame of one sprite, on transparency
    #[arg(long, value_name = "GROUP/NAME")]
    sprite: Option<String>,
    /// The sprite's skin [default: its group's first]
    #[arg(long, requires = "sprite")]
    skin: Option<String>,
    /// The sprite's frame, from 0
    #[arg(long, value_name = "N", requires = "sprite")]
    frame: Option<usize>,
}

/// Also catches `preview Slate`, where the picture was left out.
fn png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("the picture comes first, and its name ends in .png") }
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let project = pipeline::open(&context.manifest()?, &mut context.diagnostics)?;
        let name = self.theme.as_deref().map(|name| Name::argument("THEME", name));
        let theme = Theme::find(&project, name.as_ref(), &mut context.diagnostics);
        let themes = [context.clean(theme)??];
        let packed = pack::project(&project);

        // Looking at a bad palette is what a preview is for.
        check::run(
            &check::Subject { project: &project, themes: &themes, packed: &packed },
            &mut context.diagnostics,
        );
        context.diagnostics = context.diagnostics.recast(Level::Error, Level::Warning);

        let canvas = context.diagnostics.ok(self.draw(&project, &packed, &themes[0]))?;
        self.save(&canvas, &mut context.diagnostics)?;
        let size = canvas.size() * self.scale;
        let what = format!(
            "{} ({}, {} x {})",
            path_name(&self.out),
            themes[0].name,
            size.width,
            size.height
        );
        context.shell.status("Wrote", &what);
        Some(())
    }

    fn draw(
        &self,
        project: &Project,
        packed: &[PackedGroup<'_>],
        theme: &Theme,
    ) -> Result<Canvas, Diagnostic> {
        let drawn = match (&self.sprite, &project.board) {
            (Some(sprite), _) => return self.draw_sprite(sprite, project, packed, theme),
            (None, Some(board)) if !self.sheet => {
                let placement = fen::parse(self.fen.as_deref().unwrap_or(fen::START))?;
                render::board::draw(board, packed, theme, &placement, self.flip)
            }
            (None, None) if self.fen.is_some() || self.flip => {
                let message = "`--fen` and `--flip` need a `[board]` table in the manifest";
                return Err(Diagnostic::error(Code::Missing, &project.span, message));
            }
            (None, _) => render::sheet::draw(project, packed, theme),
        };
        drawn.map_err(|error| self.too_large(&error))
    }

    fn draw_sprite(
        &self,
        path: &str,
        project: &Project,
        packed: &[PackedGroup<'_>],
        theme: &Theme,
    ) -> Result<Canvas, Diagnostic> {
        let path = Name::argument("--sprite", path);
        let Some((group, sprite)) = path.rsplit_once('/') else {
            let known: Vec<String> = (project.groups.iter())
                .flat_map(|group| {
                    group.sprites.iter().map(|sprite| format!("{}/{}", group.name, sprite.name))
                })
                .collect();
            return Err(path.unknown("GROUP/NAME", known.iter().map(String::as_str)));
        };
        let group = Group::find(&project.groups, &path.span.holding(group.to_owned()))?;
        let sprite = &packed[group.index].sprites
            [group.find_sprite(&path.span.holding(sprite.to_owned()))?];
        let skin = self
            .skin
            .as_deref()
            .map_or(Ok(0), |skin| group.find_skin(&Name::argument("--skin", skin)))?;
        let index = self.frame.unwrap_or(0);
        let frame = sprite.frames.get(index).ok_or_else(|| {
            let message = format!(
                "there is no frame {index}: `{path}` has {}",
                count(sprite.frames.len(), "frame")
            );
            Diagnostic::error(
                Code::Value,
                &Name::argument("--frame", &index.to_string()).span,
                message,
            )
            .help("frames count from 0")
        })?;
        render::frame(frame, group, skin, theme).map_err(|error| self.too_large(&error))
    }

    fn save(&self, canvas: &Canvas, diagnostics: &mut Diagnostics) -> Option<()> {
        let png =
            diagnostics.ok(canvas.to_png(self.scale).map_err(|error| self.too_large(&error)))?;
        diagnostics.ok(atomic::replace(&self.out, &png))
    }

    fn too_large(&self, error: &TooLarge) -> Diagnostic {
        Diagnostic::error(Code::Limit, &Span::file(&self.out), error.to_string())
            .help("lower `--scale`, or draw one sprite with `--sprite`")
    }
}
