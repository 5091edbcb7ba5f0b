//! Declares what a program can do with the `rust` format.

use crate::emit::features::Support::{Cannot, Yes};
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "Rust", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation => Yes("drawing.md#animation"),
        Feature::Flips => Yes("drawing.md#flips-and-turns"),
        Feature::Themes => Yes("drawing.md#a-whole-screen"),
        Feature::Fades => Yes("drawing.md#fading"),
        Feature::SoftAlpha => Yes("drawing.md#soft-edges"),
        Feature::Compression => Yes("compression.md#in-rust"),
        Feature::Deltas => Yes("movies.md#in-rust"),
        Feature::Jpeg => Cannot("embedded-graphics has no decoder for it"),
        Feature::Pivots => Yes("drawing.md#pivots"),
        Feature::HitBoxes => Yes("drawing.md#hit-boxes"),
        Feature::Overlap => Yes("drawing.md#collisions"),
        Feature::NineSlices => Yes("drawing.md#nine-slices"),
        Feature::SpriteTable => Yes("drawing.md#sprites-by-name"),
        Feature::Maps | Feature::TileLookup | Feature::Objects => Yes("maps.md#rust"),
        Feature::CellChanges => Yes("maps.md#changing-cells"),
        Feature::CellCompression => Yes("maps.md#how-cells-are-stored"),
        Feature::Subpalettes => Yes("subpalettes.md#in-rust-c-and-bin"),
        Feature::Text => Yes("fonts.md#in-rust"),
        Feature::Strings => Yes("strings.md#in-rust"),
    }
}
