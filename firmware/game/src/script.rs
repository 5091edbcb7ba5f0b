//! Plays scripts of touches on a simulated clock, so that a run always gives the same result.
//!
//! The simulator and the emulator both play them through this module, frame for frame.

mod command;

use chess::Move;
pub use command::{Command, ScriptError, parse};
use embedded_graphics::prelude::*;

use crate::app::App;
use crate::layout;
use crate::settings::Input;

/// How long a frame of the simulated clock lasts.
pub const FRAME_MS: u32 = 20;
/// How many nodes the computer searches in one simulated frame.
pub const SLICE: u32 = 512;
/// How far the finger goes in one frame of a `move`, along each axis.
const DRAG_STEP: u32 = 8;

/// The front end that a script drives: the simulator or the emulator.
pub trait ScriptHost {
    /// Why a frame or a screenshot can fail.
    type Error;

    /// The game being played.
    fn app(&mut self) -> &mut App;

    /// Lets `ms` pass, then updates and draws with the finger here.
    fn frame(&mut self, ms: u32, finger: Option<Point>) -> Result<(), Self::Error>;

    /// Saves what the panel shows.
    fn shot(&mut self, path: &str) -> Result<(), Self::Error>;
}

/// Runs a script's commands, and remembers where its finger is.
#[derive(Default)]
pub struct ScriptRunner {
    finger: Option<Point>,
}

impl ScriptRunner {
    /// Carries out one command.
    pub fn run<S: ScriptHost>(
        &mut self,
        command: Command<'_>,
        host: &mut S,
    ) -> Result<(), S::Error> {
        match command {
            Command::Down(point) => {
                if self.finger.is_some() {
                    self.touch(None, host)?;
                }
                self.touch(Some(point), host)
            }
            Command::Drag(point) if self.finger.is_some() => self.touch(Some(point), host),
            Command::Drag(_) | Command::Up => self.touch(None, host),
            Command::Tap(point) => {
                if self.finger.is_some() {
                    self.touch(None, host)?;
                }
                // The wait for a new screen takes no game time, so it changes no script's result.
                host.app().scene.end_guard();
                self.touch(Some(point), host)?;
                self.touch(None, host)
            }
            Command::Move(mv) => self.make(mv, host),
            Command::Wait(ms) => (0..ms)
                .step_by(FRAME_MS as usize)
                .try_for_each(|past| host.frame(FRAME_MS.min(ms - past), self.finger)),
            Command::Shot(path) => host.shot(path),
        }
    }

    fn make<S: ScriptHost>(&mut self, mv: Move, host: &mut S) -> Result<(), S::Error> {
        let [from, to] =
            [mv.from, mv.to].map(|square| host.app().scene.orientation().center(square));
        host.app().scene.uncover_board();
        self.run(Command::Down(from), host)?;
        if host.app().settings().input == Input::Tap {
            self.run(Command::Down(to), host)?;
        } else {
            let Point { x, y } = to - from;
            let steps = x.unsigned_abs().max(y.unsigned_abs()).div_ceil(DRAG_STEP) as i32;
            for step in 1..=steps {
                self.touch(Some(from + (to - from) * step / steps), host)?;
            }
        }
        self.touch(None, host)?;
        let choice = layout::PICKER_KINDS.iter().position(|kind| Some(*kind) == mv.promotion);
        match choice.filter(|_| host.app().scene.is_promoting()) {
            Some(index) => self.run(Command::Tap(layout::picker_choice(index).center()), host),
            None => Ok(()),
        }
    }

    fn touch<S: ScriptHost>(
        &mut self,
        finger: Option<Point>,
        host: &mut S,
    ) -> Result<(), S::Error> {
        self.finger = finger;
        host.frame(FRAME_MS, finger)
    }
}
