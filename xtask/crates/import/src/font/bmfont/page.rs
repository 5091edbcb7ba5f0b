//! Cuts glyphs from a BMFont's pages, out of whichever channel holds them.

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::pixmap::{Area, Pixmap, Position, Size};
use gridsprite_model::raster::Raster;

use super::records::FontRecord;
use crate::font::ink::{self, CoverageRule};

const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;
const ALPHA: usize = 3;
const CHANNEL_KEYS: [&str; 4] = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"];

/// What a colour channel of the pages holds, according to `common`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ChannelContent {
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
pub(super) struct ChannelLayout([ChannelContent; 4]);

/// The part of a page's pixels that holds the coverage of its glyphs.
#[derive(Clone, Copy)]
enum CoverageSource {
    /// One channel, given by its index.
    Channel(usize),
    /// The brightness of a page that has no alpha.
    Brightness,
    /// The alpha or, if the colours show an outline, their distance from it.
    Drawn(CoverageRule),
}

pub(super) struct FontPage {
    raster: Raster,
    channels: ChannelLayout,
    source: CoverageSource,
    /// Whether each channel is inverted, which shows as 255 wherever there is no glyph. BMFont can
    /// invert channels, as for black text on white, and does not record that it did.
    inverted: [bool; 4],
}

impl ChannelLayout {
    pub fn declared(info: Option<&FontRecord>, common: &FontRecord) -> Result<Self, Diagnostic> {
        let thickness = info.map_or(Ok(0), |info| info.integer_or("outline", 0))?;
        let mut contents = [ChannelContent::Glyph; 4];
        for (content, key) in contents.iter_mut().zip(CHANNEL_KEYS) {
            *content = match common.integer_or(key, 0)? {
                0 => ChannelContent::Glyph,
                // With no outline to hold, such a channel has just the glyph.
                1 | 2 if thickness == 0 => ChannelContent::Glyph,
                1 => ChannelContent::Outline,
                2 => ChannelContent::GlyphAndOutline,
                3 | 4 => ChannelContent::Constant,
                other => return Err(common.error(format!("`{key}` is from 0 to 4, not {other}"))),
            };
        }
        Ok(Self(contents))
    }

    fn holds_glyph(self, channel: usize) -> bool {
        matches!(self.0[channel], ChannelContent::Glyph | ChannelContent::GlyphAndOutline)
    }

    fn coverage_source(self, raster: &Raster) -> CoverageSource {
        let has_alpha = ink::has_alpha(raster);
        let color = [RED, GREEN, BLUE].into_iter().find(|&channel| self.holds_glyph(channel));
        match (self.0[ALPHA], color) {
            (ChannelContent::Constant, Some(color)) => CoverageSource::Channel(color),
            // A page of eight bits holds the alpha channel as grey.
            _ if !has_alpha => CoverageSource::Brightness,
            (ChannelContent::Outline, Some(color)) => CoverageSource::Channel(color),
            (ChannelContent::Glyph, _) => {
                CoverageSource::Drawn(CoverageRule::on_transparency(raster))
            }
            _ => CoverageSource::Channel(ALPHA),
        }
    }
}

impl FontPage {
    /// Analyses a page. `glyphs` must hold the areas of all its glyphs, even those not wanted.
    pub fn new(raster: Raster, channels: ChannelLayout, glyphs: &[Area]) -> Self {
        let inverted = inverted_channels(&raster, glyphs);
        Self { source: channels.coverage_source(&raster), raster, channels, inverted }
    }

    /// Cuts out the coverage of a `char` record, whose width and height must be valid and above 0.
    pub fn cut(&self, record: &FontRecord) -> Result<Pixmap<u8>, Diagnostic> {
        let page_size = self.raster.size();
        let Some(area) = area_of(record).filter(|area| area.fits_in(page_size)) else {
            return Err(
                record.error(format!("this glyph lies outside its page, which is {page_size}"))
            );
        };
        // A packed font has other glyphs in each channel, and `alphaChnl` describes them all.
        let packed = |channel| (CoverageSource::Channel(channel), self.channels.0[ALPHA]);
        let (source, content) = match (record.integer_or("chnl", 0)?, self.source) {
            (1, _) => packed(BLUE),
            (2, _) => packed(GREEN),
            (4, _) => packed(RED),
            (8, CoverageSource::Drawn(_) | CoverageSource::Channel(_)) => packed(ALPHA),
            (_, CoverageSource::Channel(channel)) => (self.source, self.channels.0[channel]),
            _ => (self.source, self.channels.0[ALPHA]),
        };
        if content == ChannelContent::Outline {
            let message = "the page holds only this glyph's outline, which fills its holes";
            let help = "export the font with no outline, or with the glyph in one channel";
            return Err(record.error(message.to_owned()).help(help));
        }
        let alphas = self.raster.colors_in(area).map(|color| {
            let value = self.value(color, source);
            if content == ChannelContent::GlyphAndOutline { upper_half(value) } else { value }
        });
        Ok(Pixmap::new(area.size, alphas.collect()))
    }

    fn value(&self, color: Rgba, source: CoverageSource) -> u8 {
        let (value, is_inverted) = match source {
            CoverageSource::Channel(channel) => (color[channel], self.inverted[channel]),
            CoverageSource::Brightness => {
                (Rgb::without_alpha(color).luma(), self.inverted == [true; 4])
            }
            CoverageSource::Drawn(_) if self.inverted[ALPHA] => (color[ALPHA], true),
            CoverageSource::Drawn(ink) => (ink.of(color), false),
        };
        if is_inverted { u8::MAX - value } else { value }
    }
}

/// Returns the area of its page that a `char` record names, or `None` if its numbers are invalid.
pub(super) fn area_of(record: &FontRecord) -> Option<Area> {
    let get = |key: &str| usize::try_from(record.integer(key).ok()?).ok();
    let size = Size { width: get("width")?, height: get("height")? };
    Some(Area { corner: Position { x: get("x")?, y: get("y")? }, size })
}

/// Stretches the values from 128 to 255 over the whole range.
fn upper_half(value: u8) -> u8 {
    (u16::from(value.saturating_sub(128)) * 255 / 127) as u8
}

/// Finds the inverted channels: those that are 255 in every pixel between the glyphs. If the glyphs
/// fill the page, none counts as inverted.
fn inverted_channels(raster: &Raster, glyphs: &[Area]) -> [bool; 4] {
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
