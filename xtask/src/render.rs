//! A project and a theme in, and pictures of what the panel will show out. Sprites are encoded,
//! and then drawn by the runtime that generated code carries.

pub(crate) mod board;
pub(crate) mod canvas;
pub(crate) mod fen;
pub(crate) mod figure;
pub(crate) mod font;
pub(crate) mod map;
mod object;
pub(crate) mod page;
pub(crate) mod screen;
pub(crate) mod sheet;
pub(crate) mod specimen;
pub(crate) mod sprite;
pub(crate) mod stencil;
pub(crate) mod terminal;
