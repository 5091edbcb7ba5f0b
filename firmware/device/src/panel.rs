//! The display, through mipidsi.

use assets::Color;
use embedded_graphics::prelude::*;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;
use mipidsi::Builder;
use mipidsi::interface::SpiInterface;
use mipidsi::models::{ILI9341Rgb565, Model, ST7789};
use mipidsi::options::{ColorInversion, ColorOrder, Orientation};

/// How many bytes of pixels go in one SPI transfer.
const TRANSFER_BYTES: usize = 512;

/// A controller, and how this unit's glass is attached to it.
#[derive(Clone, Copy)]
pub struct Kind<M> {
    model: fn() -> M,
    /// Red and blue are exchanged.
    pub bgr: bool,
    /// Colours are shown as their negatives.
    pub inverted: bool,
    /// Columns run from right to left.
    pub mirrored: bool,
}

/// The CYD with one USB port, and the usual 2.8-inch module.
pub const ILI9341: Kind<ILI9341Rgb565> =
    Kind { model: || ILI9341Rgb565, bgr: true, inverted: false, mirrored: true };

/// The CYD with two USB ports.
pub const ST7789_CYD: Kind<ST7789> =
    Kind { model: || ST7789, bgr: true, inverted: false, mirrored: false };

/// A panel on its wires. It has no reset line, and is reset by command.
pub struct Panel<M, S, P> {
    kind: Kind<M>,
    spi: S,
    data_command: P,
    buffer: [u8; TRANSFER_BYTES],
}

impl<M: Model<ColorFormat = Color>, S: SpiDevice, P: OutputPin> Panel<M, S, P> {
    /// Touches no wire yet.
    pub fn new(kind: Kind<M>, spi: S, data_command: P) -> Self {
        Self { kind, spi, data_command, buffer: [0; TRANSFER_BYTES] }
    }

    /// Resets the controller and sets it up. After a bus error it gives nothing, and can be
    /// called again.
    pub fn open<'a, D: DelayNs>(
        &'a mut self,
        delay: &mut D,
    ) -> Option<impl DrawTarget<Color = Color> + use<'a, M, S, P, D>> {
        let Kind { model, bgr, inverted, mirrored } = self.kind;
        let interface = SpiInterface::new(&mut self.spi, &mut self.data_command, &mut self.buffer);
        Builder::new(model(), interface)
            .color_order(if bgr { ColorOrder::Bgr } else { ColorOrder::Rgb })
            .invert_colors(if inverted { ColorInversion::Inverted } else { ColorInversion::Normal })
            .orientation(if mirrored {
                Orientation::new().flip_horizontal()
            } else {
                Orientation::new()
            })
            .init(delay)
            .ok()
    }
}
