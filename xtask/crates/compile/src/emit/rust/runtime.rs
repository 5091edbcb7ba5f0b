//! An output's groups and fonts in, and the modules of the runtime that they need out.

use std::collections::BTreeSet;

use gridsprite_model::asset::SpriteGroup;
use gridsprite_model::depth::Depth;
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::font::Font;
use gridsprite_runtime::layout::Compression;

/// A module's name and its source.
type Module = (&'static str, &'static str);

macro_rules! module {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../../runtime/src/", $name, ".rs")))
    };
}

const ALWAYS: &[Module] = &[
    module!("blend"),
    module!("block"),
    module!("buffer"),
    module!("cursor"),
    module!("decoder"),
    module!("fill"),
    module!("image"),
    module!("inks"),
    module!("layout"),
    module!("name"),
    module!("over"),
    module!("overlap"),
    module!("paint"),
    module!("panel"),
    module!("pixel_format"),
    module!("reader"),
    module!("runs"),
    module!("soft"),
    module!("spans"),
    module!("sprite"),
    module!("stream"),
    module!("table"),
    module!("tile"),
    module!("view"),
    module!("walk"),
];

const FOR_MAPS: &[Module] = &[
    module!("cell"),
    module!("map"),
    module!("map_view"),
    module!("object"),
    module!("pass"),
    module!("plane"),
    module!("stamp"),
    module!("tileset"),
];

const FOR_FONTS: &[Module] = &[
    module!("bit_reader"),
    module!("blended_style"),
    module!("font"),
    module!("font_header"),
    module!("font_style"),
    module!("glyph"),
    module!("pen"),
    module!("text_over"),
    module!("translucent"),
];

const DECODERS: [(Compression, Module); 2] =
    [(Compression::Rle, module!("rle")), (Compression::Lz, module!("lz"))];

pub(super) struct Runtime {
    pub modules: Vec<Module>,
    /// Each compression that a frame has, and the module that decodes it.
    pub decoders: Vec<(Compression, &'static str)>,
    pub depths: BTreeSet<u8>,
    /// Those of its frames that have no transparent pixel.
    pub opaque_depths: BTreeSet<u8>,
    /// Whether any group has soft alpha or 24-bit pixels.
    pub is_soft: bool,
    pub has_maps: bool,
    pub has_fonts: bool,
    pub has_smooth_text: bool,
}

/// What matches these depths and no other.
pub(super) fn pattern(depths: &BTreeSet<u8>) -> String {
    let each: Vec<String> = depths.iter().map(u8::to_string).collect();
    if each.is_empty() { "0".to_owned() } else { each.join(" | ") }
}

fn has_opaque_frame(group: &SpriteGroup) -> bool {
    let mut frames = group.sprites.iter().flat_map(|sprite| &sprite.frames);
    frames.any(|frame| !frame.pixels.has_clear(group.values.transparent))
}

impl Runtime {
    pub fn new(groups: &[EncodedGroup<'_>], fonts: &[&Font]) -> Self {
        let depth = |encoded: &EncodedGroup<'_>| encoded.encoding.bits();
        let mut runtime = Self {
            modules: ALWAYS.to_vec(),
            decoders: Vec::new(),
            has_maps: groups.iter().any(|group| group.maps.is_some()),
            has_fonts: !fonts.is_empty(),
            has_smooth_text: fonts.iter().any(|font| font.depth > Depth::One),
            is_soft: groups.iter().any(|group| group.encoding.is_soft() || depth(group) == 24),
            depths: groups.iter().map(depth).collect(),
            opaque_depths: groups
                .iter()
                .filter(|encoded| has_opaque_frame(encoded.group))
                .map(depth)
                .collect(),
        };
        if runtime.has_maps {
            runtime.modules.extend(FOR_MAPS);
        }
        if runtime.has_fonts {
            runtime.modules.extend(FOR_FONTS);
        }
        for (compression, module) in DECODERS {
            if groups.iter().any(|group| group.uses(compression)) {
                runtime.modules.push(module);
                runtime.decoders.push((compression, module.0));
            }
        }
        runtime
    }
}
