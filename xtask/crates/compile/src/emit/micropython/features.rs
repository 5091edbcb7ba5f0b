//! Declares what a program can do with the `micropython` format.

use crate::emit::features::Support::{Cannot, Yes};
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "MicroPython", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation
        | Feature::Flips
        | Feature::NineSlices
        | Feature::SpriteTable
        | Feature::Text => Yes("micropython.md#sprites-and-text"),
        Feature::Themes => Yes("micropython.md#names"),
        Feature::Fades => Yes("micropython.md#fades"),
        Feature::SoftAlpha => Cannot("`framebuf` cannot blend"),
        Feature::Compression | Feature::Deltas | Feature::Jpeg => {
            Cannot("`framebuf` draws only plain pixels")
        }
        Feature::Pivots | Feature::HitBoxes | Feature::Overlap => Yes("micropython.md#collisions"),
        Feature::Maps => Yes("micropython.md#maps"),
        Feature::TileLookup => Yes("python-maps.md#looking-things-up"),
        Feature::Objects => Yes("python-maps.md#objects"),
        Feature::CellChanges => Yes("python-maps.md#changing-cells"),
        Feature::CellCompression => Yes("maps.md#how-cells-are-stored"),
        Feature::Subpalettes => Cannot("it blits all of a group's tiles with one palette"),
        Feature::Strings => Yes("strings.md#in-micropython"),
    }
}
