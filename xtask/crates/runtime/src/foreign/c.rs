//! The C runtime that any program can use.

/// The headers that draw into a buffer, decode streams, find collisions, and read maps and strings.
pub const HEADERS: &[(&str, &str)] = &[
    ("options.h", include_str!("../../c/options.h")),
    ("string_value.h", include_str!("../../c/string_value.h")),
    ("string_table.h", include_str!("../../c/string_table.h")),
    ("geometry.h", include_str!("../../c/geometry.h")),
    ("buffer.h", include_str!("../../c/buffer.h")),
    ("clip.h", include_str!("../../c/clip.h")),
    ("color.h", include_str!("../../c/color.h")),
    ("effects.h", include_str!("../../c/effects.h")),
    ("blit.h", include_str!("../../c/blit.h")),
    ("blend.h", include_str!("../../c/blend.h")),
    ("stream.h", include_str!("../../c/stream.h")),
    ("stream_draw.h", include_str!("../../c/stream_draw.h")),
    ("sprite.h", include_str!("../../c/sprite.h")),
    ("pixels.h", include_str!("../../c/pixels.h")),
    ("overlap.h", include_str!("../../c/overlap.h")),
    ("stream_pixels.h", include_str!("../../c/stream_pixels.h")),
    ("nine_slice.h", include_str!("../../c/nine_slice.h")),
    ("text_font.h", include_str!("../../c/text_font.h")),
    ("text.h", include_str!("../../c/text.h")),
    ("map.h", include_str!("../../c/map.h")),
    ("map_edit.h", include_str!("../../c/map_edit.h")),
    ("map_visit.h", include_str!("../../c/map_visit.h")),
    ("map_draw.h", include_str!("../../c/map_draw.h")),
];
