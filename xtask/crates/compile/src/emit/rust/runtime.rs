//! Writes the copy of the runtime, and works out which of its features the assets use.
//!
//! The two are kept apart so that a change of art makes a small diff. The copy changes only with
//! gridsprite's version, or when an output gains its first asset of some kind, or loses its
//! last. All else that the runtime must know about the art is in [`Needs`], which goes into
//! `assets.rs`.

use std::collections::BTreeSet;

use askama::Template;
use gridsprite_model::depth::Depth;
use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_model::encode::map::{EncodedGrid, EncodedMaps, Order};
use gridsprite_runtime::source::{self, Module};

use super::marks;
use crate::emit::context::OutputContext;

/// The source of the runtime's modules, with the list of what they export.
#[derive(Template)]
#[template(path = "rust/runtime.rs.txt")]
pub(super) struct Runtime {
    /// The first line, if the runtime is a file of its own.
    pub banner: Option<String>,
    has_maps: bool,
    has_movies: bool,
    has_fonts: bool,
    has_strings: bool,
    has_external_fonts: bool,
}

impl Runtime {
    pub fn new(context: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Self {
        Self {
            banner: None,
            has_maps: groups.iter().any(|group| group.maps.is_some()),
            has_movies: groups.iter().any(EncodedGroup::has_movies),
            has_strings: context.strings().next().is_some(),
            has_fonts: context.fonts().next().is_some(),
            has_external_fonts: context.fonts().any(|font| font.external.is_some()),
        }
    }

    fn modules(&self) -> Vec<Module> {
        let mut modules = [source::CORE, source::CONTEXT_CODER].concat();
        if self.has_movies {
            modules.extend(source::MOVIES);
        }
        if self.has_maps {
            modules.extend(source::MAPS);
        }
        if self.has_fonts {
            modules.extend(source::FONTS);
            modules.extend(source::MODELLED_FONTS);
        }
        if self.has_strings {
            modules.extend(source::STRINGS);
        }
        if self.has_external_fonts {
            modules.extend(source::EXTERNAL_FONTS);
        }
        modules
    }
}

/// The values of the runtime's `needs` module, which lets the compiler drop unused code.
pub(super) struct Needs {
    pub decoders: DecoderNeeds,
    /// Whether any sprite's frame is compressed.
    pub compression: bool,
    /// Whether any group has soft alpha or 24-bit pixels.
    pub soft: bool,
    /// Whether any font has more than one bit a pixel, or a glyph in colour.
    pub smooth_text: bool,
    /// Whether any font has a glyph in colour.
    pub color_text: bool,
    /// Whether any font is modelled.
    pub modelled_text: bool,
    /// Whether any plane of a map is stored as blocks or as runs.
    pub compressed_cells: bool,
    /// Whether any plane of a map has more than 8 bits a cell.
    pub wide_cells: bool,
    /// Whether any frame has a hit box or is a nine-slice.
    pub marks: bool,
    /// Whether any group's tiles are in sub-palettes.
    pub subpalettes: bool,
    /// The furthest into its table that any frame's inks start.
    pub max_first_ink: usize,
    /// The bits a pixel of every group.
    pub depths: BTreeSet<u8>,
    /// The bits a pixel of the groups that have a frame with no transparent pixel.
    pub opaque_depths: BTreeSet<u8>,
}

impl Needs {
    pub fn new(context: &OutputContext<'_>, groups: &[EncodedGroup<'_>]) -> Self {
        let depth = |encoded: &EncodedGroup<'_>| encoded.encoding.bits();
        let with_opaque_frames = groups.iter().filter(|encoded| has_opaque_frame(encoded));
        let mut glyphs = context.fonts().flat_map(|font| font.face.glyphs.values());
        let color_text = glyphs.any(|glyph| glyph.colors.is_some());
        let maps = groups.iter().filter_map(|encoded| encoded.maps.as_deref());
        let grids: Vec<&EncodedGrid> =
            maps.flat_map(EncodedMaps::iter).flat_map(|(_, grids)| grids).collect();
        let first_inks =
            groups.iter().flat_map(|group| group.frames().map(|it| group.first_ink(it)));
        Self {
            compressed_cells: grids.iter().any(|grid| grid.order != Order::Rows),
            wide_cells: grids.iter().any(|grid| grid.cells.bits > 8),
            decoders: groups.iter().map(EncodedGroup::needs).sum(),
            compression: groups.iter().flat_map(EncodedGroup::frames).any(|it| !it.data.is_plain()),
            soft: groups.iter().any(|group| group.encoding.is_soft() || depth(group) == 24),
            smooth_text: color_text || context.fonts().any(|font| font.depth > Depth::One),
            color_text,
            modelled_text: context.fonts().any(|font| context.packed(font).header.is_modelled),
            marks: marks::are_any(groups),
            subpalettes: groups.iter().any(|group| group.packed.is_some()),
            max_first_ink: first_inks.max().unwrap_or(0),
            depths: groups.iter().map(depth).collect(),
            opaque_depths: with_opaque_frames.map(depth).collect(),
        }
    }
}

fn has_opaque_frame(encoded: &EncodedGroup<'_>) -> bool {
    let sprites = match encoded.packed {
        Some(packed) => std::slice::from_ref(&packed.sprite),
        None => &encoded.group.sprites,
    };
    let mut frames = sprites.iter().flat_map(|sprite| &sprite.frames);
    frames.any(|frame| !frame.pixels.has_clear(encoded.is_zero_clear()))
}

/// Returns a pattern that matches only these depths. An empty set gives 0, which is no depth.
pub(super) fn depth_pattern(depths: &BTreeSet<u8>) -> String {
    let each: Vec<String> = depths.iter().map(u8::to_string).collect();
    if each.is_empty() { "0".to_owned() } else { each.join(" | ") }
}
