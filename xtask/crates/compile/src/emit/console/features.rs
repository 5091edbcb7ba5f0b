//! Declares what a program can do with the formats for consoles.

use crate::emit::features::Support::{Cannot, Data, ThroughC};
use crate::emit::features::{Feature, Support};

pub(super) fn support(feature: Feature) -> Support {
    match feature {
        Feature::Animation | Feature::Flips | Feature::Pivots | Feature::HitBoxes => {
            Data("consoles.md#sprites")
        }
        Feature::Themes | Feature::Fades | Feature::Subpalettes => Data("consoles.md#palettes"),
        Feature::Maps => Data("consoles.md#backgrounds"),
        Feature::TileLookup | Feature::Objects => Data("consoles.md#what-is-where"),
        Feature::CellChanges => Data("consoles.md#placing-tiles"),
        Feature::Text => Data("consoles.md#fonts"),
        Feature::Strings | Feature::SpriteTable => ThroughC("consoles.md#beside-a-c-output"),
        Feature::SoftAlpha => Cannot("a console's pixel is drawn or it is not"),
        Feature::Compression | Feature::Deltas | Feature::Jpeg | Feature::CellCompression => {
            Cannot("a console's hardware reads plain tiles and cells")
        }
        Feature::Overlap | Feature::NineSlices => {
            Cannot("a console's hardware draws only whole tiles")
        }
    }
}
