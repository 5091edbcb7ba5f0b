//! Defines the cost of a placing.

use std::ops::{AddAssign, SubAssign};

/// How bad a placing is. Each part is in whole millionths, so subtracting a term undoes adding it
/// exactly, which floats would not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cost {
    /// How far the theme's look has moved, in the units of [`super::color::OklabColor::loss`]. A
    /// change from black to middle grey is about 0.3.
    pub look: i64,
    /// How far the rules are from passing, in the units of a rule's margin. It is 0 if all pass.
    pub shortfall: i64,
    /// How much the placing resembles earlier choices. It is 0 if it clearly differs from them all.
    pub resemblance: i64,
}

/// The shortfall of a failure that no small change of colour could fix.
pub(super) const HOPELESS: i64 = millionths(5.0);

pub(super) const fn millionths(cost: f32) -> i64 {
    (cost * 1e6) as i64
}

impl Cost {
    /// Combines the parts into one number. `price` is the worth of one unit of shortfall.
    pub fn energy(self, price: f32) -> i64 {
        self.look + ((self.shortfall + self.resemblance) as f64 * f64::from(price)) as i64
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.look += other.look;
        self.shortfall += other.shortfall;
        self.resemblance += other.resemblance;
    }
}

impl SubAssign for Cost {
    fn sub_assign(&mut self, other: Self) {
        self.look -= other.look;
        self.shortfall -= other.shortfall;
        self.resemblance -= other.resemblance;
    }
}
