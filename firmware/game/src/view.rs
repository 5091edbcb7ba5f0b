//! Describes the screen as plain data, and draws what has changed.
//!
//! Painting reads nothing but a [`View`], and two views say exactly where they differ, so the
//! rest of the game never has to mark anything as changed.

mod appearance;
mod board;
mod button;
mod cell;
mod damage;
mod menu;
mod move_list;
mod panel;
mod picker;
mod piece;
mod result;
mod screen;
mod strip;
mod tray;
mod whole;

pub use self::piece::PieceFit;
pub(crate) use self::screen::Screen;
pub(crate) use self::whole::View;
