//! Builds a sprite's constants, arrays and tables of frames in C.

use gridsprite_model::compress::Compress;
use gridsprite_model::encode::encoding::Encoding;
use gridsprite_model::encode::frame::{Form, method_number};
use gridsprite_model::encode::group::{BlockRef, EncodedGroup, EncodedSprite, StoredFrame};
use gridsprite_model::encode::size::ByteCounts;
use gridsprite_model::pixmap::Size;
use gridsprite_model::sprite::Sprite;

use super::data::Data;
use crate::emit::context::OutputContext;
use crate::emit::listing::Listing;
use crate::emit::scope::{Scope, Stem};
use crate::emit::target::POINTER_BYTES;

/// The size of a frame's struct: two pointers and three 16-bit numbers, padded. A compressed
/// frame's method, or a plain frame's sub-palette, fits in the padding.
const FRAME_BYTES: usize = 2 * POINTER_BYTES + 8;
/// The size of the struct that holds a compressed frame and then its sub-palette, padded.
const COMPRESSED_SUBPALETTE_BYTES: usize = FRAME_BYTES + POINTER_BYTES;

pub(super) struct CSprite<'a> {
    pub constants: Vec<(String, isize)>,
    /// Macros for expressions that point into an earlier array, each after its name.
    pub aliases: Vec<(String, String)>,
    pub data: Vec<Data<'a>>,
    /// The name of the table of frames, for each colouring.
    pub tables: Vec<String>,
}

/// The identifier of the array that holds each block so far, by the block's number.
#[derive(Default)]
pub(super) struct SharedArrays(Vec<String>);

/// Returns the size of one version's table of frames, with the padding that aligns it after the
/// arrays.
pub(super) fn table_bytes(encoded: &EncodedGroup<'_>, version: &EncodedSprite<'_>) -> usize {
    let arrays = ByteCounts::of_frames(version).total();
    let padding = arrays.next_multiple_of(POINTER_BYTES) - arrays;
    let is_wrapped = encoded.packed.is_some() && encoded.has_streams();
    let frame_bytes = if is_wrapped { COMPRESSED_SUBPALETTE_BYTES } else { FRAME_BYTES };
    padding + frame_bytes * version.frames.len()
}

/// Names the C struct that describes one of a group's frames.
pub(super) fn frame_type(context: &OutputContext<'_>, encoded: &EncodedGroup<'_>) -> String {
    let kind = match (encoded.compress, encoded.encoding.is_words()) {
        (Compress::None, _) if encoded.packed.is_some() => "subpalette_frame",
        _ if encoded.packed.is_some() => "subpalette_compressed",
        (Compress::None, true) => "frame16",
        (Compress::None, false) => "frame8",
        (Compress::Jpeg, _) => "jpeg",
        _ => "compressed",
    };
    format!("{}_{kind}", context.stem().lower())
}

/// Names the constants for a sprite's size, its number of frames and its pivot.
pub(super) fn constants<'a>(
    stem: &Stem<'a>,
    sprite: &Sprite,
    size: Size,
    scope: &mut Scope<'a, '_>,
) -> Vec<(String, isize)> {
    let mut values: Vec<(&str, isize)> = vec![
        ("width", size.width as isize),
        ("height", size.height as isize),
        ("frames", sprite.frames.len() as isize),
    ];
    if let Some(pivot) = sprite.frames[0].pivot {
        values.extend([("pivot_x", pivot.x.into()), ("pivot_y", pivot.y.into())]);
    }
    values.into_iter().map(|(suffix, value)| (scope.upper(stem, suffix), value)).collect()
}

impl<'a> CSprite<'a> {
    pub fn new(
        context: &OutputContext<'a>,
        encoded: &EncodedGroup<'a>,
        versions: &'a [EncodedSprite<'a>],
        shared: &mut SharedArrays,
        scope: &mut Scope<'a, '_>,
    ) -> Self {
        let sprite = versions[0].sprite;
        let stem = context.sprite_stem(encoded.group, sprite);
        let mut this = Self {
            constants: constants(&stem, sprite, sprite.frames[0].size(), scope),
            aliases: Vec::new(),
            data: Vec::new(),
            tables: Vec::new(),
        };
        let is_stream = encoded.has_streams();
        for version in versions {
            let stem = stem.coloring(&version.recipe.coloring);
            let mut rows: Vec<String> = Vec::new();
            for (index, frame) in version.frames.iter().enumerate() {
                let stem = stem.frame(index, version.frames.len());
                rows.push(this.add_frame(
                    &stem,
                    frame,
                    version.recipe.encoding,
                    is_stream,
                    shared,
                    scope,
                ));
            }
            let table = scope.lower(&stem, "frames");
            this.data.push(Data::structs(&frame_type(context, encoded), table.clone(), &rows));
            this.tables.push(table);
        }
        this
    }

    /// Adds a frame's arrays, and returns its row in the table of frames.
    fn add_frame(
        &mut self,
        stem: &Stem<'a>,
        frame: &'a StoredFrame,
        encoding: Encoding,
        is_stream: bool,
        shared: &mut SharedArrays,
        scope: &mut Scope<'a, '_>,
    ) -> String {
        let mut add = |suffix: &str, block: BlockRef, listing: Listing<'a>| -> String {
            let identifier = scope.lower(stem, suffix);
            if block.is_repeat {
                self.aliases.push((identifier.clone(), shared.0[block.number].clone()));
            } else {
                shared.0.push(identifier.clone());
                self.data.push(Data::numbers(identifier.clone(), listing));
            }
            identifier
        };
        let data = &frame.data;
        let size = data.size;
        if let Form::Jpeg = data.form {
            let file = add("jpeg", frame.block, Listing::pixels(data, encoding));
            return format!(
                "{file}, {}, {}, {}, {}",
                data.bytes.len(),
                size.width,
                size.height,
                frame.ms
            );
        }
        // A stream is not named `_pixels`, so a program that hands one to a driver fails to compile.
        let pixels = if is_stream {
            add("stream", frame.block, Listing::pixels(data, encoding))
        } else if encoding.is_words() {
            add("pixels", frame.block, Listing::words(data.pixels(), encoding.stride(size.width)))
        } else {
            add("pixels", frame.block, Listing::pixels(data, encoding))
        };
        let mask = if data.has_alpha() {
            // Soft alpha is not named `_mask`, since a driver would read it as one bit a pixel.
            let kind = if encoding.soft_plane().is_some() { "alpha" } else { "mask" };
            let suffix = if is_stream { format!("stream_{kind}") } else { kind.to_owned() };
            add(&suffix, frame.alpha_block, Listing::alpha(data, encoding))
        } else {
            "NULL".to_owned()
        };
        if encoding.planes() > 1 && !is_stream {
            let planes = usize::from(encoding.planes());
            for plane in 0..planes {
                let start = format!("({pixels} + {})", plane * data.pixels().len() / planes);
                let name = scope.lower(stem, &format!("plane_{plane}"));
                self.aliases.push((name, start));
            }
        }
        let mut row = format!("{pixels}, {mask}, {}, {}, {}", size.width, size.height, frame.ms);
        if is_stream {
            row += &format!(", {}", method_number(data.compression()));
        }
        match frame.subpalette {
            Some(subpalette) if is_stream => format!("{{ {row} }}, {subpalette}"),
            Some(subpalette) => format!("{row}, {subpalette}"),
            None => row,
        }
    }
}
