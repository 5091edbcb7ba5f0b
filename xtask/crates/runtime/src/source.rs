//! Exports this crate's own source text, for the Rust emitter to copy into a user's project.
//!
//! ```
//! use gridsprite_runtime::source;
//!
//! let sprite = source::CORE.iter().find(|module| module.name == "sprite").unwrap();
//! assert!(sprite.text.contains("pub struct Sprite<S>"));
//! ```

/// One file of the runtime.
#[derive(Clone, Copy, Debug)]
pub struct Module {
    /// The name by which the other modules import it.
    pub name: &'static str,
    /// The whole file.
    pub text: &'static str,
}

macro_rules! modules {
    ($($name:ident,)*) => {
        &[$(Module {
            name: stringify!($name),
            text: include_str!(concat!(stringify!($name), ".rs")),
        }),*]
    };
}

/// The modules that every output gets: sprites, buffers, decoders and colours.
#[rustfmt::skip]
pub const CORE: &[Module] = modules![
    blend, blit, block, buffer, cursor, decoder, decoders, drawable, fade, figure, fill, hit_box,
    image, inks, layout, lz, marks, nine_slice, over, overlap, pixel_format, ramp, reader, resized,
    rle, runs, scene, soft, soft_blit, spans, sprite, sprite_id, stream, table, transform, view,
    whole_frame,
];

/// The modules of the context coder. Every output gets them, since `stream` names their types.
pub const CONTEXT_CODER: &[Module] = modules![context, pixel_model, range_coder,];

/// The modules that an output gets if it has a group with `deltas = true`.
pub const MOVIES: &[Module] = modules![delta_pixels, movie, movie_format, player,];

/// The modules that an output gets if it has a tile map.
#[rustfmt::skip]
pub const MAPS: &[Module] = modules![
    cell, changes, editable_map, grid, map, map_view, object, plane, stack, stamp, tile_blit, tileset,
];

/// The modules that an output gets if it has a table of strings.
pub const STRINGS: &[Module] = modules![string_table, string_value,];

/// The modules that an output gets if it has a font.
#[rustfmt::skip]
pub const FONTS: &[Module] = modules![
    bit_reader, blended_style, color_glyph, font, font_data, font_header, font_style, glyph,
    glyph_pixels, glyph_runs, pen, text_over, translucent,
];

/// The modules of modelled fonts. An output gets them with any font, since `glyph_runs` names them.
pub const MODELLED_FONTS: &[Module] = modules![glyph_decoder, glyph_model, glyph_strip,];

/// The modules that an output gets if it has an external font.
pub const EXTERNAL_FONTS: &[Module] = modules![external_font, font_file,];
