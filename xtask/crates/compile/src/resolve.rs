//! Resolves the manifest and the prepared art into a [`project::Project`]: looks up every name, and
//! works out every colour under every theme.
//!
//! It knows what each output selects and how it stores pixels, but nothing of the files that it
//! writes. Start with [`project`], which runs the other modules in order.

mod alpha;
mod approximate;
mod background;
pub mod board;
mod board_rules;
pub mod color;
mod color_resolver;
pub mod comparison;
pub mod fen;
mod group;
mod image;
mod jpeg;
mod map;
mod matching;
mod outline;
pub mod output;
mod own_colors;
pub mod pair;
pub mod palette;
pub mod project;
mod rule;
pub mod screen;
mod screen_board;
mod screen_resolver;
mod screen_text;
pub mod sprite;
pub mod theme;
pub mod theme_palettes;
mod values;

#[cfg(test)]
pub(crate) mod tests;
