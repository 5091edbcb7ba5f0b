//! Builds a sprite's arrays, and the engine's structs that point to them.

use gridsprite_model::encode::encoding::Scan;
use gridsprite_model::encode::group::EncodedSprite;
use gridsprite_model::pixmap::Size;

use super::skin::EngineSkin;
use crate::emit::listing::{Listing, inline};
use crate::emit::scope::{Scope, Stem};

/// A sprite at one scale.
pub(super) struct EngineSprite<'a> {
    pub struct_name: String,
    pub arrays: Vec<(String, Listing<'a>)>,
    /// For each skin, the name of a struct or an array of them, and the fields of each frame.
    pub structs: Vec<(String, Vec<String>)>,
    /// The name and the items of the array that says how long each frame shows, in an animation.
    pub lengths: Option<(String, String)>,
}

impl<'a> EngineSprite<'a> {
    /// Builds a sprite at each of its scales. Only the first has `lengths`, which serve them all.
    pub fn of_versions(
        stem: &Stem<'a>,
        versions: &'a [EncodedSprite<'a>],
        skins: &[EngineSkin<'a>],
        scope: &mut Scope<'a, '_>,
    ) -> Vec<Self> {
        let mut scales: Vec<Self> =
            versions.iter().map(|version| Self::new(stem, version, skins, scope)).collect();
        let sprite = versions[0].sprite;
        if sprite.frames.len() > 1 {
            scales[0].lengths = Some((scope.upper(stem, "ms"), inline(sprite.frame_ms())));
        }
        scales
    }

    fn new(
        stem: &Stem<'a>,
        version: &'a EncodedSprite<'a>,
        skins: &[EngineSkin<'a>],
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let encoding = version.recipe.encoding;
        let scaled = |stem: &Stem<'a>| match version.recipe.scale {
            1 => stem.clone(),
            scale => stem.word(&format!("x{scale}")),
        };

        let mut arrays: Vec<(String, Listing<'a>)> = Vec::new();
        for (index, frame) in version.frames.iter().enumerate() {
            let identifier = scope.upper(&scaled(stem).frame(index, version.frames.len()), "data");
            let stride = encoding.stride(frame.data.size.width);
            let listing = match encoding.scan {
                Scan::Words => Listing::words(frame.data.pixels(), stride),
                Scan::Rows(_) | Scan::Pages => Listing::bytes(frame.data.pixels(), stride),
            };
            arrays.push((identifier, listing));
        }

        let fields = |skin: Option<&EngineSkin<'_>>| -> Vec<String> {
            let each = arrays.iter().zip(&version.frames).map(|((data, _), frame)| {
                let Size { width, height } = frame.data.size;
                let Some(skin) = skin else { return format!("{data}, {width}, {height}") };
                format!("{data}, {}, {width}, {height}, {}", skin.identifier, skin.slots[0].len())
            });
            each.collect()
        };
        let mut structs: Vec<(String, Vec<String>)> = Vec::new();
        let struct_name = if encoding.bits() == 1 {
            structs.push((scope.upper(&scaled(stem), "sprite"), fields(None)));
            "Sprite".to_owned()
        } else {
            for skin in skins {
                let identifier = scope.upper(&scaled(&stem.skin(skin.name)), "sprite");
                structs.push((identifier, fields(Some(skin))));
            }
            format!("Sprite{}bpp", encoding.bits())
        };
        Self { struct_name, arrays, structs, lengths: None }
    }
}
