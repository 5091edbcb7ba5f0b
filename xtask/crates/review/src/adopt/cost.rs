//! What is held against a placing.

use std::ops::{AddAssign, SubAssign};

/// Its parts are whole millionths, so that taking one back leaves exactly what there was.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// In the units of `Look::loss`, where a step from black to a middle grey is 0.36.
    pub look: i64,
    /// In the units of a rule's margin. It is 0 if every rule passes.
    pub shortfall: i64,
}

/// The shortfall of a failure that no small change of colour would mend.
pub(super) const HOPELESS: i64 = millionths(5.0);

pub(super) const fn millionths(cost: f32) -> i64 {
    (cost * 1e6) as i64
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.look += other.look;
        self.shortfall += other.shortfall;
    }
}

impl SubAssign for Cost {
    fn sub_assign(&mut self, other: Self) {
        self.look -= other.look;
        self.shortfall -= other.shortfall;
    }
}
