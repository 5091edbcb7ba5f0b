//! Gathers what a C header has for one group, and chooses the parts of the runtime that it needs.

use gridsprite_model::compress::Compress;
use gridsprite_model::encode::encoding::{BitOrder, ByteOrder, Encoding, PixelFormat, Scan};
use gridsprite_model::encode::group::EncodedGroup;

use super::colors;
use super::data::Data;
use super::maps::{self, CMaps};
use super::movies;
use super::runtime::Drawing;
use super::sprite_tables::{SpriteList, SpriteTables};
use super::sprites::{self, CSprite, SharedArrays};
use crate::emit::context::OutputContext;
use crate::emit::scope::{Scope, Stem};

pub(super) struct CGroup<'a> {
    pub stem: Stem<'a>,
    /// The comment that says how the group's pixels are stored.
    pub layout: String,
    pub constants: Vec<(String, usize)>,
    /// What the names of the group's functions start with.
    pub function_stem: String,
    /// The bits that a pixel has in each plane.
    pub plane_bpp: u8,
    /// The bits that a pixel has in the mask or alpha, if the group's frames can have either.
    pub mask_bpp: Option<u8>,
    pub drawing: Drawing,
    pub is_compressed: bool,
    pub has_subpalettes: bool,
    /// How many inks the group has, if its sprites are movies.
    pub movie_inks: Option<usize>,
    /// The name of the C struct that describes a frame.
    pub frame_type: String,
    pub inks: Vec<Data<'a>>,
    pub sprites: Vec<CSprite<'a>>,
    /// Where a frame says which pixels it draws, if the group has a function for collisions.
    pub opacity: Option<Opacity>,
    pub tables: Option<SpriteTables<'a>>,
    /// The constant for each hit box.
    pub boxes: Vec<String>,
    pub list: Option<SpriteList<'a>>,
    pub maps: Option<CMaps<'a>>,
}

/// The part of a frame that says which of its pixels are drawn.
pub(super) struct Opacity {
    /// A member of the frame `copy`, or `NULL` if every pixel is drawn.
    pub plane: &'static str,
    pub bpp: u8,
    /// The least value that counts as drawn. For alpha, that is half.
    pub least_drawn: u8,
}

/// How the runtime's `gsrt_draw_nine_slice` is to read a frame.
pub(super) struct Planes {
    pub bpp: u8,
    /// A member of the frame `copy`, or `NULL` if the group has no alpha.
    pub alpha: &'static str,
    pub alpha_bpp: u8,
    pub transparent: u8,
}

impl Opacity {
    fn of(encoded: &EncodedGroup<'_>) -> Self {
        let encoding = encoded.encoding;
        let pixels = pixels_member(encoded.has_streams());
        let of_alpha = |plane, bpp: u8| Self { plane, bpp, least_drawn: 1 << (bpp - 1) };
        match (encoding.pixel, encoding.soft_plane()) {
            (PixelFormat::Coverage(depth), _) => of_alpha(pixels, depth.bits()),
            (PixelFormat::Index(depth), None) => {
                let plane = if encoded.is_zero_clear() { pixels } else { "NULL" };
                Self { plane, bpp: depth.bits(), least_drawn: 1 }
            }
            _ => of_alpha("copy.mask", encoding.alpha.bits()),
        }
    }
}

/// Spells the pixels of the frame `copy`.
fn pixels_member(is_compressed: bool) -> &'static str {
    if is_compressed { "copy.data" } else { "copy.pixels" }
}

impl<'a> CGroup<'a> {
    pub fn new(
        context: &'a OutputContext<'a>,
        encoded: &'a EncodedGroup<'a>,
        arrays: &mut SharedArrays,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let EncodedGroup { group, encoding, .. } = *encoded;
        let stem = context.group_stem(group);
        let mut constants = vec![(scope.upper(&stem, "bpp"), encoding.bits().into())];
        if let Some(alpha) = encoding.soft_plane() {
            constants.push((scope.upper(&stem, "alpha_bpp"), alpha.bits().into()));
        }
        if let PixelFormat::Index(_) = encoding.pixel {
            constants.push((scope.upper(&stem, "transparent"), encoded.is_zero_clear().into()));
        }
        if let Some(packed) = encoded.packed {
            constants.push((scope.upper(&stem, "subpalettes"), packed.palettes.len()));
        }
        let is_compressed = encoded.has_streams();
        let can_have_mask = encoding.holds_colors() || encoding.soft_plane().is_some();
        let inks = colors::inks(context, encoded, scope);
        if !inks.is_empty() {
            constants.push((scope.upper(&stem, "inks"), colors::inks_per_theme(encoded)));
        }
        let tables = SpriteTables::of(context, encoded);
        let mut sprites: Vec<CSprite<'a>> = Vec::new();
        for versions in encoded.by_sprite() {
            let mut sprite = CSprite::new(context, encoded, versions, arrays, scope);
            if let Some(tables) = &tables {
                let more = tables.of_sprite(context, encoded, versions, &sprite.tables, scope);
                sprite.data.extend(more);
            }
            sprites.push(sprite);
        }
        sprites
            .extend(encoded.movies_by_sprite().map(|it| movies::sprite(context, group, it, scope)));
        let box_names = tables.iter().flat_map(|tables| &tables.box_names);
        let boxes = box_names.map(|name| scope.upper(&stem.word("box").name(name), "")).collect();
        let is_listed = tables.as_ref().is_some_and(|tables| tables.is_listed);
        // A still picture for a display driver, which `convert` writes, is only its arrays.
        let is_rich = tables.is_some() || encoded.maps.is_some();
        let is_movie = encoded.has_movies();
        // The runtime cannot read single pixels of these.
        let is_sealed = is_movie || encoded.compress == Compress::Jpeg;
        let drawing = if is_sealed { Drawing::None } else { Drawing::of(encoded, is_rich) };
        let layout = match encoded.compress {
            _ if is_movie => "Each sprite is a movie, for a player.".to_owned(),
            Compress::Jpeg => "Each frame is a baseline JPEG file.".to_owned(),
            _ => describe(encoding, encoded.packed.is_some()),
        };
        Self {
            layout,
            constants,
            function_stem: stem.for_functions(),
            plane_bpp: encoding.plane_bits(),
            mask_bpp: can_have_mask.then_some(encoding.alpha.bits()),
            drawing,
            is_compressed,
            has_subpalettes: encoded.packed.is_some(),
            movie_inks: is_movie
                .then(|| if inks.is_empty() { 0 } else { colors::inks_per_theme(encoded) }),
            frame_type: sprites::frame_type(context, encoded),
            inks,
            sprites,
            opacity: ((is_rich && !is_sealed) || drawing != Drawing::None)
                .then(|| Opacity::of(encoded)),
            tables,
            boxes,
            list: is_listed.then(|| SpriteList::new(context, encoded, scope)),
            maps: encoded.maps.as_ref().map(|maps| CMaps::new(context, encoded, maps, scope)),
            stem,
        }
    }

