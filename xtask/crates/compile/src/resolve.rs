//! Configuration and imported files in, and a [`project::Project`] out: every name is looked up,
//! and every colour is found for every theme. It knows nothing of what outputs write.

mod alpha;
pub mod baking;
pub mod board;
pub mod color;
pub mod comparison;
mod ground;
mod group;
mod image;
mod map;
mod matching;
mod outline;
pub mod output;
mod own_colors;
mod painter;
pub mod pair;
pub mod palette;
pub mod project;
mod rule;
pub mod screen;
pub mod sprite;
pub mod theme;
pub mod theme_palettes;
mod values;
