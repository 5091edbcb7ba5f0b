//! Lists the ways to store a changed rectangle's values as rows of bytes.

use gridsprite_runtime::movie_format::ValueFormat;

use super::changes::Change;
use crate::depth::Depth;
use crate::encode::bits::BitWriter;
use crate::encode::distinct::distinct;
use crate::encode::encoding::BitOrder;
use crate::limits::{OutOfMemory, try_with_capacity};

/// What a movie's symbols stand for.
pub(super) enum Symbols {
    /// Each symbol is its own value.
    Values { highest: u32 },
    /// One palette has all the movie's values, in ascending order.
    OnePalette(Vec<u32>),
    /// A delta brings a palette if the last one will not do, or else stores whole values.
    OwnPalettes,
}

/// One way to store a rectangle.
pub(super) struct Packing {
    /// The depth of its symbols, or `None` if it stores whole values.
    pub depth: Option<Depth>,
    /// The value of each symbol, in ascending order. Empty if the values are stored themselves.
    pub palette: Vec<u32>,
    /// What stands for an unchanged pixel. With none, such pixels are stored again.
    pub key: Option<u32>,
}

/// Lists the packings that are worth trying. `last_palette` is the one that a player holds.
///
/// Both kinds are tried: a key is best where few pixels change, and without one the picture's own
/// shapes stay whole, which compresses better where many do.
pub(super) fn choices(
    change: &Change<'_>,
    symbols: &Symbols,
    last_palette: &[u32],
) -> Vec<Packing> {
    let has_unchanged = change.values(true).any(|value| value.is_none());
    let mut packings: Vec<Packing> = Vec::new();
    for is_keyed in [true, false].into_iter().filter(|&is_keyed| has_unchanged || !is_keyed) {
        let used = distinct(Vec::new(), change.values(is_keyed).flatten());
        let with_palette = |palette: &[u32], used: &[u32]| {
            let symbol =
                |value: &u32| palette.binary_search(value).ok().map(|symbol| symbol as u32);
            let taken: Vec<u32> = used.iter().map(symbol).collect::<Option<_>>()?;
            Packing::of_symbols(palette.to_vec(), palette.len(), &taken, is_keyed)
        };
        match (symbols, &used) {
            (Symbols::Values { highest }, Some(used)) => {
                let count = *highest as usize + 1;
                packings.extend(Packing::of_symbols(Vec::new(), count, used, is_keyed));
            }
            (Symbols::OnePalette(palette), Some(used)) => {
                packings.extend(with_palette(palette, used))
            }
            (_, used) => {
                let in_palette =
                    |it: &Vec<u32>| with_palette(last_palette, it).or(with_palette(it, it));
                packings.extend(used.as_ref().and_then(in_palette));
                packings.extend(Packing::of_whole_values(change, is_keyed));
            }
        }
    }
    packings
}

impl Packing {
    /// Stores `count` different symbols, of which the rectangle uses those in `taken`. Returns `None`
    /// if it needs a key and no symbol is free.
    fn of_symbols(palette: Vec<u32>, count: usize, taken: &[u32], is_keyed: bool) -> Option<Self> {
        let least = Depth::least_for(count)?;
        if !is_keyed {
            return Some(Self { depth: Some(least), palette, key: None });
        }
        // The highest free symbol is mostly the same from delta to delta, which the coder learns.
        let free = |depth: Depth| (0..depth.values() as u32).rfind(|it| !taken.contains(it));
        let mut depths = Depth::ALL.into_iter().filter(|&depth| depth >= least);
        let (depth, key) = depths.find_map(|depth| Some((depth, free(depth)?)))?;
        Some(Self { depth: Some(depth), palette, key: Some(key) })
    }

    /// Stores whole values. Returns `None` if that needs a key, and none is free.
    fn of_whole_values(change: &Change<'_>, is_keyed: bool) -> Option<Self> {
        let mut key: Option<u32> = None;
        if is_keyed {
            let mut is_taken: Vec<bool> = vec![false; 1 << 16];
            for value in change.values(true).flatten().filter(|&value| value < 1 << 16) {
                is_taken[value as usize] = true;
            }
            key = Some(is_taken.iter().position(|is_taken| !is_taken)? as u32);
        }
        Some(Self { depth: None, palette: Vec::new(), key })
    }

    /// Returns the bits in a stored pixel.
    pub fn bits(&self, format: ValueFormat) -> u8 {
        self.depth.map_or(8 * format.bytes() as u8, Depth::bits)
    }

    /// Packs the rectangle's rows, each padded to whole bytes.
    pub fn pack(&self, change: &Change<'_>, format: ValueFormat) -> Result<Vec<u8>, OutOfMemory> {
        let bits = self.bits(format);
        let stride = (change.columns.len() * usize::from(bits)).div_ceil(8);
        let stored = |value: Option<u32>| match value {
            Some(value) if self.palette.is_empty() => value,
            Some(value) => self.palette.partition_point(|&entry| entry < value) as u32,
            None => self.key.expect("only a packing with a key skips pixels"),
        };
        let mut bytes: Vec<u8> = try_with_capacity(stride * change.rows.len())?;
        for y in change.rows.clone() {
            let mut row = BitWriter::appending(bytes, BitOrder::Msb);
            change.row(y, self.key.is_some()).for_each(|value| row.put(stored(value), bits));
            bytes = row.finish();
        }
        Ok(bytes)
    }
}
