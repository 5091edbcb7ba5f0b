//! Declares what a program can do with the `circuitpython` format.

use crate::emit::features::Support::{Cannot, Yes};
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "CircuitPython", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation
        | Feature::Flips
        | Feature::Pivots
        | Feature::HitBoxes
        | Feature::Overlap
        | Feature::NineSlices
        | Feature::SpriteTable => Yes("circuitpython.md#sprites"),
        Feature::Themes | Feature::Fades => Yes("circuitpython.md#themes-and-fades"),
        Feature::SoftAlpha => Cannot("`displayio` cannot blend"),
        Feature::Compression | Feature::Deltas | Feature::Jpeg => {
            Cannot("`displayio` shows only plain bitmaps")
        }
        Feature::Maps => Yes("circuitpython.md#maps"),
        Feature::TileLookup => Yes("python-maps.md#looking-things-up"),
        Feature::Objects => Yes("python-maps.md#objects"),
        Feature::CellChanges => Yes("python-maps.md#changing-cells"),
        Feature::CellCompression => Yes("maps.md#how-cells-are-stored"),
        Feature::Subpalettes => Cannot("a `TileGrid` has one palette"),
        Feature::Text | Feature::Strings => Yes("circuitpython.md#text"),
    }
}
