//! Declares what a program can do with the `arduboy` layout.

use crate::emit::features::Support::{Cannot, Yes};
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "Arduboy", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation
        | Feature::Flips
        | Feature::Themes
        | Feature::Fades
        | Feature::Pivots
        | Feature::HitBoxes
        | Feature::Overlap
        | Feature::NineSlices
        | Feature::SpriteTable => Yes("arduboy.md#sprites"),
        Feature::SoftAlpha => Cannot("the screen has only black and white"),
        Feature::Compression => Yes("arduboy.md#compression"),
        Feature::Deltas | Feature::Jpeg => Cannot("Arduboy2 draws only its own sprites"),
        Feature::Maps | Feature::TileLookup => Yes("arduboy.md#maps"),
        Feature::Objects => Yes("arduboy.md#objects-and-properties"),
        Feature::CellChanges => Yes("arduboy.md#changing-cells"),
        Feature::CellCompression => Yes("arduboy.md#flash-and-time"),
        Feature::Subpalettes => Cannot("the screen has only black and white"),
        Feature::Text | Feature::Strings => Yes("arduboy.md#text"),
    }
}
