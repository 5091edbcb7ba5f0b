//! Chooses which decoder takes an LVGL output's compressed images, and measures the heap that it
//! needs for one.

use gridsprite_model::diagnostic::{Code, Diagnostic, Level};
use gridsprite_model::encode::encoding::{Encoding, PixelFormat};
use gridsprite_model::encode::frame::{Container, EncodedFrame, Form};
use gridsprite_model::encode::group::EncodedGroup;

use crate::config::output::{LvglVersion, is_on};
use crate::emit::context::OutputContext;
use crate::emit::{compression, decoder_ram};

/// The default of `GRIDSPRITE_LV_ROWS_BYTES`.
const ROWS_BYTES: usize = 2560;
/// The buffer that LVGL gives TJpgDec to work in.
const JPEG_WORK_BYTES: usize = 4096;

pub(super) fn container(context: &OutputContext<'_>) -> Option<Container> {
    if is_on(&context.config().decoder) {
        return Some(Container::LvglDecoder);
    }
    (context.config().lvgl_version() == LvglVersion::Nine).then_some(Container::Lvgl)
}

/// Warns if `decoder = true` has nothing to decode.
pub(super) fn idle_decoder(
    context: &OutputContext<'_>,
    groups: &[EncodedGroup<'_>],
) -> Option<Diagnostic> {
    let span = &context.config().decoder.as_ref().filter(|asked| asked.value)?.span;
    if groups.iter().any(|encoded| compression::asked_for(context, encoded.group).is_some()) {
        return None;
    }
    let message =
        format!("{} has no image to decode, since none is compressed", span.key("decoder"));
    let help = format!("set {}", span.setting("compress", "\"smallest\""));
    Some(Diagnostic::error(Code::Value, span, message).at_level(Level::Warning).help(help))
}

/// Returns the size of an image once LVGL 9's own decoder has it whole.
pub(super) fn decoded_bytes(frame: &EncodedFrame, encoding: Encoding) -> usize {
    let area = frame.size.area();
    match encoding.pixel {
        // Indices become ARGB8888, and coverage becomes A8.
        PixelFormat::Index(_) | PixelFormat::IndexWithPalette(_) => 4 * area,
        PixelFormat::Coverage(_) => area,
        _ => area * (usize::from(encoding.bits() / 8) + usize::from(frame.has_alpha())),
    }
}

/// Measures the heap that a compressed image takes while it is drawn.
pub(super) fn ram(context: &OutputContext<'_>, frame: &EncodedFrame, encoding: Encoding) -> usize {
    let is_version_8 = context.config().lvgl_version() == LvglVersion::Eight;
    match frame.form {
        Form::Plain => 0,
        Form::Streams(_) => decoded_bytes(frame, encoding),
        // LVGL 8 decodes a JPEG whole, to RGB888.
        Form::Jpeg if is_version_8 => JPEG_WORK_BYTES + 3 * frame.size.area(),
        Form::Jpeg => JPEG_WORK_BYTES,
        Form::Movie { format, needs } => {
            let stride = frame.size.width * format.bytes();
            let rows =
                if is_version_8 { 0 } else { (ROWS_BYTES / stride).clamp(1, frame.size.height) };
            decoder_ram::of_lvgl_picture(needs, context.is_binary()) + rows * stride
        }
    }
}
