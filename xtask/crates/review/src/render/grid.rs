//! Lays out labelled pictures in a grid of equal cells, so that they can be compared.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::canvas::{Canvas, TooLarge};
use super::paper::{self, HEADING, LINE, PAPER};

const GAP: u32 = 8;
const LABEL_GAP: u32 = 2;
/// Labels and gaps grow by their own size for each this many pixels of a picture's width.
const WIDTH_PER_ZOOM: u32 = 200;
const LARGEST_ZOOM: u32 = 4;

/// A picture, and the line of text that goes above it.
pub struct Labelled {
    pub label: String,
    pub picture: Canvas,
}

/// Where a grid's pictures go. Its size is known before any pixel is allocated.
struct GridLayout {
    count: u32,
    columns: u32,
    /// The factor by which pictures are enlarged.
    scale: u32,
    /// The factor by which labels and gaps are enlarged.
    zoom: u32,
    /// The room for one picture, its label, and the gaps above and to the left of them.
    cell: Size,
}

/// Draws the pictures in reading order, each `scale` times larger, in a grid that suits a monitor.
pub fn draw(tiles: &[Labelled], scale: u32) -> Result<Canvas, TooLarge> {
    GridLayout::new(tiles, scale)?.draw(tiles)
}

/// Fails if `count` pictures of this size would be over the limit, so that none need be drawn.
pub fn check_room(picture: &Canvas, count: usize) -> Result<(), TooLarge> {
    let Size { width, height } = picture.size();
    TooLarge::check(u64::from(width) * count as u64, height.into())
}

impl GridLayout {
    fn new(tiles: &[Labelled], scale: u32) -> Result<Self, TooLarge> {
        let mut picture = Size::zero();
        let mut label_width = 0;
        for tile in tiles {
            picture = picture.component_max(tile.picture.scaled_size(scale)?);
            label_width = label_width.max(paper::text_width(&paper::label(&tile.label)));
        }
        let zoom = (picture.width / WIDTH_PER_ZOOM.max(label_width)).clamp(1, LARGEST_ZOOM);
        let cell = Size::new(
            zoom * GAP + picture.width.max(zoom * label_width),
            zoom * (GAP + LINE + LABEL_GAP) + picture.height,
        );
        let count = tiles.len() as u32;
        Ok(Self { count, columns: columns_for(count, cell), scale, zoom, cell })
    }

    /// Returns the width and the height of the whole grid.
    fn extent(&self) -> (u64, u64) {
        let rows = self.count.div_ceil(self.columns);
        let side =
            |cells: u32, cell: u32| u64::from(cells) * u64::from(cell) + u64::from(self.zoom * GAP);
        (side(self.columns, self.cell.width), side(rows, self.cell.height))
    }

    fn draw(&self, tiles: &[Labelled]) -> Result<Canvas, TooLarge> {
        let (width, height) = self.extent();
        TooLarge::check(width, height)?;
        let mut canvas = Canvas::new(Size::new(width as u32, height as u32))?;
        let Ok(()) = canvas.clear(PAPER);
        for (index, Labelled { label, picture }) in (0..).zip(tiles) {
            let place = Size::new(index % self.columns, index / self.columns);
            let corner =
                Point::zero() + self.cell.component_mul(place) + Size::new_equal(self.zoom * GAP);
            canvas.overlay(&lettered(label)?, corner, self.zoom);

            let corner = corner + Size::new(0, self.zoom * (LINE + LABEL_GAP));
            let area = Rectangle::new(corner, picture.size() * self.scale);
            paper::draw_checks(area, 2 * self.scale.max(2) as i32, &mut canvas);
            canvas.overlay(picture, corner, self.scale);
        }
        Ok(canvas)
    }
}

/// Chooses the fewest rows that keep the grid within about twice as wide as high, and then spreads
/// the cells evenly over them. Up to three cells always share one row.
pub fn columns_for(count: u32, cell: Size) -> u32 {
    let is_compact = |columns: u32, rows: u32| {
        let width = u64::from(columns) * u64::from(cell.width);
        let height = u64::from(rows) * u64::from(cell.height);
        columns <= 3 || width <= 2 * height
    };
    let mut shapes = (1..=count).map(|rows| (count.div_ceil(rows), rows));
    shapes.find(|&(columns, rows)| is_compact(columns, rows)).map_or(1, |(columns, _)| columns)
}

/// Draws a label on a transparent canvas.
fn lettered(text: &str) -> Result<Canvas, TooLarge> {
    let text = paper::label(text);
    let mut canvas = Canvas::new(Size::new(paper::text_width(&text), LINE))?;
    paper::draw_text(&text, HEADING, Point::zero(), &mut canvas);
    Ok(canvas)
}
