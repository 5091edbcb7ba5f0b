//! Touch chess for a 240 x 320 panel, with no heap and no frame buffer.
//!
//! A front end supplies a clock, a finger and a display, once a frame:
//!
//! ```
//! # use embedded_graphics::prelude::*;
//! # fn frame<D: DrawTarget<Color = assets::Color>>(display: &mut D) -> Result<(), D::Error> {
//! # let (now_ms, finger) = (0, None);
//! let mut app = game::App::new(game::Setup::default());
//! let mut synth = game::Synth::new();
//!
//! if let Some(event) = app.update(now_ms, finger) {
//!     synth.react(&event);
//! }
//! app.draw(display)?;
//! # Ok(())
//! # }
//! ```

#![no_std]

mod app;
mod effects;
mod layout;
mod scene;
pub mod script;
mod sound;
mod view;

pub use app::{App, Setup};
pub use layout::SCREEN;
pub use scene::Event;
pub use sound::{SAMPLE_RATE, Synth};
