//! The command stream, decoded into pixels.

use std::cell::Cell;
use std::convert::Infallible;

use device::panel::{self, Panel};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_hal::digital::{ErrorType, OutputPin};
use wires::{Glass, Ili9341, Pin, Wired};

use crate::board::{Board, Ticks};

/// En passant, an underpromotion, castling, captures and a check.
const GAME: &str = "e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 d6c7 e7e6 c7b8n f8c5 g1f3 e8g8 f1a6 c5f2";

#[test]
fn a_game_through_both_models_ends_on_the_simulators_screen() {
    for seed in 0..6 {
        Board { seed, ..Board::default() }.power_on(|user| {
            user.play(GAME);
            assert!(user.shows(GAME), "seed {seed} reached {}", user.fen);
        });
    }
}

#[test]
fn each_kind_of_glass_is_right_with_its_own_settings_and_no_others() {
    let flags = |bits: u8| (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
    for (glass_bits, setting_bits) in (0..8).flat_map(|bits| [(bits, bits), (bits, (bits + 1) % 8)])
    {
        let (bgr, inverted, mirrored) = flags(glass_bits);
        let board = Board { glass: Glass { bgr, inverted, mirrored }, ..Board::default() };
        let (mut ili9341, mut st7789) = (panel::ILI9341, panel::ST7789_CYD);
        (ili9341.bgr, ili9341.inverted, ili9341.mirrored) = flags(setting_bits);
        (st7789.bgr, st7789.inverted, st7789.mirrored) = flags(setting_bits);
        board.power_on_with(ili9341, |user| assert_eq!(user.shows(""), glass_bits == setting_bits));
        board.power_on_with(st7789, |user| assert_eq!(user.shows(""), glass_bits == setting_bits));
    }
}

#[test]
fn a_bus_error_anywhere_in_a_frame_is_followed_by_a_full_redraw() {
    for after in [0, 1, 3, 7, 10, 12, 501] {
        Board::default().power_on(|user| {
            let before = user.pixel_bytes();
            user.lcd_fails_after.set(Some(after));
            user.play("e2e4");
            assert!(user.shows("e2e4"));
            assert!(user.pixel_bytes() - before > 153_600);
        });
    }
}

#[test]
fn a_bus_error_at_start_up_can_be_retried() {
    let (data_command, time) = (Cell::new(false), Cell::new(0));
    let lcd = Wired::new(Ili9341::new(Glass::CYD, &data_command));
    let mut panel = Panel::new(panel::ILI9341, &lcd, Pin(&data_command));
    lcd.fails_after.set(Some(4));
    assert!(panel.open(&mut Ticks(&time)).is_none());
    assert_eq!(lcd.chip.borrow().seen().next(), Some(u16::MAX), "still asleep");
    let mut display = panel.open(&mut Ticks(&time)).unwrap();
    assert!(display.clear(Rgb565::RED).is_ok());
    assert!(lcd.chip.borrow().seen().all(|color| color == Rgb565::RED.into_storage()));
}

#[test]
fn a_cue_plays_to_its_end_with_no_frame_drawn() {
    Board::default().power_on(|user| {
        assert_eq!(user.speaker.level(), 128);
        user.play("e2e4");
        let levels: Vec<u8> = (0..2000).map(|_| user.speaker.level()).collect();
        // The cue is 55 ms, or 1,212 samples, and the last of its fade is too quiet for eight bits.
        let sounds = |part: &[u8]| part.iter().any(|level| *level != 128);
        assert_eq!(sounds(&levels[1100..1212]), cfg!(feature = "sound"));
        assert!(!sounds(&levels[1212..]));
    });
}

#[test]
fn only_the_board_with_two_ports_has_its_gamma_changed_and_changed_back() {
    Board::default().power_on_with(panel::ST7789_CYD, |user| assert_eq!(user.gamma_curves, [2, 1]));
    Board::default().power_on(|user| assert_eq!(user.gamma_curves, [0, 0]));
}

/// A pin that records each level that it is given, and when.
struct Probe<'a>(&'a Cell<u64>, &'a mut Vec<(bool, u64)>);

impl ErrorType for Probe<'_> {
    type Error = Infallible;
}

impl OutputPin for Probe<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.1.push((false, self.0.get()));
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.1.push((true, self.0.get()));
        Ok(())
    }
}

#[test]
fn reset_is_pulsed_as_the_data_sheet_asks_and_need_not_be_connected() {
    let (data_command, time, mut levels) = (Cell::new(false), Cell::new(0), Vec::new());
    let lcd = Wired::new(Ili9341::new(Glass::CYD, &data_command));
    let panel = Panel::new(panel::ILI9341, &lcd, Pin(&data_command));
    let mut panel = panel.with_reset(Probe(&time, &mut levels));
    // With the bus failing at its first byte, the clock stops at the first command.
    lcd.fails_after.set(Some(0));
    assert!(panel.open(&mut Ticks(&time)).is_none());
    let first_command = time.get();
    assert!(panel.open(&mut Ticks(&time)).unwrap().clear(Rgb565::RED).is_ok());
    assert!(lcd.chip.borrow().seen().all(|color| color == Rgb565::RED.into_storage()));

    let [(false, fell), (true, rose), ..] = levels[..] else { panic!("{levels:?}") };
    assert!(rose - fell >= 10_000 && first_command - rose >= 120_000_000);
}
