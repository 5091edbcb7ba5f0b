//! Collects kerning pairs in whole pixels, within limits on their number and on the work.

use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::font::KerningPair;
use gridsprite_model::limits;
use gridsprite_model::source::Span;
use skrifa::raw::ReadError;

use crate::font::unreadable;

/// How often subtables may be asked, which bounds the time that a font can take.
const MOST_QUESTIONS: usize = 200_000_000;

pub(super) enum Fault {
    Damaged(ReadError),
    /// The kerning is of a kind that is not read, which this names.
    Unsupported(&'static str),
    TooMuch,
}

pub(super) struct Pairs {
    /// The pixels to one of the font's units.
    pub scale: f32,
    pub list: Vec<KerningPair>,
    questions: usize,
}

impl Pairs {
    pub fn new(scale: f32) -> Self {
        Self { scale, list: Vec::new(), questions: 0 }
    }

    pub fn add(&mut self, first: char, second: char, pixels: f32) -> Result<(), Fault> {
        let amount = (pixels.round() as i32).clamp(-limits::GLYPH_SIDE, limits::GLYPH_SIDE);
        if amount != 0 {
            self.list.push(KerningPair { first, second, amount });
        }
        // One script's pairs may repeat all those before them.
        if self.list.len() > 2 * limits::KERNING_PAIRS { Err(Fault::TooMuch) } else { Ok(()) }
    }

    pub fn keep_first_of_each(&mut self) {
        self.list.sort_by_key(|pair| (pair.first, pair.second));
        self.list.dedup_by_key(|pair| (pair.first, pair.second));
    }

    /// Counts questions that are about to be asked of subtables.
    pub fn spend(&mut self, questions: usize) -> Result<(), Fault> {
        self.questions += questions;
        if self.questions > MOST_QUESTIONS { Err(Fault::TooMuch) } else { Ok(()) }
    }
}

impl Fault {
    pub fn located(self, path: &Path) -> Diagnostic {
        let cause = match self {
            Self::Damaged(cause) => format!("its kerning is damaged ({cause})"),
            Self::Unsupported(kind) => format!("its kerning is in {kind}, which is not read"),
            Self::TooMuch => return limits::too_much_kerning(&Span::file(path)),
        };
        unreadable(path, cause).help("turn `kerning` off")
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self::Damaged(error)
    }
}
