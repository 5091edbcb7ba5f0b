//! Runs `preview`, which draws what the panel will show, as a PNG or in the terminal.

mod subject;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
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

use self::subject::{Subject, too_large};
use super::context::Context;
use super::out_file::named_with;
use super::shell::terminal;

const CLEAR_SCREEN: &str = "\x1B[H\x1B[2J";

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
    /// Enlarge the picture N times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    scale: u32,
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
        context.repeat_if(self.watch, |context| self.preview(context))
    }

    fn preview(&self, context: &mut Context) -> Option<()> {
        let in_terminal = self.out == Path::new("-");
        if in_terminal && self.watch && std::io::stdout().is_terminal() {
            context.shell.draw(CLEAR_SCREEN);
        }
        let project = context.open_to_show()?;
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

        let (canvas, scale, title) = if self.all {
            let tiles = context.diagnostics.ok(self.draw_each(&project, themes))?;
            let grid = self.within_limit(grid::draw(&tiles, self.scale));
            (context.diagnostics.ok(grid)?, 1, count(themes.len(), "theme"))
        } else {
            let canvas = context.diagnostics.ok(self.draw(&project, first))?;
            (canvas, self.scale, first.name.to_string())
        };
        let size = context.diagnostics.ok(self.within_limit(canvas.scaled_size(scale)))?;
        let what = format!("{title}, {} x {}", size.width, size.height);
        if in_terminal {
            let drawn = self.within_limit(terminal().draw(&canvas, scale));
            let (picture, shrink) = context.diagnostics.ok(drawn)?;
            let fitted = if shrink > 1 { format!(", at 1/{shrink} to fit") } else { String::new() };
            context.shell.draw(&picture);
            context.shell.status("Drew", &(what + &fitted));
        } else {
            let png = context.diagnostics.ok(self.within_limit(canvas.to_png(scale)))?;
            context.write(&self.out, &png, self.force)?;
            context.shell.status("Wrote", &format!("{} ({what})", path_name(&self.out)));
        }
        // Looking at a bad palette is what a preview is for, so failures are only warnings.
        let input = CheckInput { project: &project, themes, encoded: &[], sizes: &[] };
        check::run(&input, &mut context.diagnostics);
        context.diagnostics.extend(self.subject.missing_glyphs(&project));
        context.downgrade_errors();
        Some(())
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
