//! Declares what a program can do with the `lvgl` format.

use crate::emit::features::Support::{Cannot, ThroughC, Yes};
use crate::emit::features::{Feature, Features, Support};

pub(super) const FEATURES: Features = Features { title: "LVGL", support };

fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation
        | Feature::Fades
        | Feature::Pivots
        | Feature::HitBoxes
        | Feature::Overlap
        | Feature::SpriteTable => Yes("lvgl.md#sprites-in-a-game"),
        Feature::Flips => Cannot("LVGL cannot mirror an image"),
        Feature::Themes => Yes("lvgl.md#themes"),
        Feature::SoftAlpha => Yes("lvgl.md#formats"),
        Feature::Compression => Yes("lvgl.md#compression"),
        Feature::Deltas => ThroughC("movies.md#in-lvgl"),
        Feature::Jpeg => Yes("jpeg.md#in-lvgl"),
        Feature::NineSlices => Yes("lvgl.md#nine-slices"),
        Feature::Maps | Feature::CellChanges => Yes("lvgl-maps.md#functions"),
        Feature::TileLookup | Feature::Objects => Yes("lvgl-maps.md#looking-things-up"),
        Feature::CellCompression => Yes("maps.md#how-cells-are-stored"),
        Feature::Subpalettes => Cannot("an indexed image holds its own palette"),
        Feature::Text => Yes("lvgl.md#fonts"),
        Feature::Strings => Yes("strings.md#in-c-and-lvgl"),
    }
}
