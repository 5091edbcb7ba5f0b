//! Reads the flags that choose what `preview` draws, and draws that in one theme.

use std::path::Path;

use gridsprite_compile::files::Files;
use gridsprite_compile::load::font::ask_for_shaper;
use gridsprite_compile::prepare::plan::check_frame;
use gridsprite_compile::resolve::project::Project;
use gridsprite_compile::resolve::theme::Theme;
use gridsprite_model::asset::{Asset, SpriteGroup};
use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::limits;
use gridsprite_model::name::Name;
use gridsprite_model::pixmap::Size;
use gridsprite_model::source::{Span, composed};
use gridsprite_model::sprite::Frame;
use gridsprite_review::render::board::BoardFigure;
use gridsprite_review::render::canvas::{Canvas, TooLarge};
use gridsprite_review::render::figure::{FrameFigure, View};
use gridsprite_review::render::map::MapFigure;
use gridsprite_review::render::screen::ScreenFigure;
use gridsprite_review::render::shaped_line::ShapedLine;
use gridsprite_review::render::specimen::Specimen;
use gridsprite_review::render::{self, fen};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("one").args(["sprite", "map"]))]
#[command(group = clap::ArgGroup::new("words").args(["screen", "text"]))]
pub(super) struct Subject {
    /// The position to draw; the placement field is enough
    #[arg(long, conflicts_with_all = ["sheet", "sprite"])]
    fen: Option<String>,
    /// Draw the board from Black's side
    #[arg(long, conflicts_with_all = ["sheet", "sprite"])]
    flip: bool,
    /// Draw the board with this one of its sets of pieces [default: the first]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["sheet", "group", "one", "font", "screen"])]
    pieces: Option<String>,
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
    #[arg(long, requires = "map", conflicts_with = "sprite")]
    objects: bool,
    /// Draw the map's animated tiles as they are after N milliseconds
    #[arg(long, value_name = "N", requires = "map", conflicts_with = "sprite")]
    at_ms: Option<u32>,
    /// Draw a specimen of one font
    #[arg(long, value_name = "NAME", conflicts_with_all = ["one", "sheet", "group", "fen", "flip"])]
    font: Option<String>,
    /// Draw this line in that font, shaped, in white on transparency
    #[arg(long, requires = "font", allow_hyphen_values = true)]
    text: Option<String>,
    /// Draw one of the manifest's screens
    #[arg(long, value_name = "NAME", conflicts_with_all = ["one", "font", "sheet", "group", "fen", "flip"])]
    screen: Option<String>,
    /// The screen's translation: which of each list of texts to draw, from 0
    #[arg(long, value_name = "N", requires = "screen")]
    translation: Option<usize>,
    /// The language of the screen's strings, or of --text [default: the default language]
    #[arg(long, value_name = "CODE", requires = "words", conflicts_with = "translation")]
    language: Option<String>,
    /// The skin of the sprite or the map [default: its group's first]
    #[arg(long, requires = "one")]
    skin: Option<String>,
    /// The sprite's frame, from 0
    #[arg(long, value_name = "N", requires = "sprite", conflicts_with = "map")]
    frame: Option<usize>,
    /// Draw a sprite that is a nine-slice at this size
    #[arg(long, value_name = "WxH", requires = "sprite", conflicts_with = "map")]
    size: Option<String>,
    /// Outline the sprite's hit boxes
    #[arg(long, requires = "sprite", conflicts_with_all = ["map", "size"])]
    boxes: bool,
}

impl Subject {
    /// Draws the subject in one theme. An error about its size points at `out`.
    pub fn draw(&self, project: &Project, theme: &Theme, out: &Path) -> Result<Canvas, Diagnostic> {
        let view = View { theme, display: project.display };
        if let Some(map) = &self.map {
            return self.draw_map(map, project, view, out);
        }
        if let Some(font) = &self.font {
            return self.draw_font(font, project, out);
        }
        if let Some(screen) = &self.screen {
            return self.draw_screen(screen, project, theme, out);
        }
        let drawn = match (&self.sprite, &project.board) {
            (Some(sprite), _) => return self.draw_sprite(sprite, project, view, out),
            (None, Some(board)) if !self.sheet && self.group.is_empty() => {
                self.set_up(BoardFigure::new(project, board, view))?.draw()
            }
            (None, None) if self.fen.is_some() || self.flip || self.pieces.is_some() => {
                let message =
                    "`--fen`, `--flip` and `--pieces` need a `[board]` table in the manifest";
                return Err(Diagnostic::error(Code::Missing, &project.span, message));
            }
            (None, _) if self.group.is_empty() => render::sheet::whole(project, theme).draw(),
            (None, _) => render::sheet::page(project, theme, &self.assets(project)?).draw(),
        };
        drawn.map_err(|error| too_large(&error, out))
    }

