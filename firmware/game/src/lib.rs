//! Touch chess for a 240 x 320 panel, with no heap and no frame buffer.
//!
//! A front end supplies a clock, a finger and a display, once a frame:
//!
//! ```
//! # use embedded_graphics::prelude::*;
//! # fn frame<D: DrawTarget<Color = assets::Color>>(display: &mut D) -> Result<(), D::Error> {
//! # let (now_ms, finger) = (0, None);
//! let mut app = game::App::new(game::Setup::default());
//! let mut opponent = game::Opponent::new(game::Opponent::DEVICE_SLICE);
//! let mut synth = game::Synth::new();
//!
//! if let Some(event) = app.update(now_ms, finger, &mut opponent)
//!     && app.settings().has_sound
//! {
//!     synth.react(&event);
//! }
//! app.draw(display)?;
//! # Ok(())
//! # }
//! ```

#![no_std]

mod app;
mod contest;
mod effects;
mod event;
mod layout;
mod scene;
pub mod script;
mod settings;
mod sound;
mod time_limit;
mod view;

pub use app::App;
pub use chess::Side;
pub use contest::{
    ClockReading, Contest, Opponent, Phase, Proposal, Request, RoomStatus, SavedGame, Seat,
    ServerState,
};
pub use event::Event;
pub use layout::{Layout, SCREEN};
pub use opponent::Level;
pub use settings::{Input, Settings, Setup, step};
pub use sound::{SAMPLE_RATE, Synth};
pub use time_limit::{ParseTimeLimitError, TimeLimit};
pub use view::PieceFit;
