//! Resolves the `[[screens]]` tables: finds the sprites, maps, fonts and colours that they show.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::font::Font;
use gridsprite_model::map::rectangle;
use gridsprite_model::name::Name;
use gridsprite_model::palette::{AnyColor, ColorRef};
use gridsprite_model::source::Spanned;

use crate::config::screen::{Align, ItemConfig, ScreenConfig};
use crate::prepare::plan::check_frame;

const DEFAULT_TEXT_COLOR: Rgb = Rgb([u8::MAX; 3]);

#[derive(Default)]
pub struct Screens {
    pub all: Vec<Screen>,
    /// The roles and slots that the screens draw with. Each theme resolves them all.
    pub colors: Vec<ColorRef>,
}

/// A mock-up of what a program draws.
pub struct Screen {
    pub name: Name,
    pub size: Size,
    /// `None` leaves the panel blank.
    pub background: Option<ScreenColor>,
    /// From the back to the front.
    pub items: Vec<Item>,
}

#[derive(Clone, Copy)]
pub enum ScreenColor {
    Literal(Rgb),
    /// An index into [`Screens::colors`].
    Named(usize),
}

/// Something drawn on a screen. Groups, sprites, frames, maps and skins are given by index.
pub enum Item {
    Rect(Rectangle, ScreenColor),
    Sprite { at: Point, group: usize, sprite: usize, frame: usize, skin: usize, scale: u16 },
    Map { at: Point, group: usize, map: usize, skin: usize },
    Text(Text),
}

pub struct Text {
    /// The top left corner of its box.
    pub at: Point,
    /// The text in each language. Never empty.
    pub translations: Vec<Spanned<String>>,
    pub font: usize,
    pub color: ScreenColor,
    pub width: Option<Spanned<usize>>,
    pub align: Align,
}

impl Screens {
    pub(super) fn resolve(
        configs: Vec<ScreenConfig>,
        groups: &[SpriteGroup],
        fonts: &[Font],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut screens = Self::default();
        for ScreenConfig { name, size, background, items } in configs {
            let background = background.map(|color| screens.color(color));
            let mut found: Vec<Item> = Vec::new();
            for item in items {
                found.extend(screens.item(item.value, groups, fonts, diagnostics));
            }
            let size = Size::new(size.width as u32, size.height as u32);
            screens.all.push(Screen { name, size, background, items: found });
        }
        screens
    }

    fn color(&mut self, color: Spanned<AnyColor>) -> ScreenColor {
        match color.value {
            AnyColor::Literal(color) => ScreenColor::Literal(color),
            AnyColor::Named(name) => {
                self.colors.push(color.span.with(name));
                ScreenColor::Named(self.colors.len() - 1)
            }
        }
    }

    /// Resolves one item. Reading the manifest has checked that it is of one kind and has the keys
    /// for it.
    fn item(
        &mut self,
        config: ItemConfig,
        groups: &[SpriteGroup],
        fonts: &[Font],
        diagnostics: &mut Diagnostics,
    ) -> Option<Item> {
        let [x, y] = config.at.as_deref().copied().unwrap_or_default().0;
        let at = Point::new(x.into(), y.into());
        if let Some(path) = &config.sprite {
            return sprite(path, at, &config, groups, diagnostics);
        }
        if let Some(path) = &config.map {
            return map(path, at, &config, groups, diagnostics);
        }
        let color = config.color.map(|color| self.color(color));
        if let Some(area) = config.rect {
            let corner = Point::new(area.corner.x as i32, area.corner.y as i32);
            return Some(Item::Rect(rectangle(corner, area.size), color?));
        }
        let font =
            diagnostics.ok(config.font?.find("font", fonts.iter().map(|font| &font.name)))?;
        let translations = config.text?.value.0.into_iter();
        Some(Item::Text(Text {
            at,
            translations: translations.map(|words| words.map(|words| words.0)).collect(),
            font,
            color: color.unwrap_or(ScreenColor::Literal(DEFAULT_TEXT_COLOR)),
            width: config.width.map(|width| width.map(|width| width.0)),
            align: config.align.map(|align| align.value).unwrap_or_default(),
        }))
    }
}

impl Screen {
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.items.iter().filter_map(|item| match item {
            Item::Text(text) => Some(text),
            Item::Rect(..) | Item::Sprite { .. } | Item::Map { .. } => None,
        })
    }

    /// Returns the largest number of translations that any text has.
    pub fn translations(&self) -> usize {
        self.texts().map(|text| text.translations.len()).max().unwrap_or(1)
    }
}

fn sprite(
    path: &Name,
    at: Point,
    config: &ItemConfig,
    groups: &[SpriteGroup],
    diagnostics: &mut Diagnostics,
) -> Option<Item> {
    let (group, sprite) = diagnostics.ok(SpriteGroup::find_path(groups, path))?;
    let skin = diagnostics.ok(skin(config, group));
    let frames = group.sprites[sprite].frames.len();
    let frame = config.frame.clone().map_or(path.span.with(0), |frame| frame.map(|frame| frame.0));
    // A sprite without frames has an error that is already reported.
    if frames == 0 {
        return None;
    }
    diagnostics.ok(check_frame(frames, &frame, path))?;
    let scale = config.scale.as_ref().map_or(1, |scale| scale.0);
    Some(Item::Sprite { at, group: group.index, sprite, frame: frame.value, skin: skin?, scale })
}

fn map(
    path: &Name,
    at: Point,
    config: &ItemConfig,
    groups: &[SpriteGroup],
    diagnostics: &mut Diagnostics,
) -> Option<Item> {
    let (group, name) = path.split_once('/').unwrap_or((path, ""));
    let group = diagnostics.ok(SpriteGroup::find(groups, &path.span.with(group.to_owned())))?;
    let Some(maps) = &group.maps else {
        let message = format!("group `{}` holds sprites, and no maps", group.name);
        diagnostics.push(Diagnostic::error(Code::Value, &path.span, message).help("use `sprite`"));
        return None;
    };
    // A group of maps is empty only after an error, which is already reported.
    if maps.maps.is_empty() {
        return None;
    }
    let names = maps.maps.iter().map(|map| &map.info.name);
    let map = diagnostics.ok(path.span.with(name.to_owned()).find("map", names));
    let skin = diagnostics.ok(skin(config, group))?;
    Some(Item::Map { at, group: group.index, map: map?, skin })
}

fn skin(config: &ItemConfig, group: &SpriteGroup) -> Result<usize, Diagnostic> {
    config.skin.as_ref().map_or(Ok(0), |name| group.find_skin(name))
}
