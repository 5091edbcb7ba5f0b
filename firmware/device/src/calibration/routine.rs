//! Runs the calibration screen, which asks for three touches.

use assets::{Color, Role, Theme, fonts};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Alignment, Text};
use game::SCREEN;

use super::{Calibration, TARGETS};
use crate::touch::RawPoint;

/// A press is averaged over this many frames at most.
const MAX_SAMPLES: i32 = 256;
const CROSS: [Size; 2] = [Size::new(25, 3), Size::new(3, 25)];
const PROMPTS: [&str; 3] = ["1 of 3", "2 of 3", "3 of 3"];

#[derive(Default)]
pub(crate) struct CalibrationScreen {
    /// The sum of each target's samples, and their number.
    presses: [(Point, i32); 3],
    target: usize,
    is_retry: bool,
    is_drawn: bool,
}

impl CalibrationScreen {
    /// Takes one frame's touch, and gives the calibration once the third press has ended.
    pub fn update(&mut self, touch: Option<RawPoint>) -> Option<Calibration> {
        let (sum, count) = &mut self.presses[self.target];
        match touch {
            Some(RawPoint(at)) if *count < MAX_SAMPLES => (*sum, *count) = (*sum + at, *count + 1),
            None if *count > 0 && self.target + 1 < TARGETS.len() => {
                (self.target, self.is_drawn) = (self.target + 1, false);
            }
            None if *count > 0 => {
                let readings = self.presses.map(|(sum, count)| RawPoint(sum / count));
                *self = Self { is_retry: true, ..Self::default() };
                return Calibration::new(readings);
            }
            _ => {}
        }
        None
    }

    /// Draws the screen if it has changed, or if the last attempt failed.
    pub fn draw<D: DrawTarget<Color = Color>>(
        &mut self,
        theme: Theme,
        display: &mut D,
    ) -> Result<(), D::Error> {
        if self.is_drawn {
            return Ok(());
        }
        let ink = theme.color(Role::PanelText);
        display.clear(theme.color(Role::Panel))?;
        for bar in CROSS {
            display.fill_solid(&Rectangle::with_center(TARGETS[self.target], bar), ink)?;
        }
        let advice = if self.is_retry { "That did not fit. Once more:" } else { "" };
        let lines = [advice, "Touch the cross", PROMPTS[self.target], "", "BOOT cancels"];
        for (row, line) in (-2..).zip(lines) {
            let at = SCREEN.center() + Point::new(0, 16 * row);
            Text::with_alignment(line, at, fonts::TEXT.style(ink), Alignment::Center)
                .draw(display)?;
        }
        self.is_drawn = true;
        Ok(())
    }
}
