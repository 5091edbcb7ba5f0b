//! Collects the different values of some pixels, for as long as they fit in a palette.

use crate::depth::Depth;

/// Adds values to a sorted list of different ones. Returns `None` if they are too many for a palette.
pub(super) fn distinct(mut known: Vec<u32>, values: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
    let mut last: Option<u32> = None;
    for value in values {
        if last.replace(value) == Some(value) {
            continue;
        }
        if let Err(place) = known.binary_search(&value) {
            known.insert(place, value);
            Depth::least_for(known.len())?;
        }
    }
    Some(known)
}
