//! Runs the game and its drivers on an emulated RISC-V CPU, wired to models of the chips.
//!
//! It plays `script.txt` from the position in `fen.txt`, writes its screens to `screens.bin`, and
//! prints what it measured as one line of JSON. `cargo xtask firmware emulator` drives it.

#![no_std]
#![no_main]

mod host;
mod meter;
mod stack;

use core::cell::{Cell, RefCell};

use assets::Color;
use device::panel::{self, Panel};
use device::{Device, Parts, Speaker};
use embedded_graphics::prelude::*;
use embedded_hal::delay::DelayNs;
use game::script::{self, ScriptHost, ScriptRunner};
use game::{App, Opponent, SAMPLE_RATE, Setup};
use semihosting::{io, println};
use wires::{Flash, FlashBus, Glass, Ili9341, Noise, Pin, Wired, Xpt2046};

use self::host::{Screens, fail};
use self::meter::{Figures, Metered, instructions};

const LARGEST_SCRIPT: usize = 4 << 20;

static SPEAKER: Speaker = Speaker::new();

/// The hardware outside the microcontroller.
struct World<'a> {
    lcd: Wired<Ili9341<'a>>,
    data_command: &'a Cell<bool>,
    touch: Wired<Xpt2046>,
    boot: Cell<bool>,
    flash: RefCell<Flash>,
    now_ms: Cell<u32>,
}

#[riscv_rt::entry]
fn main() -> ! {
    let (mut script, mut fen) = ([0; LARGEST_SCRIPT], [0; 256]);
    let (script, fen) = (host::read(c"script.txt", &mut script), host::read(c"fen.txt", &mut fen));
    if let Some(fault) = script::parse(script).find_map(Result::err) {
        fail(format_args!("line {} of the script: {fault}", fault.line));
    }
    let mut setup = Setup::default();
    setup.settings.theme = device::THEME;
    if !fen.is_empty() {
        setup.position = fen.parse().unwrap_or_else(|cause| fail(format_args!("bad FEN: {cause}")));
    }
    let data_command = Cell::new(false);
    let world = World {
        lcd: Wired::new(Ili9341::new(Glass::CYD, &data_command)),
        data_command: &data_command,
        touch: Wired::new(Xpt2046::new(Noise::default(), 0)),
        boot: Cell::new(true),
        flash: RefCell::new(Flash::BLANK),
        now_ms: Cell::new(0),
    };
    let (played, stack_bytes) = stack::measure(&mut || firmware(&world, setup, script));
    match played {
        // This closes the JSON object that `firmware` began to print.
        Ok(()) => println!(r#""stack_bytes":{stack_bytes}}}"#),
        Err(error) => fail(format_args!("cannot save a screen: {error}")),
    }
    semihosting::process::exit(0)
}

/// Plays the script. Everything that a board would hold in its own RAM is on this function's stack.
fn firmware<'w>(world: &'w World<'w>, setup: Setup, script: &str) -> io::Result<()> {
    let mut panel = Panel::new(panel::ILI9341, &world.lcd, Pin(world.data_command));
    let display = panel.open(&mut Clock(&world.now_ms)).expect("the model's bus has no fault");
    let parts = Parts {
        touch: &world.touch,
        boot: Pin(&world.boot),
        flash: FlashBus(&world.flash),
        clock: Clock(&world.now_ms),
        speaker: &SPEAKER,
    };
    let mut opponent = Opponent::new(script::SLICE);
    let mut device = Device::new(parts, &mut opponent, setup);
    let mut run = Run {
        world,
        device: &mut device,
        display: Metered::new(display),
        screens: Screens::create()?,
        figures: Figures::default(),
        finger: None,
        now_ms: 0,
    };
    run.frame(0, None)?;
    let mut runner = ScriptRunner::default();
    script::parse(script).flatten().try_for_each(|command| runner.run(command, &mut run))?;
    run.shot("")?;
    let (fen, bytes_sent) = (*run.app().game().position(), world.lcd.chip.borrow().pixel_bytes);
    semihosting::print!(r#"{{"fen":"{fen}","bytes_sent":{bytes_sent},{},"#, run.figures);
    run.calibrate();
    Ok(())
}

struct Run<'a, 'o, 'w, D> {
    world: &'w World<'w>,
    device: &'a mut Device<'o, &'w Wired<Xpt2046>, Pin<'w>, FlashBus<'w>, Clock<'w>>,
    display: Metered<D>,
    screens: Screens,
    figures: Figures,
    finger: Option<Point>,
    now_ms: u32,
}

impl<D: DrawTarget<Color = Color>> Run<'_, '_, '_, D> {
    /// Runs a calibration through the main loop. A script's finger bypasses the touch driver, so
    /// without this the stack's high-water mark would cover neither.
    fn calibrate(&mut self) {
        // Each step is the BOOT pin, which is low while pressed, and the raw reading of a touch.
        // The three readings are those of the calibration's targets, each pressed and then released.
        let presses =
            [[3470, 670], [670, 670], [3470, 3470]].map(|at| [(true, Some(at)), (true, None)]);
        for &(boot, finger) in [(false, None)].iter().chain(presses.as_flattened()) {
            self.world.boot.set(boot);
            self.world.touch.chip.borrow_mut().finger = finger;
            (0..10).for_each(|_| self.device.frame(&mut self.display));
        }
        assert!(self.world.flash.borrow().data[0] != u8::MAX, "the calibration was not stored");
    }
}

impl<D: DrawTarget<Color = Color>> ScriptHost for Run<'_, '_, '_, D> {
    type Error = io::Error;

    fn app(&mut self) -> &mut App {
        self.device.app()
    }

    fn frame(&mut self, ms: u32, finger: Option<Point>) -> io::Result<()> {
        self.now_ms = self.now_ms.wrapping_add(ms);
        for _ in 0..ms * SAMPLE_RATE / 1000 {
            let start = instructions();
            core::hint::black_box(SPEAKER.level());
            self.figures.sample(instructions().wrapping_sub(start));
        }
        let (searched, start) = (self.device.opponent().nodes(), instructions());
        self.device.play(self.now_ms, finger, &mut self.display);
        let cost = self.display.cost_since(start);
        let last = core::mem::replace(&mut self.finger, finger);
        self.figures.frame(cost, last.zip(finger));
        let nodes = self.device.opponent().nodes();
        // If the count has fallen, a new search has begun.
        self.figures.record_search(nodes.checked_sub(searched).unwrap_or(nodes), cost);
        Ok(())
    }

    fn shot(&mut self, path: &str) -> io::Result<()> {
        self.screens.add(path, self.world.lcd.chip.borrow().seen())
    }
}

/// A clock that advances only when the firmware waits.
struct Clock<'a>(&'a Cell<u32>);

impl DelayNs for Clock<'_> {
    fn delay_ns(&mut self, ns: u32) {
        self.0.set(self.0.get().wrapping_add(ns / 1_000_000));
    }
}

impl device::Clock for Clock<'_> {
    fn now_ms(&self) -> u32 {
        self.0.get()
    }
}
