//! A sprite's arrays, and the engine's structs that point to them.

use gridsprite_model::encode::encoding::Scan;
use gridsprite_model::encode::group::EncodedSprite;
use gridsprite_model::pixmap::Size;

use super::skin::SkinItem;
use crate::emit::listing::{Listing, inline};
use crate::emit::scope::{Scope, Stem};

/// A sprite at one scale.
pub(super) struct SpriteItem<'a> {
    pub struct_name: String,
    pub arrays: Vec<(String, Listing<'a>)>,
    /// For each skin, the fields of each frame.
    pub structs: Vec<(String, Vec<String>)>,
    /// How long each frame shows, if there are several.
    pub lengths: Option<(String, String)>,
}

impl<'a> SpriteItem<'a> {
    /// One for each scale. They share the first one's lengths.
    pub fn of_versions(
        stem: &Stem<'a>,
        versions: &'a [EncodedSprite<'a>],
        skins: &[SkinItem<'a>],
        scope: &mut Scope<'a, '_>,
    ) -> Vec<Self> {
        let mut items: Vec<Self> =
            versions.iter().map(|version| Self::new(stem, version, skins, scope)).collect();
        let sprite = versions[0].sprite;
        if sprite.frames.len() > 1 {
            items[0].lengths = Some((scope.upper(stem, "ms"), inline(sprite.frame_ms())));
        }
        items
    }

    fn new(
        stem: &Stem<'a>,
        version: &'a EncodedSprite<'a>,
        skins: &[SkinItem<'a>],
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

        let fields = |skin: Option<&SkinItem<'_>>| -> Vec<String> {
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
