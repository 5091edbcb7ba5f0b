//! Locates the cells of a sprite sheet or a tileset.

use crate::pixmap::{Area, Position, Size};

/// The grid of a sprite sheet, as Tiled lays it out: a margin above and to the left of the first
/// cell, and spacing between cells.
#[derive(Clone, Copy)]
pub struct Cells {
    pub size: Size,
    pub margin: usize,
    pub spacing: usize,
}

impl Cells {
    /// Returns how many whole cells fit across a sheet, and how many down.
    pub fn count(self, sheet: Size) -> Size {
        let along = |room: usize, cell: usize| {
            (room + self.spacing).saturating_sub(self.margin) / (cell + self.spacing)
        };
        Size {
            width: along(sheet.width, self.size.width),
            height: along(sheet.height, self.size.height),
        }
    }

    /// Returns the area of the cell with this number, counting row by row.
    pub fn area(self, sheet: Size, number: usize) -> Area {
        let Position { x: column, y: row } = self.count(sheet).position_of(number);
        let x = self.margin + column * (self.size.width + self.spacing);
        let y = self.margin + row * (self.size.height + self.spacing);
        Area { corner: Position { x, y }, size: self.size }
    }
}
