//! The C runtime for LVGL.

/// The headers that LVGL's fonts, pictures, sprites and maps use.
pub const HEADERS: &[(&str, &str)] = &[
    ("font_file.h", include_str!("../../c/font_file.h")),
    ("font_pixels.h", include_str!("../../c/font_pixels.h")),
    ("font_modelled.h", include_str!("../../c/font_modelled.h")),
    ("lvgl_reader.h", include_str!("../../c/lvgl_reader.h")),
    ("lvgl_external.h", include_str!("../../c/lvgl_external.h")),
    ("lvgl_color.h", include_str!("../../c/lvgl_color.h")),
    ("lvgl_picture.h", include_str!("../../c/lvgl_picture.h")),
    ("lvgl_decoder.h", include_str!("../../c/lvgl_decoder.h")),
    ("lvgl_sprite.h", include_str!("../../c/lvgl_sprite.h")),
    ("lvgl_overlap.h", include_str!("../../c/lvgl_overlap.h")),
    ("lvgl_painter.h", include_str!("../../c/lvgl_painter.h")),
    ("lvgl_nine_slice.h", include_str!("../../c/lvgl_nine_slice.h")),
    ("lvgl_map.h", include_str!("../../c/lvgl_map.h")),
    ("lvgl_map_change.h", include_str!("../../c/lvgl_map_change.h")),
];
