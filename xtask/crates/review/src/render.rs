//! A project and a theme in, and pictures of what the panel will show out. Sprites are encoded,
//! and then drawn by the runtime that generated code carries.

pub mod board;
pub mod canvas;
pub mod fen;
pub mod figure;
pub mod font;
pub mod map;
mod object;
pub mod page;
pub mod screen;
pub mod sheet;
pub mod specimen;
pub mod sprite;
pub mod stencil;
pub mod terminal;
