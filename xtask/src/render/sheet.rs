//! Every swatch, sprite, frame and skin of a theme on one labelled page.

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_6X10};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};

use super::canvas::{Canvas, TooLarge};
use super::figure::{Figure, View};
use crate::model::asset::{Asset, SpriteGroup};
use crate::model::palette::Palette;
use crate::resolve::project::Project;
use crate::resolve::theme::Theme;

const PAPER: Rgb888 = Rgb888::new(0x1E, 0x1E, 0x24);
const HEADING: Rgb888 = Rgb888::WHITE;
const CAPTION: Rgb888 = Rgb888::new(0xB8, 0xB8, 0xC0);
/// Behind sprites. Mid greys, so that both dark and light inks show.
const CHECKS: [Rgb888; 2] = [Rgb888::new(0x60, 0x60, 0x68), Rgb888::new(0x6C, 0x6C, 0x74)];

const GAP: u32 = 8;
const LINE: u32 = 11;
const SWATCH: Size = Size::new(66, 22);
/// Eight swatches to a row.
const WIDTH: u32 = GAP + 8 * (SWATCH.width + GAP);
/// Small sprites are enlarged towards this size, by at most [`LARGEST_FACTOR`].
const SPRITE_SIDE: u32 = 64;
const LARGEST_FACTOR: u16 = 8;
const LONGEST_LABEL: usize = 64;

pub(crate) fn draw(project: &Project, theme: &Theme) -> Result<Canvas, TooLarge> {
    let mut page = Page::default();
    for palette in project.palettes_of(std::slice::from_ref(theme)) {
        page.swatches(palette, project);
    }
    page.roles(theme);
    let view = View { theme, display: project.display };
    for asset in project.assets() {
        match asset {
            Asset::Sprites(group) => page.sprites(group, view),
        }
    }
    page.draw()
}

enum Mark<'a> {
    Text(String, Rgb888),
    Swatch(Rgb888),
    Figure(Figure<'a>, u16),
}

/// Lays marks out in rows that wrap, so that the size is known before any pixel is allocated.
#[derive(Default)]
struct Page<'a> {
    marks: Vec<((u32, u64), Mark<'a>)>,
    /// The right edge of the current row, and of the widest.
    x: u32,
    right: u32,
    /// The top of the current row, and the bottom of its tallest tile.
    y: u64,
    bottom: u64,
}

impl<'a> Page<'a> {
    fn swatches(&mut self, palette: &Palette, project: &Project) {
        self.heading(&format!("{}, as {} shows it", palette.name, project.display.name));
        for (slot, entry) in palette.numbered() {
            let shown = project.display.show(*entry.color);
            let name = entry.name.as_ref().map_or("", |name| name.as_str());
            self.tile(Mark::Swatch(shown.into()), SWATCH, &[&format!("{slot} {shown}"), name]);
        }
    }

    fn roles(&mut self, theme: &Theme) {
        if !theme.roles.is_empty() {
            self.heading(&format!("roles, in {}", theme.name));
        }
        for paint in &theme.roles {
            self.tile(
                Mark::Swatch(paint.shown.into()),
                SWATCH,
                &[&paint.name(), &format!("slot {}", paint.slot)],
            );
        }
    }

    fn sprites(&mut self, group: &'a SpriteGroup, view: View<'a>) {
        for (skin, spec) in group.skins().iter().enumerate() {
            self.heading(&format!("{}, skin {}, in {}", group.name, spec.name, view.theme.name));
            for sprite in &group.sprites {
                for (index, frame) in sprite.frames.iter().enumerate() {
                    let figure = Figure { frame, group, skin, view };
                    let factor = figure.factor_within(SPRITE_SIDE).min(LARGEST_FACTOR);
                    let size = figure.size();
                    let detail = match sprite.frames.len() {
                        1 => format!("{}x{}", size.width, size.height),
                        _ => format!("{index}: {} ms", frame.ms),
                    };
                    self.tile(
                        Mark::Figure(figure, factor),
                        size * factor.into(),
                        &[&sprite.name, &detail],
                    );
                }
            }
        }
    }

    fn new_row(&mut self) {
        (self.x, self.y) = (0, self.bottom);
    }

    fn heading(&mut self, text: &str) {
        self.bottom += u64::from(GAP / 2);
        self.new_row();
        let text = label(text);
        self.right = self.right.max(GAP + text_width(&text));
        self.marks.push(((GAP, self.y + u64::from(GAP)), Mark::Text(text, HEADING)));
        self.bottom += u64::from(GAP + LINE / 2);
        self.new_row();
    }

    fn tile(&mut self, picture: Mark<'a>, size: Size, captions: &[&str]) {
        let captions: Vec<String> =
            captions.iter().filter(|text| !text.is_empty()).map(|text| label(text)).collect();
        let width = captions
            .iter()
            .map(|text| text_width(text))
            .fold(size.width.max(SWATCH.width), u32::max);
        if self.x > 0 && self.x + width + 2 * GAP > WIDTH {
            self.new_row();
        }
        let (x, mut y) = (self.x + GAP, self.y + u64::from(GAP));
        self.marks.push(((x, y), picture));
        y += u64::from(size.height + 2);
        for caption in captions {
            self.marks.push(((x, y), Mark::Text(caption, CAPTION)));
            y += u64::from(LINE);
        }
        self.x = x + width;
        self.right = self.right.max(self.x);
        self.bottom = self.bottom.max(y);
    }

    fn draw(&self) -> Result<Canvas, TooLarge> {
        let (width, height) = (WIDTH.max(self.right + GAP), self.bottom + u64::from(GAP));
        TooLarge::check(width.into(), height)?;
        let mut canvas = Canvas::new(Size::new(width, height as u32))?;
        let Ok(()) = canvas.clear(PAPER);
        for ((x, y), mark) in &self.marks {
            mark.draw(Point::new(*x as i32, *y as i32), &mut canvas)?;
        }
        Ok(canvas)
    }
}

impl Mark<'_> {
    fn draw(&self, corner: Point, canvas: &mut Canvas) -> Result<(), TooLarge> {
        match self {
            Self::Text(text, color) => {
                let style = MonoTextStyle::new(&FONT_6X10, *color);
                let Ok(_) = Text::with_baseline(text, corner, style, Baseline::Top).draw(canvas);
            }
            Self::Swatch(color) => {
                let area = Rectangle::new(corner, SWATCH);
                let Ok(()) = canvas.fill_solid(&area, *color);
                let Ok(()) =
                    area.into_styled(PrimitiveStyle::with_stroke(CHECKS[0], 1)).draw(canvas);
            }
            Self::Figure(figure, factor) => {
                let area = Rectangle::new(corner, figure.size() * u32::from(*factor));
                let side = 2 * i32::from(*factor).max(2);
                let check = |at: Point| CHECKS[((at.x / side + at.y / side) % 2) as usize];
                let Ok(()) =
                    canvas.fill_contiguous(&area, area.points().map(|at| check(at - corner)));
                figure.draw(*factor, corner, canvas)?;
            }
        }
        Ok(())
    }
}

/// The font has Latin-1 only, so other scripts are transliterated.
fn label(text: &str) -> String {
    let is_latin = text.chars().all(|character| u32::from(character) < 0x100);
    let text = if is_latin { text.to_owned() } else { deunicode::deunicode(text) };
    text.chars().filter(|character| !character.is_control()).take(LONGEST_LABEL).collect()
}

fn text_width(text: &str) -> u32 {
    text.chars().count() as u32 * FONT_6X10.character_size.width
}
