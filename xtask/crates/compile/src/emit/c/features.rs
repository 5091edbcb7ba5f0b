//! Declares what a program can do with the `c` format.

use crate::emit::features::Support::{Data, Yes};
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "C", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation => Yes("c-drawing.md#animation"),
        Feature::Flips | Feature::Themes | Feature::SoftAlpha => Yes("c.md#drawing-into-a-buffer"),
        Feature::Fades => Yes("c-drawing.md#colours"),
        Feature::Compression => Yes("compression.md#in-c"),
        Feature::Deltas => Yes("movies.md#in-c"),
        Feature::Jpeg => Data("jpeg.md#in-c"),
        Feature::Pivots | Feature::HitBoxes => Yes("c-drawing.md#pivots-and-hit-boxes"),
        Feature::Overlap => Yes("c-drawing.md#collisions"),
        Feature::NineSlices => Yes("c-drawing.md#nine-slices"),
        Feature::SpriteTable => Yes("c-drawing.md#sprites-by-id-and-by-name"),
        Feature::Maps => Yes("c-maps.md#drawing"),
        Feature::TileLookup | Feature::Objects => Yes("c-maps.md#asking-what-is-where"),
        Feature::CellChanges => Yes("c-maps.md#changing-cells"),
        Feature::CellCompression => Yes("maps.md#how-cells-are-stored"),
        Feature::Subpalettes => Yes("subpalettes.md#in-rust-c-and-bin"),
        Feature::Text => Yes("c-drawing.md#text"),
        Feature::Strings => Yes("strings.md#in-c-and-lvgl"),
    }
}
