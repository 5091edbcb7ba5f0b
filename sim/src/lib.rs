//! Runs the game on a model of its panel, for the `sim` command and for tests.

mod atomic_file;
mod output;
mod panel;
mod simulation;

pub use atomic_file::AtomicFile;
pub use output::{Format, Overwrite};
pub use panel::Panel;
pub use simulation::{Report, Simulation};
