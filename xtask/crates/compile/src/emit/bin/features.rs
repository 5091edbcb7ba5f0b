//! Declares what a program can do with the `bin` format.

use crate::emit::features::Support::Data;
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "Raw", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation
        | Feature::Flips
        | Feature::SoftAlpha
        | Feature::Compression
        | Feature::Jpeg
        | Feature::Pivots
        | Feature::HitBoxes
        | Feature::Overlap
        | Feature::NineSlices => Data("bin.md#frames"),
        Feature::Themes | Feature::Fades | Feature::SpriteTable => Data("bin.md#groups"),
        Feature::Maps
        | Feature::TileLookup
        | Feature::Objects
        | Feature::CellChanges
        | Feature::CellCompression => Data("bin.md#maps"),
        Feature::Subpalettes => Data("subpalettes.md#in-rust-c-and-bin"),
        Feature::Deltas => Data("bin.md#movies"),
        Feature::Text => Data("bin.md#fonts"),
        Feature::Strings => Data("bin.md#strings"),
    }
}
