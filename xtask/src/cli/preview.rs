//! Runs `preview`, which draws what the panel will show, as a PNG or in the terminal.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridsprite_compile::check::input::CheckInput;
use gridsprite_compile::check::{self};
use gridsprite_compile::pipeline::Progress;
use gridsprite_compile::prepare::plan::check_frame;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::{Asset, SpriteGroup};
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::font::Font;
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, path_name};
use gridsprite_model::vision::Vision;
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use gridsprite_review::render::figure::{FrameFigure, View};
use gridsprite_review::render::font::Typeface;
use gridsprite_review::render::map::MapFigure;
use gridsprite_review::render::screen::ScreenFigure;
use gridsprite_review::render::specimen::Specimen;
use gridsprite_review::render::{self, fen};

use super::context::Context;
use super::out_file::named_with;
use super::shell::terminal;

const CLEAR_SCREEN: &str = "\x1B[H\x1B[2J";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("one").args(["sprite", "map"]))]
pub(crate) struct Arguments {
    /// The picture to write, or `-` to draw it in the terminal
    #[arg(value_name = "OUT.png", value_parser = named_with(&["png", "-"], "the picture comes first: a name that ends in .png, or -"))]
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
    /// Draw the sheet with only these groups
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with_all = ["sprite", "fen", "flip"])]
    group: Vec<String>,
    /// Draw one frame of one sprite, on transparency
    #[arg(long, value_name = "GROUP/NAME")]
    sprite: Option<String>,
    /// Draw the layers of one map that are not hidden, on transparency
    #[arg(long, value_name = "GROUP/NAME", conflicts_with_all = ["sheet", "group", "fen", "flip"])]
    map: Option<String>,
    /// Draw the map's objects too
    #[arg(long, requires = "map")]
    objects: bool,
    /// Draw the map's animated tiles as they are after N milliseconds
    #[arg(long, value_name = "N", requires = "map")]
    at_ms: Option<u32>,
    /// Draw a specimen of one font
    #[arg(long, value_name = "NAME", conflicts_with_all = ["one", "sheet", "group", "fen", "flip"])]
    font: Option<String>,
    /// Draw this line in that font, in white on transparency
    #[arg(long, requires = "font", allow_hyphen_values = true)]
    text: Option<String>,
    /// Draw one of the manifest's screens
    #[arg(long, value_name = "NAME", conflicts_with_all = ["one", "font", "sheet", "group", "fen", "flip"])]
    screen: Option<String>,
    /// The screen's translation: which of each list of texts to draw, from 0
    #[arg(long, value_name = "N", requires = "screen")]
    translation: Option<usize>,
    /// The skin of the sprite or the map [default: its group's first]
    #[arg(long, requires = "one")]
    skin: Option<String>,
    /// The sprite's frame, from 0
    #[arg(long, value_name = "N", requires = "sprite")]
    frame: Option<usize>,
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
        let name = self.theme.as_deref().map(|name| Name::argument("THEME", name));
        let theme = project.find_theme(name.as_ref(), &mut context.diagnostics)?;
        // Any error so far belongs to another theme.
        context.downgrade_errors();
        context.progress.at("Drawing", 0, 0);

        let mut canvas = context.diagnostics.ok(self.draw(&project, &theme))?;
        if let Some(vision) = self.vision {
            canvas.simulate(vision);
        }
        let size = context
            .diagnostics
            .ok(canvas.scaled_size(self.scale).map_err(|error| self.too_large(&error)))?;
        let what = format!("{}, {} x {}", theme.name, size.width, size.height);
        if in_terminal {
            let (picture, shrink) = context
                .diagnostics
                .ok(terminal().draw(&canvas, self.scale).map_err(|error| self.too_large(&error)))?;
            let fitted = if shrink > 1 { format!(", at 1/{shrink} to fit") } else { String::new() };
            context.shell.draw(&picture);
            context.shell.status("Drew", &(what + &fitted));
        } else {
            let png = canvas.to_png(self.scale).map_err(|error| self.too_large(&error));
            let png = context.diagnostics.ok(png)?;
            context.write(&self.out, &png, self.force)?;
            context.shell.status("Wrote", &format!("{} ({what})", path_name(&self.out)));
        }
        // Looking at a bad palette is what a preview is for, so failures are only warnings.
        let subject = CheckInput { project: &project, themes: &[theme], encoded: &[], sizes: &[] };
        check::run(&subject, &mut context.diagnostics);
        context.diagnostics.extend(self.missing_glyphs(&project));
        context.downgrade_errors();
        Some(())
    }

    fn draw(&self, project: &Project, theme: &Theme) -> Result<Canvas, Diagnostic> {
        let view = View { theme, display: project.display };
        if let Some(map) = &self.map {
            return self.draw_map(map, project, view);
        }
        if let Some(font) = &self.font {
            return self.draw_font(font, project);
        }
        if let Some(screen) = &self.screen {
            return self.draw_screen(screen, project, theme);
        }
        let drawn = match (&self.sprite, &project.board) {
            (Some(sprite), _) => return self.draw_sprite(sprite, project, view),
            (None, Some(board)) if !self.sheet && self.group.is_empty() => {
                let placement = self.fen.as_deref().map_or_else(|| Ok(fen::start()), fen::parse)?;
                render::board::draw(board, project, view, &placement, self.flip)
            }
            (None, None) if self.fen.is_some() || self.flip => {
                let message = "`--fen` and `--flip` need a `[board]` table in the manifest";
                return Err(Diagnostic::error(Code::Missing, &project.span, message));
            }
            (None, _) if self.group.is_empty() => render::sheet::whole(project, theme).draw(),
            (None, _) => render::sheet::page(project, theme, &self.assets(project)?).draw(),
        };
        drawn.map_err(|error| self.too_large(&error))
    }

    fn assets<'a>(&self, project: &'a Project) -> Result<Vec<Asset<'a>>, Diagnostic> {
        let all: Vec<Asset<'a>> = project.assets().collect();
        let find = |name: &String| {
            Name::argument("--group", name).find("group", all.iter().map(|asset| asset.name()))
        };
        self.group.iter().map(|name| Ok(all[find(name)?])).collect()
    }

    fn draw_screen(
        &self,
        name: &str,
        project: &Project,
        theme: &Theme,
    ) -> Result<Canvas, Diagnostic> {
        let screens = &project.screens.all;
        let screen = &screens
            [Name::argument("--screen", name).find("screen", screens.iter().map(|it| &it.name))?];
        let translation = self.translation.unwrap_or(0);
        if translation >= screen.translations() {
            let has = count(screen.translations(), "translation");
            let message =
                format!("there is no translation {translation}: `{}` has {has}", screen.name);
            let place = Span::argument("--translation", &translation.to_string());
            return Err(Diagnostic::error(Code::Value, &place, message).help("they count from 0"));
        }
        ScreenFigure { project, screen, theme, translation }
            .draw()
            .map_err(|error| error.in_file(&self.out))
    }

    fn draw_font(&self, name: &str, project: &Project) -> Result<Canvas, Diagnostic> {
        let font = self.find_font(name, project)?;
        let drawn = match &self.text {
            Some(text) => Typeface::new(font).line(text),
            None => Specimen::new(font, usize::MAX).to_canvas(),
        };
        drawn.map_err(|error| error.in_file(&self.out))
    }

    fn find_font<'a>(&self, name: &str, project: &'a Project) -> Result<&'a Font, Diagnostic> {
        let names = project.fonts.iter().map(|font| &font.name);
        Ok(&project.fonts[Name::argument("--font", name).find("font", names)?])
    }

    /// Names the characters of `--text` that are drawn as boxes.
    fn missing_glyphs(&self, project: &Project) -> Option<Diagnostic> {
        let text = self.text.as_deref()?;
        let font = self.find_font(self.font.as_deref()?, project).ok()?;
        let message = font.lacks(text.chars())?;
        Some(Diagnostic::warning(Code::MissingGlyph, &Span::argument("--text", text), message))
    }

    fn draw_sprite(
        &self,
        path: &str,
        project: &Project,
        view: View<'_>,
    ) -> Result<Canvas, Diagnostic> {
        let path = Name::argument("--sprite", path);
        let (group, sprite) = SpriteGroup::find_path(&project.groups, &path)?;
        let sprite = &group.sprites[sprite];
        let skin = self.skin(group)?;
        let index = self.frame.unwrap_or(0);
        check_frame(
            sprite.frames.len(),
            &Span::argument("--frame", &index.to_string()).with(index),
            &path,
        )?;
        let figure = FrameFigure { frame: &sprite.frames[index], group, skin, view };
        figure.to_canvas().map_err(|error| self.too_large(&error))
    }

    fn draw_map(
        &self,
        path: &str,
        project: &Project,
        view: View<'_>,
    ) -> Result<Canvas, Diagnostic> {
        let all: Vec<MapFigure<'_>> =
            project.groups.iter().flat_map(|group| MapFigure::all(group, view)).collect();
        let paths: Vec<Name> =
            all.iter().map(|map| map.map.info.name.span.with(map.path())).collect();
        let map = all[Name::argument("--map", path).find("map", paths.iter())?];
        let map = MapFigure {
            skin: self.skin(map.group)?,
            ms: self.at_ms.unwrap_or(0),
            has_objects: self.objects,
            ..map
        };
        map.to_canvas().map_err(|error| error.in_file(&self.out))
    }

    fn skin(&self, group: &SpriteGroup) -> Result<usize, Diagnostic> {
        self.skin.as_deref().map_or(Ok(0), |skin| group.find_skin(&Name::argument("--skin", skin)))
    }

    fn too_large(&self, error: &TooLarge) -> Diagnostic {
        error.in_file(&self.out).help("lower `--scale`, or draw less with `--group` or `--sprite`")
    }
}
