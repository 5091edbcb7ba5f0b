//! Runs the game on a model of its panel, for the `sim` command and for tests.

mod draft;
mod output;
mod panel;
mod simulation;

pub use draft::Draft;
pub use output::{Format, Overwrite};
pub use panel::Panel;
pub use simulation::{Report, Simulation};
