//! Lists what a program can do with its assets, so that each output can say which of it it has.
//!
//! The manual's table of outputs is made from these declarations, and a test holds them to what
//! each output accepts and writes.

/// What an output declares about itself.
#[derive(Clone, Copy)]
pub struct Features {
    /// The heading of the output's column.
    pub title: &'static str,
    pub support: fn(Feature) -> Support,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Animation,
    Flips,
    Themes,
    Fades,
    SoftAlpha,
    Compression,
    Deltas,
    Jpeg,
    Pivots,
    HitBoxes,
    Overlap,
    NineSlices,
    SpriteTable,
    Maps,
    TileLookup,
    Objects,
    CellChanges,
    CellCompression,
    Subpalettes,
    Text,
    Strings,
}

/// Whether an output has a feature. A link is to a section of a page in `docs/reference/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// The output has the code for it, or has data that its library takes for it.
    Yes(&'static str),
    /// The output has no code, but holds the data that a program's own code needs.
    Data(&'static str),
    /// A `c` output beside this one has it.
    ThroughC(&'static str),
    /// The output cannot do it. This says why, as a clause with no full stop.
    Cannot(&'static str),
}

impl Features {
    /// Returns true if the output has a feature with no other output beside it.
    pub fn has(self, feature: Feature) -> bool {
        matches!((self.support)(feature), Support::Yes(_) | Support::Data(_))
    }
}

impl Feature {
    /// Every feature, with what the manual calls it.
    pub const ALL: [(Self, &'static str); 21] = [
        (Self::Animation, "The frame at a time"),
        (Self::Flips, "Flips at run time"),
        (Self::Themes, "Themes and skins"),
        (Self::Fades, "Fades"),
        (Self::SoftAlpha, "Soft alpha"),
        (Self::Compression, "Compressed pixels"),
        (Self::Deltas, "Frames as deltas"),
        (Self::Jpeg, "JPEG"),
        (Self::Pivots, "Pivots"),
        (Self::HitBoxes, "Hit boxes"),
        (Self::Overlap, "Overlap of pixels"),
        (Self::NineSlices, "Nine-slices"),
        (Self::SpriteTable, "Sprites by name"),
        (Self::Maps, "Maps, with a camera"),
        (Self::TileLookup, "The tile at a point"),
        (Self::Objects, "Objects and properties"),
        (Self::CellChanges, "Changing cells"),
        (Self::CellCompression, "Packed cells"),
        (Self::Subpalettes, "Sub-palettes"),
        (Self::Text, "Text"),
        (Self::Strings, "Translated strings"),
    ];
}
