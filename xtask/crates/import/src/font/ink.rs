//! Converts the colours of a sheet of glyphs to coverage ("ink"), since a glyph has only one
//! colour.

use std::collections::BTreeMap;

use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::pixmap::Position;
use gridsprite_model::raster::Raster;

/// The least alpha at which a pixel counts as part of a shape.
const SOLID: u8 = 128;
/// Two colours look alike below this contrast. Black against white is 1.
const ALIKE: f64 = 0.2;
/// The least contrast between a letter and its outline.
const DISTINCT: f64 = 0.4;

/// A rule for turning a pixel's colour into coverage.
#[derive(Clone, Copy)]
pub enum CoverageRule {
    /// The coverage is the alpha.
    Alpha,
    /// The coverage is the distance from a `backdrop` colour, which is the paper or an outline. The
    /// distance `full` counts as full coverage.
    Against { backdrop: Rgb, full: f64 },
}

impl CoverageRule {
    /// Measures against a backdrop, and gives full coverage to the colour that is farthest from it.
    pub fn against(backdrop: Rgb, sheet: &Raster) -> Self {
        let colors = tally(sheet.colors());
        let full = colors.keys().map(|color| color.distance(backdrop)).fold(1.0, f64::max);
        Self::Against { backdrop, full }
    }

    /// Chooses the rule for glyphs on a transparent background. The alpha of an outlined glyph
    /// would fill its holes, so such glyphs are measured against the outline's colour.
    pub fn on_transparency(sheet: &Raster) -> Self {
        let Some(outline) = outline_color(sheet) else { return Self::Alpha };
        // Letters may be shaded or textured, so their median colour counts as full coverage.
        let letters = sheet.colors().filter_map(solid).filter(|&it| are_distinct(it, outline));
        let mut distances: Vec<f64> = letters.map(|color| color.distance(outline)).collect();
        let middle = distances.len() / 2;
        let (_, &mut full, _) = distances.select_nth_unstable_by(middle, f64::total_cmp);
        Self::Against { backdrop: outline, full }
    }

    /// Returns the coverage of a pixel.
    pub fn of(self, color: Rgba) -> u8 {
        let [.., alpha] = color;
        match self {
            Self::Alpha => alpha,
            Self::Against { backdrop, full } => {
                let share = (Rgb::without_alpha(color).distance(backdrop) / full).min(1.0);
                (f64::from(alpha) * share).round() as u8
            }
        }
    }
}

pub fn has_alpha(sheet: &Raster) -> bool {
    sheet.find(|[.., alpha]| alpha < u8::MAX).is_some()
}

/// Returns the colour of a pixel that is more opaque than not.
pub fn solid(color: Rgba) -> Option<Rgb> {
    let [.., alpha] = color;
    (alpha >= SOLID).then(|| Rgb::without_alpha(color))
}

/// Counts the solid pixels of each colour.
pub fn tally(colors: impl Iterator<Item = Rgba>) -> BTreeMap<Rgb, usize> {
    let mut tally: BTreeMap<Rgb, usize> = BTreeMap::new();
    for color in colors.filter_map(solid) {
        *tally.entry(color).or_default() += 1;
    }
    tally
}

pub fn commonest(tally: &BTreeMap<Rgb, usize>) -> Option<Rgb> {
    tally.iter().max_by_key(|(_, times)| **times).map(|(color, _)| *color)
}

/// Returns true if two colours could be those of a letter and of what it is drawn on.
pub fn are_distinct(one: Rgb, other: Rgb) -> bool {
    contrast(one, other) >= DISTINCT
}

/// Measures the distance between two colours, where black against white is 1.
fn contrast(one: Rgb, other: Rgb) -> f64 {
    one.distance(other) / Rgb::from_hex(0).distance(Rgb::from_hex(0xFF_FFFF))
}

/// Finds the colour of the glyphs' outline, if they have one. It must cover 90% of the shapes'
/// edges, and at least 10% of the shapes' pixels must be distinct from it.
fn outline_color(sheet: &Raster) -> Option<Rgb> {
    let size = sheet.size();
    let is_clear = |index: usize| solid(sheet.color(index)).is_none();
    let is_on_edge = |&index: &usize| {
        let Position { x, y } = size.position_of(index);
        (x > 0 && is_clear(index - 1))
            || (y > 0 && is_clear(index - size.width))
            || (x + 1 < size.width && is_clear(index + 1))
            || (y + 1 < size.height && is_clear(index + size.width))
    };
    let solids = (0..size.area()).filter(|&index| !is_clear(index));
    let edges = tally(solids.filter(is_on_edge).map(|index| sheet.color(index)));
    let outline = commonest(&edges)?;
    let is_outline = share(&edges, |color| contrast(color, outline) < ALIKE) >= 0.9;
    let has_letters = share(&tally(sheet.colors()), |color| are_distinct(color, outline)) >= 0.1;
    (is_outline && has_letters).then_some(outline)
}

/// Returns the fraction of the pixels in a tally whose colours pass a test.
fn share(tally: &BTreeMap<Rgb, usize>, test: impl Fn(Rgb) -> bool) -> f64 {
    let passing = tally.iter().filter(|(color, _)| test(**color)).map(|(_, times)| times);
    passing.sum::<usize>() as f64 / tally.values().sum::<usize>() as f64
}