    /// Names the group that `--sprite` draws from, which is then all the art that is needed.
    pub fn group_of_sprite(&self) -> Option<String> {
        let (group, _) = self.sprite.as_deref()?.rsplit_once('/')?;
        Some(composed(group.to_owned()))
    }

    /// Applies the flags that change the board.
    fn set_up<'a>(&self, mut figure: BoardFigure<'a>) -> Result<BoardFigure<'a>, Diagnostic> {
        if let Some(name) = &self.pieces {
            figure.set =
                &figure.board.sets[figure.board.find_set(&Name::argument("--pieces", name))?];
        }
        if let Some(fen) = &self.fen {
            figure.position = fen::parse(fen)?;
        }
        Ok(BoardFigure { flip: self.flip, ..figure })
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
        out: &Path,
    ) -> Result<Canvas, Diagnostic> {
        let screens = &project.screens.all;
        let screen = &screens
            [Name::argument("--screen", name).find("screen", screens.iter().map(|it| &it.name))?];
        let translation = match &self.language {
            Some(code) => screen.find_language(&Name::argument("--language", code))?,
            None => self.translation.unwrap_or(0),
        };
        if translation >= screen.translations() {
            let has = count(screen.translations(), "translation");
            let message =
                format!("there is no translation {translation}: `{}` has {has}", screen.name);
            let place = Span::argument("--translation", &translation.to_string());
            return Err(Diagnostic::error(Code::Value, &place, message).help("they count from 0"));
        }
        ScreenFigure { project, screen, theme, translation }
            .draw()
            .map_err(|error| error.in_file(out))
    }

    fn draw_font(&self, name: &str, project: &Project, out: &Path) -> Result<Canvas, Diagnostic> {
        let font = find_font(name, project)?;
        let drawn = match &self.text {
            Some(text) => self.line(text, font, project)?.draw(),
            None => Specimen::new(&project.fonts[font], usize::MAX).to_canvas(),
        };
        drawn.map_err(|error| error.in_file(out))
    }

    fn line(&self, text: &str, font: usize, project: &Project) -> Result<ShapedLine, Diagnostic> {
        let text = Span::argument("--text", text).with(text);
        ShapedLine::new(&text, project, font, self.language.as_deref())
    }

    /// Announces that this build lacks the shaper, if it does and `--text` needs it.
    pub fn ask_for_shaper(&self, files: &dyn Files) {
        let text = self.text.as_deref().unwrap_or_default();
        ask_for_shaper(files, text.chars(), &Span::argument("--text", text));
    }

    /// Names the characters of `--text` that are drawn as boxes.
    pub fn missing_glyphs(&self, project: &Project) -> Option<Diagnostic> {
        let text = self.text.as_deref()?;
        let font = find_font(self.font.as_deref()?, project).ok()?;
        let missing = self.line(text, font, project).ok()?.missing;
        let message = project.fonts[font].lacks(missing.into_iter())?;
        Some(Diagnostic::warning(Code::MissingGlyph, &Span::argument("--text", text), message))
    }

    fn draw_sprite(
        &self,
        path: &str,
        project: &Project,
        view: View<'_>,
        out: &Path,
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
        let frame = &sprite.frames[index];
        let resized = self.size.as_ref().map(|size| nine_sliced(frame, size, &path)).transpose()?;
        let figure = FrameFigure { frame: resized.as_ref().unwrap_or(frame), group, skin, view };
        let drawn = if self.boxes { render::hit_boxes::draw(&figure) } else { figure.to_canvas() };
        drawn.map_err(|error| too_large(&error, out))
    }

    fn draw_map(
        &self,
        path: &str,
        project: &Project,
        view: View<'_>,
        out: &Path,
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
        map.to_canvas().map_err(|error| error.in_file(out))
    }

    fn skin(&self, group: &SpriteGroup) -> Result<usize, Diagnostic> {
        self.skin.as_deref().map_or(Ok(0), |skin| group.find_skin(&Name::argument("--skin", skin)))
    }
}

fn find_font(name: &str, project: &Project) -> Result<usize, Diagnostic> {
    Name::argument("--font", name).find("font", project.fonts.iter().map(|font| &font.name))
}

/// Makes the error for a picture that is too large to write to `out`.
pub(super) fn too_large(error: &TooLarge, out: &Path) -> Diagnostic {
    error.in_file(out).help("lower `--scale`, or draw less with `--group` or `--sprite`")
}

/// Brings a frame of the sprite at `path` to the size that follows `--size`.
fn nine_sliced(frame: &Frame, size: &str, path: &Name) -> Result<Frame, Diagnostic> {
    let span = Span::argument("--size", size);
    let size = Size::parse(size).map_err(|cause| Diagnostic::error(Code::Value, &span, cause))?;
    let pixels = frame.pixels.rearranged(&frame.resizing(&span.with(size), path)?);
    Ok(Frame::plain(pixels.map_err(|_| limits::out_of_memory(&span))?))
}
