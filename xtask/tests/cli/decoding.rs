//! What each image format's features come to, judged by what `convert` makes of small files.

mod animations;
mod aseprite_color;
mod aseprite_layers;
mod aseprite_tags;
mod aseprite_tiles;
mod bitmaps;
mod gifs;
pub mod outcome;
mod profiles;
mod sizes;
