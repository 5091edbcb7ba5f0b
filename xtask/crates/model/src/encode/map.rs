//! Packs the cells of maps, in forms that a device can read in any order without decompressing.
//!
//! A cell is a 16-bit word. Two things make a plane smaller:
//!
//! - If it has at most 256 different words, each cell is a byte that indexes a *legend* of words.
//!   Planes share legends where they can.
//! - With compression, it is cut into square *blocks* of cells, and equal blocks are stored once.

use std::collections::{BTreeSet, HashMap};

use gridsprite_runtime::cell::Cell;
use gridsprite_runtime::plane::{Content, Grid};

use crate::map::{Cells, Maps, Plane, TileMap};
use crate::pixmap::Size;

const LEGEND_ENTRIES: usize = 256;
/// How many of the most recent legends a plane tries to share. This bounds the search.
const LEGENDS_TRIED: usize = 8;
/// The sizes of block to try, as powers of two: 2, 4, 8 and 16 cells a side.
const SHIFTS: [u8; 4] = [1, 2, 3, 4];

pub struct EncodedMaps<'a> {
    pub source: &'a Maps,
    pub legends: Vec<Vec<u16>>,
    /// Indexed `[map][plane]`.
    grids: Vec<Vec<EncodedGrid>>,
}

/// The packed cells of one plane. The runtime's [`Grid`] describes the fields.
pub struct EncodedGrid {
    pub size: Size,
    pub cells: Vec<u8>,
    pub legend: Option<usize>,
    pub shift: u8,
    pub blocks: Vec<u16>,
}

impl<'a> EncodedMaps<'a> {
    /// Packs every plane. If `shares_blocks` is set, a plane is stored as blocks where that is
    /// smaller.
    pub fn new(source: &'a Maps, shares_blocks: bool) -> Self {
        let mut legends: Vec<Vec<u16>> = Vec::new();
        let mut grid = |plane: &Plane<Cell>| {
            let plain = EncodedGrid::plain(plane, &mut legends);
            let shifts: &[u8] = if shares_blocks { &SHIFTS } else { &[] };
            let smallest = shifts
                .iter()
                .filter_map(|&shift| plain.in_blocks(shift))
                .min_by_key(EncodedGrid::bytes);
            smallest.filter(|smallest| smallest.bytes() < plain.bytes()).unwrap_or(plain)
        };
        let grids =
            source.maps.iter().map(|map| map.planes.iter().map(&mut grid).collect()).collect();
        Self { source, legends, grids }
    }

    /// Lists each map, with a grid for each of its planes.
    pub fn iter(&self) -> impl Iterator<Item = (&'a TileMap<Cell>, &[EncodedGrid])> {
        self.source.maps.iter().zip(self.grids.iter().map(Vec::as_slice))
    }

    pub fn legend_bytes(&self) -> usize {
        self.legends.iter().map(|legend| size_of_val(&legend[..])).sum()
    }

    /// Returns the runtime's view of a grid.
    pub fn view<'g>(&'g self, grid: &'g EncodedGrid) -> Grid<'g> {
        Grid {
            // Larger planes were refused earlier, so both sides fit in 16 bits.
            columns: grid.size.width as u16,
            rows: grid.size.height as u16,
            cells: &grid.cells,
            legend: grid.legend.map_or(&[], |legend| &self.legends[legend]),
            shift: grid.shift,
            blocks: &grid.blocks,
        }
    }
}

/// Returns a plane's cells as 16-bit words, row by row.
pub fn words(plane: &Plane<Cell>) -> Vec<u16> {
    match &plane.cells {
        Cells::Tiles(tiles) => {
            tiles.pixels().iter().map(|cell| cell.map_or(0, Cell::word)).collect()
        }
        Cells::Values(values) => values.pixels().to_vec(),
    }
}

pub fn content(plane: &Plane<Cell>) -> Content {
    match plane.cells {
        Cells::Values(_) => Content::Values,
        Cells::Tiles(_) if plane.is_visible => Content::Tiles,
        Cells::Tiles(_) => Content::HiddenTiles,
    }
}

impl EncodedGrid {
    fn plain(plane: &Plane<Cell>, legends: &mut Vec<Vec<u16>>) -> Self {
        let words = words(plane);
        let legend = join_legend(&words.iter().copied().collect(), legends);
        let cells: Vec<u8> = match legend {
            None => words.iter().flat_map(|word| word.to_be_bytes()).collect(),
            Some(legend) => {
                let bytes: HashMap<u16, u8> =
                    legends[legend].iter().copied().zip(0..=u8::MAX).collect();
                words.iter().map(|word| bytes[word]).collect()
            }
        };
        Self { size: plane.size(), cells, legend, shift: 0, blocks: Vec::new() }
    }

    /// Cuts a plain grid into blocks of `1 << shift` cells a side. Returns `None` if there are too
    /// many different blocks to number in 16 bits.
    fn in_blocks(&self, shift: u8) -> Option<Self> {
        let side = 1 << shift;
        let unit = self.cell_bytes();
        let rows: Vec<&[u8]> = self.cells.chunks(self.size.width * unit).collect();
        let mut numbers: HashMap<Vec<u8>, usize> = HashMap::new();
        let mut blocked = Self { cells: Vec::new(), shift, blocks: Vec::new(), ..*self };
        for band in rows.chunks(side) {
            for left in (0..self.size.width).step_by(side) {
                // What lies past the plane's edge is never read.
                let mut block = vec![0; side * side * unit];
                for (line, row) in block.chunks_mut(side * unit).zip(band) {
                    let part = &row[left * unit..row.len().min((left + side) * unit)];
                    line[..part.len()].copy_from_slice(part);
                }
                let next = numbers.len();
                let number = *numbers.entry(block).or_insert_with_key(|block| {
                    blocked.cells.extend_from_slice(block);
                    next
                });
                blocked.blocks.push(number.try_into().ok()?);
            }
        }
        Some(blocked)
    }

    pub fn cell_bytes(&self) -> usize {
        if self.legend.is_some() { 1 } else { 2 }
    }

    /// Returns how many bytes of `cells` to print on a line of source code: a row, or a block.
    pub fn stride(&self) -> usize {
        self.cell_bytes() * if self.shift == 0 { self.size.width } else { 1 << (2 * self.shift) }
    }

    pub fn bytes(&self) -> usize {
        self.cells.len() + size_of_val(&self.blocks[..])
    }
}

/// Adds the words to a legend that has room, or to a new one, and returns its index. Returns `None`
/// if there are too many words for any legend.
fn join_legend(words: &BTreeSet<u16>, legends: &mut Vec<Vec<u16>>) -> Option<usize> {
    if words.len() > LEGEND_ENTRIES {
        return None;
    }
    for number in legends.len().saturating_sub(LEGENDS_TRIED)..legends.len() {
        let legend = &mut legends[number];
        let new: Vec<u16> = words.iter().copied().filter(|word| !legend.contains(word)).collect();
        if legend.len() + new.len() <= LEGEND_ENTRIES {
            legend.extend(new);
            return Some(number);
        }
    }
    legends.push(words.iter().copied().collect());
    Some(legends.len() - 1)
}
