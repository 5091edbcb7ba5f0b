//! The game on a model of its panel, for the `sim` command and for tests.

mod panel;
mod simulation;

pub use panel::Panel;
pub use simulation::{Report, Simulation};
