//! Declares what a program can do with the `pixelroot32` format.

use crate::emit::features::Support::{Cannot, ThroughC, Yes};
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "PixelRoot32", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation
        | Feature::Flips
        | Feature::Pivots
        | Feature::HitBoxes
        | Feature::Overlap
        | Feature::NineSlices
        | Feature::SpriteTable => Yes("pixelroot32.md#animation-flips-and-hit-boxes"),
        Feature::Themes => Yes("pixelroot32.md#names"),
        Feature::Fades => Yes("pixelroot32.md#fades"),
        Feature::SoftAlpha => Cannot("the engine cannot blend"),
        Feature::Compression | Feature::Deltas | Feature::Jpeg => {
            Cannot("the engine draws only plain pixels")
        }
        Feature::Maps | Feature::TileLookup => Yes("pixelroot32.md#maps"),
        Feature::Objects | Feature::Strings => {
            ThroughC("pixelroot32.md#objects-properties-and-strings")
        }
        Feature::CellChanges => Yes("pixelroot32.md#changing-cells"),
        Feature::CellCompression => Cannot("the engine's tile maps have a byte for each cell"),
        Feature::Subpalettes => Cannot("its maps are drawn with the one background palette"),
        Feature::Text => Yes("pixelroot32.md#fonts"),
    }
}
