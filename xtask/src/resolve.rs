//! Configuration and imported files in, and a [`project::Project`] out: every name is looked up,
//! and every colour is found for every theme. It knows nothing of what outputs write.

mod alpha;
pub(crate) mod baking;
pub(crate) mod board;
pub(crate) mod comparison;
mod ground;
mod group;
mod image;
mod map;
mod matching;
mod outline;
pub(crate) mod output;
mod own_colors;
pub(crate) mod paint;
mod painter;
pub(crate) mod pair;
pub(crate) mod palette;
pub(crate) mod project;
mod rule;
pub(crate) mod screen;
pub(crate) mod sprite;
pub(crate) mod theme;
pub(crate) mod theme_palettes;
mod values;
