//! Holds a set of pixel values as 256 bits.

use std::iter;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::pixmap::Pixmap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColorSet([u64; 4]);

impl ColorSet {
    /// Gathers the values that a tile draws.
    pub fn of_tile(pixels: &Pixmap<Option<u8>>) -> Self {
        pixels.pixels().iter().flatten().copied().collect()
    }

    pub fn len(self) -> usize {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
    }

    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    pub fn contains(self, value: u8) -> bool {
        self.0[usize::from(value / 64)] >> (value % 64) & 1 == 1
    }

    pub fn insert(&mut self, value: u8) {
        self.0[usize::from(value / 64)] |= 1 << (value % 64);
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn is_within_any(self, others: &[Self]) -> bool {
        others.iter().any(|&other| self.is_within(other))
    }

    /// Lists the values in ascending order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        let mut words = self.0;
        iter::from_fn(move || {
            let index = words.iter().position(|&word| word != 0)?;
            let bit = words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            Some((64 * index + bit) as u8)
        })
    }
}

impl FromIterator<u8> for ColorSet {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        let mut set = Self::default();
        values.into_iter().for_each(|value| set.insert(value));
        set
    }
}

impl BitOr for ColorSet {
    type Output = Self;

    fn bitor(self, Self(other): Self) -> Self {
        let own = self.0;
        Self([own[0] | other[0], own[1] | other[1], own[2] | other[2], own[3] | other[3]])
    }
}

impl BitOrAssign for ColorSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for ColorSet {
    type Output = Self;

    fn bitand(self, Self(other): Self) -> Self {
        let own = self.0;
        Self([own[0] & other[0], own[1] & other[1], own[2] & other[2], own[3] & other[3]])
    }
}

/// Leaves out the values of another set.
impl Sub for ColorSet {
    type Output = Self;

    fn sub(self, Self(other): Self) -> Self {
        self & Self([!other[0], !other[1], !other[2], !other[3]])
    }
}
