//! Stores a 16-bit word for each cell of a map's plane, packed so that any one can be read without
//! the others.

use super::needs;

/// The cells of one plane.
#[derive(Debug)]
pub struct Grid<'a> {
    /// The width in cells.
    pub columns: u16,
    /// The height in cells.
    pub rows: u16,
    /// How `cells` is ordered, and what `index` holds.
    pub order: Order,
    /// Packed numbers, each of which stands for a word.
    pub cells: &'a [u8],
    /// The width of each number in `cells`, from 0 to 16.
    pub cell_bits: u8,
    /// The word that each number stands for. If this is empty, the number is the word.
    pub legend: &'a [u16],
    /// Packed numbers that say where in `cells` to look.
    pub index: &'a [u8],
    /// The width of each number in `index`, from 0 to 24.
    pub index_bits: u8,
}

/// How a grid's cells are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// There is a number for each cell, row by row, and no index.
    Rows,
    /// The grid is cut into square blocks, and each distinct block is stored once. The index says
    /// which block is at each place, row by row.
    Blocks {
        /// A block's side is `1 << shift` cells.
        shift: u8,
    },
    /// There is a number for each run of equal cells, and a run goes on from one row to the next.
    /// The index has the first cell of each run.
    Runs {
        /// The number of runs.
        count: u16,
    },
}

impl Grid<'_> {
    /// Returns a cell's word, or 0 outside the grid.
    #[inline(always)]
    pub(super) fn word_or_zero(&self, column: i32, row: i32) -> u16 {
        if self.contains(column, row) { self.word(column as usize, row as usize) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn contains(&self, column: i32, row: i32) -> bool {
        (column as u32) < self.columns.into() && (row as u32) < self.rows.into()
    }

    /// Returns the word of a cell that is inside the grid.
    #[inline(always)]
    pub fn word(&self, column: usize, row: usize) -> u16 {
        let in_rows = row * usize::from(self.columns) + column;
        let position = match self.order {
            Order::Blocks { shift } if needs::COMPRESSED_CELLS => {
                self.position_in_blocks(column, row, shift)
            }
            Order::Runs { count } if needs::COMPRESSED_CELLS => self.run_at(in_rows, count),
            _ => in_rows,
        };
        let number = if needs::WIDE_CELLS && self.cell_bits > 8 {
            unpack_within::<3>(self.cells, self.cell_bits, position)
        } else {
            unpack_within::<2>(self.cells, self.cell_bits, position)
        };
        if self.legend.is_empty() { number as u16 } else { self.legend[number] }
    }

    #[inline(always)]
    fn position_in_blocks(&self, column: usize, row: usize, shift: u8) -> usize {
        let last = (1 << shift) - 1;
        let across = (usize::from(self.columns) + last) >> shift;
        let place = (row >> shift) * across + (column >> shift);
        let block = unpack(self.index, self.index_bits, place);
        (((block << shift) + (row & last)) << shift) + (column & last)
    }

    /// Finds the last run that starts at or before a cell, by binary search.
    fn run_at(&self, cell: usize, count: u16) -> usize {
        let (mut run, mut later) = (0, usize::from(count));
        while later - run > 1 {
            let middle = (run + later) / 2;
            if unpack(self.index, self.index_bits, middle) <= cell {
                run = middle;
            } else {
                later = middle;
            }
        }
        run
    }
}

/// Reads one of a list of numbers that have `bits` bits each, high bit first, with no gaps.
#[inline(always)]
fn unpack(bytes: &[u8], bits: u8, position: usize) -> usize {
    let start = position * usize::from(bits);
    let end = start + usize::from(bits);
    let mut window: u32 = 0;
    let mut at = start / 8;
    while at * 8 < end {
        window = window << 8 | u32::from(bytes[at]);
        at += 1;
    }
    (window >> (at * 8 - end) & ((1 << bits) - 1)) as usize
}

/// Does what [`unpack`] does, more quickly, for numbers that lie within `BYTES` bytes wherever they
/// start. That is up to 8 bits in 2 bytes, and 16 in 3.
#[inline(always)]
fn unpack_within<const BYTES: usize>(bytes: &[u8], bits: u8, position: usize) -> usize {
    let start = position * usize::from(bits);
    let Some(window) = bytes.get(start / 8..start / 8 + BYTES) else {
        return unpack_near_end(bytes, bits, position);
    };
    let window = window.iter().fold(0, |window: usize, &byte| window << 8 | usize::from(byte));
    (window >> (8 * BYTES - usize::from(bits) - start % 8)) & ((1 << bits) - 1)
}

#[cold]
#[inline(never)]
fn unpack_near_end(bytes: &[u8], bits: u8, position: usize) -> usize {
    unpack(bytes, bits, position)
}
