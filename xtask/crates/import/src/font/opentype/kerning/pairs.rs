//! Collects kerning pairs in whole pixels, within limits on their number and on the work.

use std::path::Path;

use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::font::KerningPair;
use gridsprite_model::limits;
use gridsprite_model::source::Span;
use skrifa::raw::ReadError;

use crate::font::unreadable;

/// The most subtable queries allowed, which bounds the time that a font can take.
const MAX_QUERIES: usize = 200_000_000;

pub(super) enum KerningError {
    Damaged(ReadError),
    /// The kerning is in a form that is not read. The text names that form.
    Unsupported(&'static str),
    TooMuch,
}

pub(super) struct PairCollector {
    /// The number of pixels per font unit.
    pub scale: f32,
    pub list: Vec<KerningPair>,
    queries: usize,
}

impl PairCollector {
    pub fn new(scale: f32) -> Self {
        Self { scale, list: Vec::new(), queries: 0 }
    }

    pub fn add(&mut self, first: char, second: char, pixels: f32) -> Result<(), KerningError> {
        let amount = (pixels.round() as i32).clamp(-limits::GLYPH_SIDE, limits::GLYPH_SIDE);
        if amount != 0 {
            self.list.push(KerningPair { first, second, amount });
        }
        // Allow twice the limit: until duplicates are removed, one script may repeat all earlier
        // pairs.
        if self.list.len() > 2 * limits::KERNING_PAIRS {
            Err(KerningError::TooMuch)
        } else {
            Ok(())
        }
    }

    pub fn remove_duplicates(&mut self) {
        self.list.sort_by_key(|pair| (pair.first, pair.second));
        self.list.dedup_by_key(|pair| (pair.first, pair.second));
    }

    /// Counts subtable queries that are about to be made, and fails if there are too many.
    pub fn count_queries(&mut self, queries: usize) -> Result<(), KerningError> {
        self.queries += queries;
        if self.queries > MAX_QUERIES { Err(KerningError::TooMuch) } else { Ok(()) }
    }
}

impl KerningError {
    pub fn into_diagnostic(self, path: &Path) -> Diagnostic {
        let cause = match self {
            Self::Damaged(cause) => format!("its kerning is damaged ({cause})"),
            Self::Unsupported(kind) => format!("its kerning is in {kind}, which is not read"),
            Self::TooMuch => return limits::too_much_kerning(&Span::file(path)),
        };
        unreadable(path, cause).help("turn `kerning` off")
    }
}

impl From<ReadError> for KerningError {
    fn from(error: ReadError) -> Self {
        Self::Damaged(error)
    }
}
