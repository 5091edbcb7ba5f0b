//! Cuts glyphs from a BMFont's pages, out of whichever channel holds them.

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::pixmap::{Area, Pixmap, Position, Size};
use gridsprite_model::raster::Raster;

use super::entries::Entry;
use crate::font::ink::{self, Ink};

const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;
const ALPHA: usize = 3;
const CHANNEL_KEYS: [&str; 4] = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"];

/// What `common` says that a channel holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Glyph,
    /// The glyph and its outline as one shape.
    Outline,
    /// The outline in the lower half of the values, and the glyph in the upper half.
    GlyphAndOutline,
    /// All zeros or all ones.
    Constant,
}

/// What each channel of every page holds.
#[derive(Clone, Copy)]
pub(super) struct Channels([Content; 4]);

/// Where a page keeps the shapes of its glyphs.
#[derive(Clone, Copy)]
enum Shapes {
    /// In one channel, by its index.
    Channel(usize),
    /// In the brightness of a page that has no alpha.
    Brightness,
    /// In the alpha, unless the colours show an outline.
    Drawn(Ink),
}

pub(super) struct Page {
    raster: Raster,
    channels: Channels,
    shapes: Shapes,
    /// Which channels are at their highest wherever there is no glyph. BMFont can invert them, as
    /// for black text on white, and does not record that.
    inverted: [bool; 4],
}

impl Channels {
    pub fn declared(info: Option<&Entry>, common: &Entry) -> Result<Self, Diagnostic> {
        let thickness = info.map_or(Ok(0), |info| info.whole_or("outline", 0))?;
        let mut contents = [Content::Glyph; 4];
        for (content, key) in contents.iter_mut().zip(CHANNEL_KEYS) {
            *content = match common.whole_or(key, 0)? {
                0 => Content::Glyph,
                // With no outline to hold, such a channel has just the glyph.
                1 | 2 if thickness == 0 => Content::Glyph,
                1 => Content::Outline,
                2 => Content::GlyphAndOutline,
                3 | 4 => Content::Constant,
                other => return Err(common.error(format!("`{key}` is from 0 to 4, not {other}"))),
            };
        }
        Ok(Self(contents))
    }

    fn holds_glyph(self, channel: usize) -> bool {
        matches!(self.0[channel], Content::Glyph | Content::GlyphAndOutline)
    }

    fn shapes_of(self, raster: &Raster) -> Shapes {
        let has_alpha = ink::has_alpha(raster);
        let color = [RED, GREEN, BLUE].into_iter().find(|&channel| self.holds_glyph(channel));
        match (self.0[ALPHA], color) {
            (Content::Constant, Some(color)) => Shapes::Channel(color),
            // A page of eight bits holds the alpha channel as grey.
            _ if !has_alpha => Shapes::Brightness,
            (Content::Outline, Some(color)) => Shapes::Channel(color),
            (Content::Glyph, _) => Shapes::Drawn(Ink::on_transparency(raster)),
            _ => Shapes::Channel(ALPHA),
        }
    }
}

impl Page {
    /// `glyphs` are the areas of all the page's glyphs, whether they are wanted or not.
    pub fn new(raster: Raster, channels: Channels, glyphs: &[Area]) -> Self {
        let inverted = full_between(&raster, glyphs);
        Self { shapes: channels.shapes_of(&raster), raster, channels, inverted }
    }

    /// Returns the ink of a `char`, whose sides have been checked and are not 0.
    pub fn cut(&self, entry: &Entry) -> Result<Pixmap<u8>, Diagnostic> {
        let whole = self.raster.size();
        let Some(area) = area_of(entry).filter(|area| area.fits_in(whole)) else {
            return Err(entry.error(format!("this glyph lies outside its page, which is {whole}")));
        };
        // A packed font has other glyphs in each channel, and `alphaChnl` describes them all.
        let packed = |channel| (Shapes::Channel(channel), self.channels.0[ALPHA]);
        let (shapes, content) = match (entry.whole_or("chnl", 0)?, self.shapes) {
            (1, _) => packed(BLUE),
            (2, _) => packed(GREEN),
            (4, _) => packed(RED),
            (8, Shapes::Drawn(_) | Shapes::Channel(_)) => packed(ALPHA),
            (_, Shapes::Channel(channel)) => (self.shapes, self.channels.0[channel]),
            _ => (self.shapes, self.channels.0[ALPHA]),
        };
        if content == Content::Outline {
            let message = "the page holds only this glyph's outline, which fills its holes";
            let help = "export the font with no outline, or with the glyph in one channel";
            return Err(entry.error(message.to_owned()).help(help));
        }
        let alphas = self.raster.colors_in(area).map(|color| {
            let value = self.value(color, shapes);
            if content == Content::GlyphAndOutline { upper_half(value) } else { value }
        });
        Ok(Pixmap::new(area.size, alphas.collect()))
    }

    fn value(&self, color: Rgba, shapes: Shapes) -> u8 {
        let (value, is_inverted) = match shapes {
            Shapes::Channel(channel) => (color[channel], self.inverted[channel]),
            Shapes::Brightness => (Rgb::without_alpha(color).luma(), self.inverted == [true; 4]),
            Shapes::Drawn(_) if self.inverted[ALPHA] => (color[ALPHA], true),
            Shapes::Drawn(ink) => (ink.of(color), false),
        };
        if is_inverted { u8::MAX - value } else { value }
    }
}

/// Returns the part of its page that a `char` names, unless its numbers are faulty.
pub(super) fn area_of(entry: &Entry) -> Option<Area> {
    let get = |key: &str| usize::try_from(entry.whole(key).ok()?).ok();
    let size = Size { width: get("width")?, height: get("height")? };
    Some(Area { corner: Position { x: get("x")?, y: get("y")? }, size })
}

/// Stretches the values from 128 to 255 over the whole range.
fn upper_half(value: u8) -> u8 {
    (u16::from(value.saturating_sub(128)) * 255 / 127) as u8
}

/// Says for each channel whether the page has room between its glyphs, all of it at 255.
fn full_between(raster: &Raster, glyphs: &[Area]) -> [bool; 4] {
    let size = raster.size();
    let mut is_glyph = vec![false; size.area()];
    for area in glyphs.iter().filter(|area| area.fits_in(size)) {
        for y in area.corner.y..area.corner.y + area.size.height {
            is_glyph[y * size.width + area.corner.x..][..area.size.width].fill(true);
        }
    }
    let between = raster.colors().zip(is_glyph).filter(|(_, is_glyph)| !is_glyph);
    let least = between.map(|(color, _)| color).reduce(|least, color| {
        [RED, GREEN, BLUE, ALPHA].map(|channel| least[channel].min(color[channel]))
    });
    least.unwrap_or_default().map(|value| value == u8::MAX)
}
