//! Records which decoders some compressed data needs, and so what code and RAM a program must have.

use std::iter::Sum;

use gridsprite_runtime::context::Header;
use gridsprite_runtime::layout::Compression;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DecoderNeeds {
    pub rle: bool,
    /// Whether RLE has units of more than two bytes.
    pub wide_runs: bool,
    pub lz: bool,
    /// The bytes in which the context decoder keeps its longest row, or 0 if it is not needed.
    pub context_row: usize,
    /// Whether a context-coded pixel has several bytes.
    pub context_colors: bool,
    /// Whether a mask or an alpha plane is context-coded, which takes a second decoder.
    pub context_masks: bool,
}

impl DecoderNeeds {
    /// Works out what one stream needs, which decodes to rows of `stride` bytes.
    pub(super) fn of_stream(
        method: Compression,
        stream: &[u8],
        stride: usize,
        unit: usize,
    ) -> Self {
        let none = Self::default();
        match method {
            Compression::Rle => Self { rle: true, wide_runs: unit > 2, ..none },
            Compression::Lz => Self { lz: true, ..none },
            Compression::Context => {
                let header = Header(stream[0]);
                let context_colors = header.channels().is_some() || header.entry_bytes().is_some();
                Self { context_row: header.row_bytes(stride), context_colors, ..none }
            }
            _ => none,
        }
    }

    pub fn has_context(self) -> bool {
        self.context_row > 0
    }

    /// Returns true if any decoder is needed.
    pub fn is_any(self) -> bool {
        self != Self::default()
    }

    /// Names the methods, as [`Compression::name`] does.
    pub fn method_names(self) -> impl Iterator<Item = &'static str> {
        let methods = [
            (Compression::Rle, self.rle),
            (Compression::Lz, self.lz),
            (Compression::Context, self.has_context()),
        ];
        methods.into_iter().filter(|(_, is_needed)| *is_needed).map(|(method, _)| method.name())
    }

    /// Returns what a program needs to decode both.
    pub fn and(self, other: Self) -> Self {
        Self {
            rle: self.rle || other.rle,
            wide_runs: self.wide_runs || other.wide_runs,
            lz: self.lz || other.lz,
            context_row: self.context_row.max(other.context_row),
            context_colors: self.context_colors || other.context_colors,
            context_masks: self.context_masks || other.context_masks,
        }
    }
}

impl Sum for DecoderNeeds {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::and)
    }
}
