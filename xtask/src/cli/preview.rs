//! Runs `preview`, which draws what the panel will show, as a PNG or in the terminal.

mod subject;

use std::cell::RefCell;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use embedded_graphics::prelude::*;
use gridsprite_compile::check;
use gridsprite_compile::check::input::CheckInput;
use gridsprite_compile::pipeline::Progress;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::diagnostic::{Diagnostic, count};
use gridsprite_model::name::Name;
use gridsprite_model::source::path_name;
use gridsprite_model::vision::Vision;
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use gridsprite_review::render::grid::{self, Labelled};
use gridsprite_review::render::zoom::Zoom;

use self::subject::{Subject, too_large};
use super::context::Context;
use super::out_file::named_with;
use super::shell::{terminal, window};

/// The rows that a watch keeps below its picture. They stay free when there is nothing to say, so
/// that the picture keeps its size.
const ROWS_FOR_MESSAGES: u32 = 6;

enum Picture {
    One(Canvas),
    /// A picture for each theme. There is at least one.
    Grid(Vec<Labelled>),
}

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The picture to write, or `-` to draw it in the terminal
    #[arg(value_name = "OUT.png", value_parser = named_with(&["png", "-"], "the picture comes first: a name that ends in .png, or -"))]
    out: PathBuf,
    /// A palette, or BACKGROUND+SPRITE [default: the default palette]
    theme: Option<String>,
    /// Draw every theme side by side, labelled
    #[arg(long, conflicts_with_all = ["theme", "font"])]
    all: bool,
    #[command(flatten)]
    subject: Subject,
    /// Enlarge the picture N times [default: 1, or what suits a terminal that shows real pixels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,
    /// Draw it as seen with a colour-vision deficiency
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = vision())]
    vision: Option<Vision>,
    /// Draw it again whenever a source file changes
    #[arg(long)]
    watch: bool,
    /// Overwrite files that gridsprite did not write, or that have been edited since
    #[arg(long)]
    force: bool,
}

