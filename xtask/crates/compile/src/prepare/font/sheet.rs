//! Cuts a picture of glyphs into cells, and tells the glyphs (ink) from their background (paper).

use std::collections::BTreeMap;

use gridsprite_import::font::ink::{self, CoverageRule};
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::pixmap::{Pixmap, Position, Size};
use gridsprite_model::raster::Raster;
use gridsprite_model::transform::geometry::SheetGrid;

pub(super) struct GlyphSheet<'a> {
    picture: &'a Raster,
    cells: SheetGrid,
}

impl<'a> GlyphSheet<'a> {
    pub fn new(picture: &'a Raster, cell: Size) -> Self {
        Self { picture, cells: SheetGrid { size: cell, margin: 0, spacing: 0 } }
    }

    pub fn cell_count(&self) -> usize {
        self.cells.count(self.picture.size()).area()
    }

    /// Returns how much ink each pixel of a cell has.
    pub fn glyph(&self, number: usize, ink: CoverageRule) -> Pixmap<u8> {
        Pixmap::new(self.cells.size, self.colors(number).map(|color| ink.of(color)).collect())
    }

    /// Decides what the ink is, from the cells that these characters are drawn in.
    pub fn ink(&self, characters: &[char]) -> CoverageRule {
        let has_alpha = ink::has_alpha(self.picture);
        if has_alpha && !self.is_on_paper(characters.len()) {
            return CoverageRule::on_transparency(self.picture);
        }
        let all = ink::tally(self.picture.colors());
        let space = characters.iter().position(|&character| character == ' ');
        let of_space = space.and_then(|number| self.only_color(number));
        let paper = of_space.or_else(|| match has_alpha {
            true => self.gutter(characters.len()).or_else(|| darkest(&all)),
            false => ink::commonest(&all),
        });
        CoverageRule::against(paper.unwrap_or_default(), self.picture)
    }

    fn colors(&self, number: usize) -> impl Iterator<Item = Rgba> {
        self.picture.colors_in(self.cells.area(self.picture.size(), number))
    }

    /// Lists the pixels of a cell that are more opaque than not.
    fn solids(&self, number: usize) -> Vec<(Position, Rgb)> {
        let colors = self.colors(number).enumerate();
        let place = |index: usize| self.cells.size.position_of(index);
        colors.filter_map(|(index, color)| Some((place(index), ink::solid(color)?))).collect()
    }

    /// Returns true if most of the first `count` cells show a filled box of two colours.
    /// Transparency is then only a margin around the boxes, and does not give the glyphs' shapes.
    fn is_on_paper(&self, count: usize) -> bool {
        let shown = (0..count).map(|number| self.solids(number)).filter(|it| !it.is_empty());
        let (boxes, others): (Vec<bool>, Vec<bool>) =
            shown.map(|solids| is_box_of_two_colors(&solids)).partition(|is_box| *is_box);
        boxes.len() > others.len()
    }

    fn only_color(&self, number: usize) -> Option<Rgb> {
        let tally = ink::tally(self.colors(number));
        ink::commonest(&tally).filter(|_| tally.len() == 1)
    }

    /// Finds a colour that fills the last column of most boxes. It separates the glyphs, so it is
    /// paper.
    fn gutter(&self, count: usize) -> Option<Rgb> {
        let mut tally: BTreeMap<Rgb, usize> = BTreeMap::new();
        for solids in (0..count).map(|number| self.solids(number)) {
            let Some(last) = solids.iter().map(|(at, _)| at.x).max() else { continue };
            let mut column = solids.iter().filter(|(at, _)| at.x == last).map(|(_, color)| *color);
            if let Some(color) = column.next().filter(|&first| column.all(|it| it == first)) {
                *tally.entry(color).or_default() += 1;
            }
        }
        ink::commonest(&tally).filter(|color| 4 * tally[color] > 3 * count)
    }
}

fn is_box_of_two_colors(solids: &[(Position, Rgb)]) -> bool {
    let extent = |axis: fn(&Position) -> usize| {
        let places = || solids.iter().map(|(at, _)| axis(at));
        places().max().zip(places().min()).map_or(0, |(most, least)| most - least + 1)
    };
    let is_filled = 10 * solids.len() >= 9 * extent(|at| at.x) * extent(|at| at.y);
    is_filled && solids.iter().any(|&(_, color)| ink::are_distinct(color, solids[0].1))
}

fn darkest(tally: &BTreeMap<Rgb, usize>) -> Option<Rgb> {
    tally.keys().copied().min_by_key(|color| color.luma())
}
