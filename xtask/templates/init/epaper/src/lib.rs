//! A photo with a caption, on Waveshare's 5.65-inch e-paper of seven colours.

#![no_std]

pub mod assets;

use embedded_graphics::image::Image;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Text};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::spi::SpiDevice;
use epd_waveshare::epd5in65f::{Display5in65f, Epd5in65f};
use epd_waveshare::prelude::WaveshareDisplay;

use self::assets::{Color, Theme, fonts, photos};

const BASELINE: i32 = 427;

/// Draws the photo and its caption into the driver's buffer.
pub fn draw(page: &mut Display5in65f) {
    let mut page = page.color_converted::<Color>();
    let photo = photos::LAKE.image(photos::Skin::Default, Theme::DEFAULT);
    let title = fonts::TEXT.style(Color::BLACK);
    let date = fonts::TEXT.style(Color::RED);

    let Ok(()) = page.clear(Color::WHITE);
    let Ok(()) = Image::new(&photo, Point::zero()).draw(&mut page);
    let Ok(_) = Text::new("Evening at the lake", Point::new(20, BASELINE), title).draw(&mut page);
    let right = Point::new(579, BASELINE);
    let Ok(_) = Text::with_alignment("Day 3", right, date, Alignment::Right).draw(&mut page);
}

/// Sends a page to the panel, which keeps it with no power.
pub fn show<Spi: SpiDevice>(
    page: &Display5in65f,
    spi: &mut Spi,
    busy: impl InputPin,
    data_command: impl OutputPin,
    reset: impl OutputPin,
    delay: &mut impl DelayNs,
) -> Result<(), Spi::Error> {
    let mut panel = Epd5in65f::new(spi, busy, data_command, reset, delay, None)?;
    panel.update_and_display_frame(spi, page.buffer(), delay)?;
    panel.sleep(spi, delay)
}
