//! A sheet in, and its cells out.

use crate::limits::{OutOfMemory, try_with_capacity};
use crate::model::pixmap::{Pixmap, Position, Size};

/// The whole cells of a sheet, row by row.
pub(crate) fn cells<T: Copy>(sheet: &Pixmap<T>, cell: Size) -> Result<Vec<Pixmap<T>>, OutOfMemory> {
    let columns = sheet.size().width / cell.width;
    let rows = sheet.size().height / cell.height;
    let mut cells = try_with_capacity(columns * rows)?;
    for row in 0..rows {
        for column in 0..columns {
            let corner = Position { x: column * cell.width, y: row * cell.height };
            cells.push(crop(sheet, corner, cell)?);
        }
    }
    Ok(cells)
}

fn crop<T: Copy>(
    sheet: &Pixmap<T>,
    corner: Position,
    size: Size,
) -> Result<Pixmap<T>, OutOfMemory> {
    let mut pixels = try_with_capacity(size.area())?;
    for row in sheet.rows().skip(corner.y).take(size.height) {
        pixels.extend_from_slice(&row[corner.x..][..size.width]);
    }
    Ok(Pixmap::new(size, pixels))
}
