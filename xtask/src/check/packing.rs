//! Packing does not give what it should: a pinned RGB565 value, or a sprite's own pixels.

use std::sync::LazyLock;

use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;

use super::Subject;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::load::art::Frame;
use crate::load::palette::SlotEntry;
use crate::model::color::Rgb;
use crate::pack::PackedSprite;
use crate::runtime::{Bitmap, SpriteImage};

pub(super) fn check(subject: &Subject<'_>, diagnostics: &mut Diagnostics) {
    for palette in subject.project.palettes_of(subject.themes) {
        diagnostics.all(palette.slots.iter().map(pin));
    }
    diagnostics.all(subject.packed.iter().flat_map(|group| &group.sprites).map(round_trip));
}

fn pin(SlotEntry { color, pin, .. }: &SlotEntry) -> Result<(), Diagnostic> {
    let packed = color.to_rgb565();
    let Some(pin) = pin.as_ref().filter(|pin| pin.value != packed) else { return Ok(()) };
    let [r, g, b] = color.0.map(u16::from);
    let cause = if pin.swap_bytes() == packed {
        "the pinned value has its bytes swapped"
    } else if pin.value == (r >> 3) << 11 | (g >> 2) << 5 | b >> 3 {
        "the pinned value was truncated, and gridsprite rounds"
    } else {
        "the colour or the pin has changed"
    };
    let message = format!("{color} packs to 0x{packed:04X}, but is pinned to 0x{:04X}", pin.value);
    let meant = Rgb::from_rgb565(pin.value);
    Err(Diagnostic::error(Code::Packing, &pin.span, message)
        .help(format!("{cause}; pin 0x{packed:04X}, or use the colour {meant}")))
}

fn round_trip(PackedSprite { sprite, frames }: &PackedSprite<'_>) -> Result<(), Diagnostic> {
    for (index, (source, packed)) in sprite.frames.iter().zip(frames).enumerate() {
        if let Some((x, y)) = first_difference(source, packed.bitmap()) {
            let name = &sprite.name;
            let message =
                format!("frame {index} of `{name}` does not unpack to its source at ({x}, {y})");
            return Err(Diagnostic::error(Code::Packing, &name.span, message)
                .help("this is a fault in gridsprite; please report it with this file"));
        }
    }
    Ok(())
}

/// Reads every pixel back, with a distinct ink for each value.
fn first_difference(source: &Frame, bitmap: Bitmap<'_>) -> Option<(u32, u32)> {
    static INKS: LazyLock<[Rgb565; 256]> =
        LazyLock::new(|| std::array::from_fn(|value| RawU16::new(value as u16).into()));
    let image = SpriteImage::new(bitmap, &*INKS);
    let differs = |(at, point): &(usize, Point)| {
        let value = source.pixels[*at];
        let drawn = source.colors.get(*at).copied().unwrap_or(value.into());
        image.pixel(*point).map(IntoStorage::into_storage)
            != (value != 0 || !bitmap.transparent).then_some(drawn)
    };
    image
        .bounding_box()
        .points()
        .enumerate()
        .find(differs)
        .map(|(_, point)| (point.x as u32, point.y as u32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::PackedFrame;

    #[test]
    fn a_damaged_byte_is_found_at_its_pixel() {
        let source = Frame {
            width: 5,
            height: 2,
            pixels: vec![0, 1, 2, 3, 1, 3, 2, 1, 0, 2],
            colors: Vec::new(),
        };
        let mut packed = PackedFrame::new(&source, 2, true);
        assert_eq!(first_difference(&source, packed.bitmap()), None);
        packed.data[2] ^= 0b0000_1000;
        assert_eq!(first_difference(&source, packed.bitmap()), Some((2, 1)));
    }
}