fn vision() -> impl TypedValueParser<Value = Vision> {
    PossibleValuesParser::new(Vision::ALL.map(Vision::name)).try_map(|name| {
        Vision::ALL
            .into_iter()
            .find(|vision| name.eq_ignore_ascii_case(vision.name()))
            .ok_or("unknown vision")
    })
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Option<()> {
        let last: RefCell<Option<Picture>> = RefCell::default();
        context.repeat_if(self.watch, |context| {
            if !self.fills_screen() {
                return self.preview(context).map(drop);
            }
            context.shell.clear_screen();
            match self.preview(context) {
                Some(picture) => *last.borrow_mut() = Some(picture),
                // A file is often broken for a moment while it is edited.
                None => {
                    self.show(last.borrow().as_ref()?, context)?;
                    context.shell.status("Kept", "the last picture that could be drawn");
                }
            }
            Some(())
        })
    }

    fn is_in_terminal(&self) -> bool {
        self.out == Path::new("-")
    }

    /// Returns true if each run replaces the last on the screen.
    fn fills_screen(&self) -> bool {
        self.is_in_terminal() && self.watch && std::io::stdout().is_terminal()
    }

    /// Draws the picture, writes or shows it, and reports what is wrong with its themes.
    fn preview(&self, context: &mut Context) -> Option<Picture> {
        self.subject.ask_for_shaper(&context.disk);
        let project = match self.subject.group_of_sprite() {
            Some(group) => context.open_group_to_show(&group)?,
            None => context.open_to_show()?,
        };
        let chosen: [Theme; 1];
        let themes: &[Theme] = if self.all {
            &project.themes
        } else {
            let name = self.theme.as_deref().map(|name| Name::argument("THEME", name));
            chosen = [project.find_theme(name.as_ref(), &mut context.diagnostics)?];
            &chosen
        };
        let first = themes.first()?;
        // Any error so far belongs to a theme that is not drawn.
        context.downgrade_errors();
        context.progress.at("Drawing", 0, 0);

        let (title, picture) = if self.all {
            (count(themes.len(), "theme"), self.draw_each(&project, themes).map(Picture::Grid))
        } else {
            (first.name.to_string(), self.draw(&project, first).map(Picture::One))
        };
        let picture = context.diagnostics.ok(picture)?;
        if self.is_in_terminal() {
            let zoom = self.show(&picture, context)?;
            context.shell.status("Drew", &format!("{title}, {}", self.describe(&picture, zoom)));
        } else {
            let Size { width, height } = self.write(&picture, context)?;
            let what = format!("{} ({title}, {width} x {height})", path_name(&self.out));
            context.shell.status("Wrote", &what);
        }
        // Looking at a bad palette is what a preview is for, so failures are only warnings.
        let input = CheckInput { project: &project, themes, encoded: &[], sizes: &[] };
        check::run(&input, &mut context.diagnostics);
        context.diagnostics.extend(self.subject.missing_glyphs(&project));
        context.downgrade_errors();
        Some(picture)
    }

    /// Writes the PNG, and returns its size.
    fn write(&self, picture: &Picture, context: &mut Context) -> Option<Size> {
        let scale = self.scale.unwrap_or(1);
        let encode =
            |canvas: &Canvas, scale: u32| Ok((canvas.to_png(scale)?, canvas.size() * scale));
        let encoded = match picture {
            Picture::One(canvas) => encode(canvas, scale),
            Picture::Grid(tiles) => grid::draw(tiles, scale).and_then(|canvas| encode(&canvas, 1)),
        };
        let (png, size) = context.diagnostics.ok(self.within_limit(encoded))?;
        context.write(&self.out, &png, self.force)?;
        Some(size)
    }

    /// Draws the picture in the terminal, and returns the zoom at which it fits.
    fn show(&self, picture: &Picture, context: &mut Context) -> Option<Zoom> {
        let mut terminal = terminal();
        let screen = window().filter(|_| self.fills_screen());
        if let Some(Size { height, .. }) = screen {
            terminal.rows = Some(height - ROWS_FOR_MESSAGES.min(height / 2));
        }
        let drawn = match picture {
            Picture::One(canvas) => terminal.draw(canvas, self.scale),
            Picture::Grid(tiles) => terminal.draw_grid(tiles, self.scale),
        };
        let (text, zoom) = context.diagnostics.ok(self.within_limit(drawn))?;
        context.shell.draw(&text);
        if let Some(screen) = screen {
            let rows = text.matches('\n').count() as u32;
            context.shell.keep_within(screen.saturating_sub(Size::new(0, rows)));
        }
        Some(zoom)
    }

    /// Words a picture's own size, and how the terminal shows it.
    fn describe(&self, picture: &Picture, zoom: Zoom) -> String {
        let Size { width, height } = match picture {
            Picture::One(canvas) => canvas.size(),
            Picture::Grid(tiles) => tiles[0].picture.size(),
        };
        let how = match zoom {
            Zoom::Shrink(step) => format!(", at 1/{step} to fit"),
            Zoom::Enlarge(times) if Some(times) < self.scale => {
                format!(", at scale {times} to fit")
            }
            Zoom::Enlarge(1) => String::new(),
            Zoom::Enlarge(times) => format!(", at scale {times}"),
        };
        format!("{width} x {height}{how}")
    }

    /// Draws the subject in one theme, as the chosen vision sees it.
    fn draw(&self, project: &Project, theme: &Theme) -> Result<Canvas, Diagnostic> {
        let mut canvas = self.subject.draw(project, theme, &self.out)?;
        if let Some(vision) = self.vision {
            canvas.simulate(vision);
        }
        Ok(canvas)
    }

    /// Draws the subject in each theme. It stops at the first if all of them would be too large.
    fn draw_each(&self, project: &Project, themes: &[Theme]) -> Result<Vec<Labelled>, Diagnostic> {
        let draw = |theme: &Theme| {
            let picture = self.draw(project, theme)?;
            self.within_limit(grid::check_room(&picture, themes.len()))?;
            Ok(Labelled { label: theme.name.to_string(), picture })
        };
        themes.iter().map(draw).collect()
    }

    fn within_limit<T>(&self, result: Result<T, TooLarge>) -> Result<T, Diagnostic> {
        result.map_err(|error| too_large(&error, &self.out))
    }
}
