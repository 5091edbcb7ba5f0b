//! Measures the runtime's decoders as they are on a 32-bit chip. Tests hold these figures to what
//! the compilers say.

use gridsprite_model::encode::decoder_needs::DecoderNeeds;
use gridsprite_model::encode::group::EncodedGroup;
use gridsprite_runtime::pixel_model::PixelModel;
use gridsprite_runtime::stream::WINDOW;

/// Measures the `Stream` that Rust draws a compressed frame through.
pub(super) fn of_rust_stream(needs: DecoderNeeds) -> usize {
    let planes = if needs.context_masks { 2 } else { 1 };
    WINDOW + 32 + planes * of_rust_context(needs)
}

/// Measures Rust's `Player`.
pub(super) fn of_rust_player(needs: DecoderNeeds) -> usize {
    WINDOW + 36 + of_rust_context(needs)
}

fn of_rust_context(needs: DecoderNeeds) -> usize {
    if !needs.has_context() {
        return 0;
    }
    (size_of::<PixelModel>() + 29 + needs.context_row).next_multiple_of(4)
}

/// Measures what C decodes a group with: a player, or a stream for each plane of a frame.
pub(super) fn of_c_group(group: &EncodedGroup<'_>, needs: DecoderNeeds) -> usize {
    const PLAYER: usize = 144;
    if group.has_movies() {
        PLAYER + of_c_stream(needs)
    } else if !group.has_streams() {
        0
    } else if group.frames().any(|frame| frame.data.has_alpha()) {
        2 * of_c_stream(needs)
    } else {
        of_c_stream(needs)
    }
}

fn of_c_stream(needs: DecoderNeeds) -> usize {
    const POSITION: usize = 40;
    if needs.has_context() {
        POSITION + 32 + size_of::<PixelModel>() + needs.context_row.next_multiple_of(32)
    } else if needs.lz {
        POSITION + 8 + WINDOW
    } else {
        POSITION
    }
}

/// Measures what our decoder for LVGL allocates for a picture, besides its rows of pixels.
pub(super) fn of_lvgl_picture(needs: DecoderNeeds, is_file: bool) -> usize {
    const FILE_HEAD: usize = 1056;
    let row = needs.context_row.next_multiple_of(32);
    2212 + row + if is_file { FILE_HEAD } else { 0 }
}
