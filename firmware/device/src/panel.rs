//! Sets up the display controller, through the `mipidsi` crate.

use assets::Color;
use embedded_graphics::prelude::*;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::spi::SpiDevice;
use mipidsi::dcs::{InterfaceExt, SetAddressMode};
use mipidsi::interface::{Interface, SpiInterface};
use mipidsi::models::{ILI9341Rgb565, Model, ModelInitError, ST7789};
use mipidsi::options::{ColorInversion, ColorOrder, ModelOptions, Orientation};
use mipidsi::{Builder, NoResetPin};

/// How many bytes of pixels go in one SPI transfer.
const TRANSFER_BYTES: usize = 512;
/// An ILI9341 needs its reset low for 10 µs, and then up to 120 ms before it takes every command.
const RESET_PULSE_US: u32 = 20;
const RESET_WAIT_MS: u32 = 120;

/// A display controller, and the quirks of the glass that is attached to it.
#[derive(Clone, Copy)]
pub struct PanelKind<M> {
    model: fn() -> M,
    /// Red and blue are exchanged.
    pub bgr: bool,
    /// Colours are shown as their negatives.
    pub inverted: bool,
    /// Columns run from right to left.
    pub mirrored: bool,
}

/// The CYD with one USB port, and the usual 2.8-inch module.
pub const ILI9341: PanelKind<ILI9341Rgb565> =
    PanelKind { model: || ILI9341Rgb565, bgr: true, inverted: false, mirrored: true };

/// The CYD with two USB ports.
pub const ST7789_CYD: PanelKind<CydSt7789> =
    PanelKind { model: || CydSt7789, bgr: true, inverted: false, mirrored: false };

/// The ST7789 of the two-port CYD, whose colours are poor until its gamma curve has been changed
/// and changed back. The fix is from the board's community notes.
#[derive(Clone, Copy)]
pub struct CydSt7789;

impl Model for CydSt7789 {
    type ColorFormat = Color;
    const FRAMEBUFFER_SIZE: (u16, u16) = ST7789::FRAMEBUFFER_SIZE;

    fn init<D: DelayNs, I: Interface>(
        &mut self,
        interface: &mut I,
        delay: &mut D,
        options: &ModelOptions,
    ) -> Result<SetAddressMode, ModelInitError<I::Error>> {
        const GAMMA_SET: u8 = 0x26;
        let address_mode = ST7789.init(interface, delay, options)?;
        interface.write_raw(GAMMA_SET, &[2])?;
        delay.delay_ms(120);
        interface.write_raw(GAMMA_SET, &[1])?;
        Ok(address_mode)
    }
}

/// A display with its SPI bus and control pins.
pub struct Panel<M, S, P, R = NoResetPin> {
    kind: PanelKind<M>,
    spi: S,
    data_command: P,
    reset: Option<R>,
    buffer: [u8; TRANSFER_BYTES],
}

impl<M, S, P> Panel<M, S, P> {
    /// Creates the driver without sending anything. [`Panel::open`] starts the display.
    pub fn new(kind: PanelKind<M>, spi: S, data_command: P) -> Self {
        Self { kind, spi, data_command, reset: None, buffer: [0; TRANSFER_BYTES] }
    }

    /// Adds a hardware reset pin. The panel is also reset by command, so the pin need not be
    /// connected.
    pub fn with_reset<R>(self, pin: R) -> Panel<M, S, P, R> {
        let Self { kind, spi, data_command, buffer, .. } = self;
        Panel { kind, spi, data_command, reset: Some(pin), buffer }
    }
}

impl<M: Model<ColorFormat = Color>, S: SpiDevice, P: OutputPin, R: OutputPin> Panel<M, S, P, R> {
    /// Resets the controller and sets it up. Returns `None` after a bus error, and can then be
    /// called again.
    pub fn open<'a, D: DelayNs>(
        &'a mut self,
        delay: &mut D,
    ) -> Option<impl DrawTarget<Color = Color> + use<'a, M, S, P, R, D>> {
        if let Some(reset) = &mut self.reset {
            reset.set_low().ok()?;
            delay.delay_us(RESET_PULSE_US);
            reset.set_high().ok()?;
            delay.delay_ms(RESET_WAIT_MS);
        }
        let PanelKind { model, bgr, inverted, mirrored } = self.kind;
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
