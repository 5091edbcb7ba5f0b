//! Sense, update, draw.

use assets::{Color, Theme};
use embedded_graphics::prelude::*;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::spi::SpiDevice;
use embedded_storage::nor_flash::NorFlash;
use game::{App, Setup};
use mipidsi::models::Model;

use crate::calibration::routine::Routine;
use crate::calibration::{Calibration, record};
use crate::panel::Panel;
use crate::speaker::Speaker;
use crate::touch::Touch;

/// The shortest frame, which is also how often touch is read.
const FRAME_MS: u32 = 10;
const RETRY_MS: u32 = 100;
/// How many frames in a row the button must be down, or up, to count as such.
const BUTTON_FRAMES: u8 = 3;

/// A board's sense of time.
pub trait Clock: DelayNs {
    /// Milliseconds since some moment. It may wrap.
    fn now_ms(&self) -> u32;
}

/// What a board supplies besides its panel.
pub struct Parts<'a, T, B, F, C> {
    /// The XPT2046, in SPI mode 0 at 2 MHz.
    pub touch: T,
    /// The BOOT button, low while it is pressed.
    pub boot: B,
    /// The whole flash chip.
    pub flash: F,
    /// The clock.
    pub clock: C,
    /// What the board's timer takes its samples from.
    pub speaker: &'a Speaker,
}

/// The game with its parts.
pub struct Device<'a, T, B, F, C> {
    parts: Parts<'a, T, B, F, C>,
    app: App,
    theme: Theme,
    touch: Touch,
    boot: Button,
    calibration: Calibration,
    calibrating: Option<Routine>,
}

/// Plays for ever, in the theme that the firmware was built with.
pub fn run<T: SpiDevice, B: InputPin, F: NorFlash, C: Clock>(
    mut panel: Panel<impl Model<ColorFormat = Color>, impl SpiDevice, impl OutputPin>,
    parts: Parts<'_, T, B, F, C>,
) -> ! {
    let mut device = Device::new(parts, Setup { theme: crate::THEME, ..Setup::default() });
    loop {
        if let Some(mut display) = panel.open(&mut device.parts.clock) {
            loop {
                device.frame(&mut display);
            }
        }
        device.parts.clock.delay_ms(RETRY_MS);
    }
}

impl<'a, T: SpiDevice, B: InputPin, F: NorFlash, C: Clock> Device<'a, T, B, F, C> {
    /// Starts a game, with the stored calibration if there is a sound one.
    pub fn new(mut parts: Parts<'a, T, B, F, C>, setup: Setup) -> Self {
        Self {
            calibration: record::load(&mut parts.flash).unwrap_or(Calibration::DEFAULT),
            parts,
            app: App::new(setup),
            theme: setup.theme,
            touch: Touch::default(),
            boot: Button::default(),
            calibrating: None,
        }
    }

    /// The game.
    pub fn app(&self) -> &App {
        &self.app
    }

    /// One pass of the main loop, with the wait for the next.
    pub fn frame(&mut self, display: &mut impl DrawTarget<Color = Color>) {
        let now_ms = self.parts.clock.now_ms();
        let touch = self.touch.poll(&mut self.parts.touch, now_ms);
        // Leaving in mid-touch would end a drag, and so make a move.
        if self.boot.poll(&mut self.parts.boot) && touch.is_none() {
            self.calibrating = self.calibrating.is_none().then(Routine::default);
            self.app.invalidate();
        }
        if let Some(measured) = self.calibrating.as_mut().and_then(|routine| routine.update(touch))
        {
            (self.calibration, self.calibrating) = (measured, None);
            // If flash fails, the calibration still holds until the power goes.
            let _ = record::save(&mut self.parts.flash, &measured);
        }
        match &mut self.calibrating {
            // It is drawn again next frame if this fails.
            Some(routine) => drop(routine.draw(self.theme, display)),
            None => self.play(now_ms, touch.map(|raw| self.calibration.apply(raw)), display),
        }
        let spent_ms = self.parts.clock.now_ms().wrapping_sub(now_ms);
        self.parts.clock.delay_ms(FRAME_MS.saturating_sub(spent_ms));
    }

    /// The game's part of a frame, for a time and a finger that are already known.
    pub fn play(
        &mut self,
        now_ms: u32,
        finger: Option<Point>,
        display: &mut impl DrawTarget<Color = Color>,
    ) {
        if let Some(event) = self.app.update(now_ms, finger) {
            self.parts.speaker.react(&event);
        }
        // After a bus error the game redraws everything by itself, next frame.
        let _ = self.app.draw(display);
    }
}

/// A button with bouncing contacts.
#[derive(Default)]
struct Button {
    is_down: bool,
    /// How many frames in a row have read the opposite.
    doubts: u8,
}

impl Button {
    /// Whether it has just been pressed.
    fn poll(&mut self, pin: &mut impl InputPin) -> bool {
        let reads_down = pin.is_low().unwrap_or(false);
        self.doubts = if reads_down == self.is_down { 0 } else { self.doubts + 1 };
        if self.doubts < BUTTON_FRAMES {
            return false;
        }
        *self = Self { is_down: reads_down, doubts: 0 };
        reads_down
    }
}
