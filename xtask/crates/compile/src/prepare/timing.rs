//! Works out how long each of a sprite's frames shows.

use gridsprite_model::diagnostic::{Code, Diagnostic, count};
use gridsprite_model::name::Name;
use gridsprite_model::source::Spanned;

use crate::config::art::FrameLengths;

const DEFAULT_FRAME_MS: u16 = 100;

/// The durations of one sprite's frames.
#[derive(Clone, Copy)]
pub(super) struct Timing<'a> {
    /// The manifest's `frame_ms`: one duration for all frames, or one for each. It overrides the
    /// file.
    given: Option<&'a FrameLengths>,
    /// The duration of each sheet, if the file stores any.
    of_sheets: &'a [u16],
}

impl<'a> Timing<'a> {
    pub fn new(
        given: Option<&'a Spanned<FrameLengths>>,
        of_sheets: &'a [u16],
        sprite: &Name,
        frames: usize,
    ) -> Result<Self, Diagnostic> {
        let is_mismatched = |given: &&Spanned<FrameLengths>| {
            given.len() != frames && given.len() != 1 && frames != 1
        };
        let Some(given) = given.filter(is_mismatched) else {
            return Ok(Self { given: given.map(|given| &given.value), of_sheets });
        };
        let listed = count(given.len(), "length");
        let drawn = count(frames, "frame");
        let message = format!(
            "{} lists {listed}, but sprite `{sprite}` has {drawn}",
            given.span.key("frame_ms")
        );
        Err(Diagnostic::error(Code::Value, &given.span, message)
            .help("give one length for each frame, or a single number for all of them"))
    }

    /// Returns the duration of the sprite's frame number `frame`, which is cut from `sheet`.
    pub fn ms(self, frame: usize, sheet: usize) -> u16 {
        match self.given {
            Some(given) => given.get(frame).unwrap_or(&given[0]).0,
            None => self.of_sheets.get(sheet).copied().unwrap_or(DEFAULT_FRAME_MS),
        }
    }
}
