//! Builds a board from models of its chips, and simulates a user's touches on it.

use std::cell::{Cell, RefCell};

use assets::Theme;
use chess::{Move, Square};
use device::panel::{self, Panel, PanelKind};
use device::{Clock, Device, Parts, Speaker};
use embedded_graphics::prelude::*;
use embedded_hal::delay::DelayNs;
use game::{Opponent, SavedGame, Settings, Setup};
use mipidsi::models::Model;
use sim::Simulation;
use wires::{Flash, FlashBus, Glass, Ili9341, Noise, Pin, Wired, Xpt2046};

pub const NOISY: Noise = Noise { jitter: 10, spikes: 30, dropouts: 10 };

/// Maps a pixel to what the touch film reads there.
pub type Film = fn(Point) -> [i32; 2];

/// A film that reads from 320 to 3820, with X falling from left to right.
pub const USUAL_FILM: Film = |at| [3820 - at.x * 3500 / 240, 320 + at.y * 3500 / 320];

pub struct Board {
    pub glass: Glass,
    pub film: Film,
    pub noise: Noise,
    pub seed: u64,
    /// The theme that the firmware was built with.
    pub theme: Theme,
    pub flash: RefCell<Flash>,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            glass: Glass::CYD,
            film: USUAL_FILM,
            noise: NOISY,
            seed: 0,
            theme: Theme::Wood,
            flash: RefCell::new(Flash::BLANK),
        }
    }
}

pub struct Ticks<'a>(pub &'a Cell<u64>);

impl DelayNs for Ticks<'_> {
    fn delay_ns(&mut self, ns: u32) {
        self.0.set(self.0.get() + u64::from(ns));
    }
}

impl Clock for Ticks<'_> {
    fn now_ms(&self) -> u32 {
        // The clock wraps two seconds after power-on, so that every test crosses the wrap.
        ((self.0.get() / 1_000_000) as u32).wrapping_sub(2000)
    }
}

fn setup(theme: Theme) -> Setup {
    Setup { settings: Settings { theme, ..Settings::default() }, ..Setup::default() }
}

impl Board {
    pub fn power_on(&self, play: impl FnOnce(&mut User<'_>)) {
        self.power_on_with(panel::ILI9341, play);
    }

    pub fn power_on_with(
        &self,
        kind: PanelKind<impl Model<ColorFormat = assets::Color>>,
        play: impl FnOnce(&mut User<'_>),
    ) {
        let (data_command, boot, time) = (Cell::new(false), Cell::new(true), Cell::new(0));
        let lcd = Wired::new(Ili9341::new(self.glass, &data_command));
        let (touch, speaker) = (Wired::new(Xpt2046::new(self.noise, self.seed)), Speaker::new());
        let mut panel = Panel::new(kind, &lcd, Pin(&data_command));
        let mut display = panel.open(&mut Ticks(&time)).unwrap();
        let parts = Parts {
            touch: &touch,
            boot: Pin(&boot),
            flash: FlashBus(&self.flash),
            clock: Ticks(&time),
            speaker: &speaker,
        };
        let mut opponent = Opponent::new(Opponent::DEVICE_SLICE);
        let mut device = Device::new(parts, &mut opponent, setup(self.theme));
        let settings = *device.app().settings();
        let game = device.app().save();
        let mut frame = || {
            device.frame(&mut display);
            device.app().game().position().to_string()
        };
        let fen = frame();
        let gamma_curves = lcd.chip.borrow().gamma_curves;
        let lcd_view = || (lcd.chip.borrow().seen().collect(), lcd.chip.borrow().pixel_bytes);
        play(&mut User {
            frame: &mut frame,
            lcd_view: &lcd_view,
            lcd_fails_after: &lcd.fails_after,
            touch: &touch,
            boot: &boot,
            speaker: &speaker,
            film: self.film,
            fen,
            settings,
            game,
            gamma_curves,
        });
    }
}

pub struct User<'a> {
    frame: &'a mut dyn FnMut() -> String,
    lcd_view: &'a dyn Fn() -> (Vec<u16>, u64),
    pub lcd_fails_after: &'a Cell<Option<u32>>,
    pub touch: &'a Wired<Xpt2046>,
    pub boot: &'a Cell<bool>,
    pub speaker: &'a Speaker,
    film: Film,
    /// The position after the last frame.
    pub fen: String,
    /// The settings as they were at power-on, which is also when the two fields below were read.
    pub settings: Settings,
    pub game: SavedGame,
    pub gamma_curves: [u8; 2],
}

pub fn center(square: &str) -> Point {
    let square: Square = square.parse().unwrap();
    Point::new(square.file().into(), 7 - i32::from(square.rank())) * 30 + Point::new(15, 15)
}

impl User<'_> {
    pub fn wait(&mut self, ms: u32) {
        for _ in 0..ms / 10 {
            self.fen = (self.frame)();
        }
    }

    pub fn hold(&mut self, finger: Option<Point>, ms: u32) {
        self.touch.chip.borrow_mut().finger = finger.map(self.film);
        self.wait(ms);
    }

    pub fn tap(&mut self, at: Point) {
        // A new screen takes no press for a moment.
        self.wait(400);
        self.hold(Some(at), 120);
        self.hold(None, 100);
    }

    /// Picks a piece up and takes it to its square, without letting go.
    pub fn carry(&mut self, from: Point, to: Point) {
        self.hold(Some(from), 100);
        for step in 1..=12 {
            self.hold(Some(from + (to - from) * step / 12), 10);
        }
        self.wait(80);
    }

    pub fn play(&mut self, moves: &str) {
        for word in moves.split_whitespace() {
            self.carry(center(&word[..2]), center(&word[2..4]));
            self.hold(None, 100);
            if let Some(kind) = word.parse::<Move>().unwrap().promotion {
                self.tap(Point::new(45 + 50 * (4 - kind.index() as i32), 120));
            }
        }
    }

    pub fn press_boot(&mut self) {
        for (level, ms) in
            [(false, 10), (true, 10), (false, 60), (true, 10), (false, 10), (true, 60)]
        {
            self.boot.set(level);
            self.wait(ms);
        }
    }

    pub fn screen(&self) -> Vec<u16> {
        (self.lcd_view)().0
    }

    pub fn pixel_bytes(&self) -> u64 {
        (self.lcd_view)().1
    }

    /// Returns whether the screen, once any debris has settled, equals the simulator's after these
    /// moves.
    pub fn shows(&mut self, moves: &str) -> bool {
        self.wait(1200);
        let mut simulation = Simulation::new(setup(self.settings.theme));
        let script: String =
            moves.split_whitespace().flat_map(|word| ["move ", word, "\n"]).collect();
        simulation.play("moves", &(script + "wait 1200")).unwrap();
        assert_eq!(simulation.report().moves.len(), moves.split_whitespace().count());
        self.screen().into_iter().eq(simulation
            .panel
            .pixels()
            .iter()
            .map(|color| color.into_storage()))
    }
}
