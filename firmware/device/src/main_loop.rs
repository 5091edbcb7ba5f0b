//! Runs the main loop. Each frame reads touch, updates the game, stores any change and draws.

use assets::{Color, Theme};
use embedded_graphics::prelude::*;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::spi::SpiDevice;
use embedded_storage::nor_flash::NorFlash;
use game::{App, Event, Opponent, Settings, Setup};
use mipidsi::models::Model;

use crate::calibration::routine::CalibrationScreen;
use crate::calibration::{Calibration, record};
use crate::panel::Panel;
use crate::saved_game::GameStore;
use crate::settings::SettingsStore;
use crate::speaker::Speaker;
use crate::touch::Touch;

/// The theme that `CHESS_THEME` named when this crate was built, or the default one.
pub const THEME: Theme = match option_env!("CHESS_THEME") {
    Some(name) => Theme::from_name(name).expect("CHESS_THEME is not a generated theme"),
    None => Theme::DEFAULT,
};

/// The shortest frame, which is also how often touch is read.
const FRAME_MS: u32 = 10;
const RETRY_MS: u32 = 100;
/// While a clock runs, the game is stored this often as well as after each move.
const SAVE_MS: u32 = 15_000;
/// The button is debounced: it must read the same for this many frames in a row.
const BUTTON_FRAMES: u8 = 3;

/// A board's clock and delay.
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
    /// The speaker that the board's timer interrupt reads samples from.
    pub speaker: &'a Speaker,
}

/// The game together with the hardware that it runs on.
pub struct Device<'a, T, B, F, C> {
    parts: Parts<'a, T, B, F, C>,
    app: App,
    opponent: &'a mut Opponent,
    settings_store: SettingsStore,
    game_store: GameStore,
    saved_at_ms: u32,
    touch: Touch,
    boot: Button,
    calibration: Calibration,
    calibrating: Option<CalibrationScreen>,
}

/// Runs the game forever. `seed` should be random, or the computer plays the same game after every
/// power-on.
pub fn run<T: SpiDevice, B: InputPin, F: NorFlash, C: Clock>(
    mut panel: Panel<
        impl Model<ColorFormat = Color>,
        impl SpiDevice,
        impl OutputPin,
        impl OutputPin,
    >,
    parts: Parts<'_, T, B, F, C>,
    seed: u32,
) -> ! {
    let settings = Settings { theme: THEME, ..Settings::default() };
    let mut opponent = Opponent::new(Opponent::DEVICE_SLICE);
    let mut device =
        Device::new(parts, &mut opponent, Setup { settings, seed, ..Setup::default() });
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
    /// Starts with the calibration, settings and game in flash, where those are valid.
    #[inline(never)] // Its temporaries would otherwise stay on the stack for good.
    pub fn new(mut parts: Parts<'a, T, B, F, C>, opponent: &'a mut Opponent, setup: Setup) -> Self {
        let (settings_store, stored) = SettingsStore::open(&mut parts.flash, setup.settings.theme);
        let (game_store, saved) = GameStore::open(&mut parts.flash);
        let mut device = Self {
            calibration: record::load(&mut parts.flash).unwrap_or(Calibration::DEFAULT),
            parts,
            app: App::new(Setup { settings: stored.unwrap_or(setup.settings), ..setup }),
            opponent,
            settings_store,
            game_store,
            saved_at_ms: 0,
            touch: Touch::default(),
            boot: Button::default(),
            calibrating: None,
        };
        if let Some(saved) = &saved {
            device.app.restore(saved);
        }
        device
    }

    /// The game.
    pub fn app(&mut self) -> &mut App {
        &mut self.app
    }

    /// The computer's search.
    pub fn opponent(&self) -> &Opponent {
        self.opponent
    }

    /// Runs one pass of the main loop, and waits until the next is due.
    pub fn frame(&mut self, display: &mut impl DrawTarget<Color = Color>) {
        let now_ms = self.parts.clock.now_ms();
        let touch = self.touch.poll(&mut self.parts.touch, now_ms);
        // BOOT is ignored during a touch, since ending a drag would make a move.
        if self.boot.poll(&mut self.parts.boot) && touch.is_none() {
            self.calibrating = self.calibrating.is_none().then(CalibrationScreen::default);
            self.app.invalidate();
        }
        if let Some(measured) = self.calibrating.as_mut().and_then(|routine| routine.update(touch))
        {
            (self.calibration, self.calibrating) = (measured, None);
            // If flash fails, the calibration still holds until the power goes.
            let _ = record::save(&mut self.parts.flash, &measured);
        }
        match &mut self.calibrating {
            Some(routine) => {
                self.app.skip_to(now_ms);
                // It is drawn again next frame if this fails.
                let _ = routine.draw(self.app.settings().theme, display);
            }
            None => self.play(now_ms, touch.map(|raw| self.calibration.apply(raw)), display),
        }
        let spent_ms = self.parts.clock.now_ms().wrapping_sub(now_ms);
        self.parts.clock.delay_ms(FRAME_MS.saturating_sub(spent_ms));
    }

    /// Updates and draws the game, for a time and a finger that are already known.
    pub fn play(
        &mut self,
        now_ms: u32,
        finger: Option<Point>,
        display: &mut impl DrawTarget<Color = Color>,
    ) {
        let event = self.app.update(now_ms, finger, self.opponent);
        // Sound stops while flash is written, so a cue starts only after that.
        self.store_changes(event, now_ms);
        if let Some(event) = event.filter(|_| self.app.settings().has_sound) {
            self.parts.speaker.react(&event);
        }
        // After a bus error the game redraws everything by itself, next frame.
        let _ = self.app.draw(display);
    }

    /// Stores the settings or the game if `event` changed them. A flash error is ignored: both
    /// still hold until the power goes.
    #[inline(never)] // So that its record is not on the stack while the screen is drawn.
    fn store_changes(&mut self, event: Option<Event>, now_ms: u32) {
        let flash = &mut self.parts.flash;
        let has_game_changed = match event {
            Some(Event::Changed) => {
                let _ = self.settings_store.save(flash, self.app.settings());
                return;
            }
            Some(event) if event.changes_the_game() => true,
            _ => self.app.is_clock_running() && now_ms.wrapping_sub(self.saved_at_ms) >= SAVE_MS,
        };
        if has_game_changed {
            self.saved_at_ms = now_ms;
            let _ = self.game_store.save(flash, &self.app.save());
        }
    }
}

/// A debounced button.
#[derive(Default)]
struct Button {
    is_down: bool,
    /// How many frames in a row have disagreed with `is_down`.
    disagreements: u8,
}

impl Button {
    /// Reads the pin, and returns whether the button has just been pressed.
    fn poll(&mut self, pin: &mut impl InputPin) -> bool {
        let reads_down = pin.is_low().unwrap_or(false);
        self.disagreements = if reads_down == self.is_down { 0 } else { self.disagreements + 1 };
        if self.disagreements < BUTTON_FRAMES {
            return false;
        }
        *self = Self { is_down: reads_down, disagreements: 0 };
        reads_down
    }
}