    pub fn data(&self) -> impl Iterator<Item = &Data<'a>> {
        let sprites = self.sprites.iter().flat_map(|sprite| &sprite.data);
        let list = self.list.iter().flat_map(|list| &list.data);
        let maps = self.maps.iter().flat_map(|maps| &maps.data);
        self.inks.iter().chain(sprites).chain(list).chain(maps)
    }

    pub fn pixels_member(&self) -> &'static str {
        pixels_member(self.is_compressed)
    }

    /// Spells a pointer to the runtime's `gsrt_compressed`, given the group's own `frame`.
    pub fn compressed_frame(&self) -> &'static str {
        if self.has_subpalettes { "&frame->frame" } else { "frame" }
    }

    /// Spells the inks that `frame` is drawn with, given all the `inks` of a skin.
    pub fn frame_inks(&self) -> String {
        if self.has_subpalettes {
            format!("{}_inks_of(frame, inks)", self.function_stem)
        } else {
            "inks".to_owned()
        }
    }

    /// Returns `None` if the runtime cannot draw the group.
    pub fn planes(&self) -> Option<Planes> {
        match self.drawing {
            Drawing::None => None,
            Drawing::Blit { transparent } => {
                Some(Planes { bpp: self.plane_bpp, alpha: "NULL", alpha_bpp: 1, transparent })
            }
            Drawing::Blend { bpp, alpha_bpp } => {
                let alpha = if bpp == 0 { self.pixels_member() } else { "copy.mask" };
                Some(Planes { bpp, alpha, alpha_bpp, transparent: 0 })
            }
        }
    }

    /// Lists the runtime's headers that the group's functions call into.
    pub fn runtime_headers(&self) -> Vec<&'static str> {
        let is_drawn = self.drawing != Drawing::None;
        let has_nine_slices = self.tables.as_ref().is_some_and(|tables| tables.has_nine_slices);
        let needs = [
            ("blit.h", matches!(self.drawing, Drawing::Blit { .. })),
            ("blend.h", matches!(self.drawing, Drawing::Blend { .. })),
            ("effects.h", is_drawn || self.movie_inks.is_some()),
            ("player.h", self.movie_inks.is_some()),
            ("stream.h", self.is_compressed),
            ("stream_draw.h", self.is_compressed && is_drawn),
            ("sprite.h", self.tables.is_some()),
            ("overlap.h", self.opacity.is_some()),
            ("stream_pixels.h", self.is_compressed && self.opacity.is_some()),
            ("nine_slice.h", has_nine_slices && is_drawn),
            ("map_draw.h", self.maps.is_some() && is_drawn),
        ];
        let needed = needs.into_iter().filter(|(_, is_needed)| *is_needed).map(|(name, _)| name);
        needed.chain(self.maps.iter().flat_map(|_| maps::HEADERS)).collect()
    }
}

/// Describes an encoding in words, for whoever reads the header to find out why a picture is
/// garbled.
fn describe(encoding: Encoding, has_subpalettes: bool) -> String {
    let meaning = match encoding.pixel {
        PixelFormat::Color(display) if display.planes() > 1 => {
            &format!("{}, in {} planes of one bit", display.name, display.planes())
        }
        PixelFormat::Color(display) => display.name,
        PixelFormat::Index(_) if has_subpalettes => "a slot of its frame's sub-palette",
        PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) => "an index into the inks",
        PixelFormat::Coverage(_) => "the alpha of the one ink",
        PixelFormat::Bgra | PixelFormat::Rgb565Alpha => unreachable!("only LVGL has these"),
    };
    let order = match encoding.scan {
        Scan::Pages => "in pages of 8 rows, with the top pixel in bit 0",
        Scan::Rows(BitOrder::Msb) => "in padded rows, with the left pixel in the high bits",
        Scan::Rows(BitOrder::Lsb) => "in padded rows, with the left pixel in the low bits",
        Scan::Words => "in a word for each row, with the right pixel in bit 0",
    };
    let swap = match encoding.byte_order {
        ByteOrder::Big => "",
        ByteOrder::Little => " RGB565 has its bytes swapped.",
    };
    format!("A pixel is {meaning}. Bits are {order}.{swap}")
}
