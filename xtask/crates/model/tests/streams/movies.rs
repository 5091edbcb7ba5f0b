//! Tests movies in Rust: the encoder against the reference, and the player against both.

use std::convert::Infallible;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use fastrand::Rng;
use gridsprite_runtime::inks::blend_colors;
use gridsprite_runtime::movie::{Movie, MovieError};
use gridsprite_runtime::sprite::Skin;

use crate::art::{Animation, animations, damaged};
use crate::reference;

pub const BACKGROUND: Rgb565 = Rgb565::CSS_TEAL;
/// What a panel shows where nothing has been drawn.
const UNDRAWN: Rgb565 = Rgb565::CSS_PINK;

/// The ink of each value is that value times this.
pub const INK_STEP: u16 = 251;

static INKS: [Rgb565; 256] = {
    let mut inks = [BACKGROUND; 256];
    let mut value = 0;
    while value < 256 {
        let code = value * INK_STEP;
        inks[value as usize] = Rgb565::new((code >> 11) as u8, (code >> 5) as u8, code as u8);
        value += 1;
    }
    inks
};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Plain;

impl Skin for Plain {
    type Theme = ();
    type Color = Rgb565;

    fn inks(self, (): ()) -> &'static [Rgb565] {
        &INKS
    }
}

/// Returns the colour that a value shows as, on the background.
pub fn shown(value: u32, format: u8) -> Rgb565 {
    let (code, alpha) = if format & 4 == 0 { (value, 255) } else { (value >> 8, value as u8) };
    let color = match format & 3 {
        2 => RawU16::new(code as u16).into(),
        3 => Rgb888::new((code >> 16) as u8, (code >> 8) as u8, code as u8).into(),
        _ => INKS[code as usize],
    };
    blend_colors(BACKGROUND, color, if format & 8 != 0 && code == 0 { 0 } else { alpha })
}

/// A panel that panics at any pixel outside it, and counts those that it is sent.
struct Panel {
    size: Size,
    pixels: Vec<Rgb565>,
    sent: usize,
}

impl Panel {
    fn new(size: Size) -> Self {
        Self { size, pixels: vec![UNDRAWN; (size.width * size.height) as usize], sent: 0 }
    }
}

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Panel {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            assert!(self.bounding_box().contains(point));
            self.pixels[(point.y * self.size.width as i32 + point.x) as usize] = color;
            self.sent += 1;
        }
        Ok(())
    }
}

#[test]
fn the_reference_plays_what_the_encoder_was_given() {
    for Animation { movie, format, frames, .. } in animations() {
        assert!(reference::play(&movie.bytes) == (format, frames), "{format}, {:?}", movie.needs);
    }
}

#[test]
fn the_player_draws_every_frame_twice_over_wherever_it_is_put() {
    let mut rng = Rng::with_seed(1);
    for Animation { movie, size, format, frames } in animations() {
        let movie = Movie::<Plain>::from_bytes(&movie.bytes).unwrap();
        let own_size = Size::new(size.width as u32, size.height as u32);
        assert_eq!((movie.size(), movie.frame_count()), (own_size, frames.len()));
        assert_eq!(movie.duration_ms() as usize, frames.iter().map(|frame| frame.0).sum());

        let area = Rectangle::new(Point::new(rng.i32(-9..9), rng.i32(-9..9)), own_size);
        let mut panel = Panel::new(Size::new(70, 24));
        let mut player = movie.player(Plain, ());
        for number in (0..frames.len()).cycle().take(2 * frames.len()) {
            let (ms, values) = &frames[number];
            assert_eq!(player.next_frame(), number);
            panel.sent = 0;
            assert_eq!(player.draw_next(&mut panel, area.top_left, BACKGROUND), Ok(*ms as u16));
            let expected = panel.bounding_box().points().map(|point| {
                let at = point - area.top_left;
                let value = || values[at.y as usize * size.width + at.x as usize];
                if area.contains(point) { shown(value(), format) } else { UNDRAWN }
            });
            assert!(expected.eq(panel.pixels.iter().copied()), "frame {number} in format {format}");
            if number > 0 && *values == frames[number - 1].1 {
                assert_eq!(panel.sent, 0);
            }
        }
    }
}

/// Movies are stored by users, so these bytes must play the same for ever.
#[test]
fn the_documented_example_holds() {
    let bytes = [
        &[0x01, 0x04, 0x03, 0x02, 0x64, 0x01, 0x0D, 0x00, 0x00, 0x04, 0x03, 0x0A][..],
        &[0x02, 0x00, 0x02, 0x05, 0x02, 0x00, 0x02, 0x05, 0x04, 0x07],
        &[0xC8, 0x01, 0x01, 0x28, 0x01, 0x02, 0x03, 0x01, 0x0F, 0x02, 0x1F, 0x10],
    ]
    .concat();
    let frames =
        [(100, [0, 0, 5, 5, 0, 0, 5, 5, 7, 7, 7, 7]), (200, [0, 0, 5, 5, 0, 0, 5, 5, 7, 1, 7, 1])];
    let mut player = Movie::<Plain>::from_bytes(&bytes).unwrap().player(Plain, ());
    let mut panel = Panel::new(Size::new(4, 3));
    for (ms, values) in frames {
        assert_eq!(player.draw_next(&mut panel, Point::zero(), BACKGROUND), Ok(ms));
        assert_eq!(panel.pixels, values.map(|value: usize| INKS[value]));
    }
    assert_eq!(panel.sent, 12 + 2);
    for end in 0..bytes.len() {
        assert_eq!(Movie::<Plain>::from_bytes(&bytes[..end]), Err(MovieError::Damaged));
    }
}

#[test]
fn a_damaged_movie_is_refused_or_stays_within_its_rectangle() {
    let mut rng = Rng::with_seed(2);
    let (mut played, mut refused) = (0, 0);
    for animation in animations() {
        for _ in 0..5 {
            let bytes = damaged(&mut rng, &animation.movie.bytes);
            let Ok(movie) = Movie::<Plain>::from_bytes(&bytes) else {
                refused += 1;
                continue;
            };
            let mut panel = Panel::new(Size::new(110, 40));
            let mut player = movie.player(Plain, ());
            for _ in 0..movie.frame_count() {
                player.draw_next(&mut panel, Point::new(2, 2), BACKGROUND).unwrap();
            }
            let area = Rectangle::new(Point::new(2, 2), movie.size());
            let mut pixels = panel.bounding_box().points().zip(&panel.pixels);
            assert!(pixels.all(|(point, &color)| area.contains(point) || color == UNDRAWN));
            played += 1;
        }
    }
    assert!(played > 100 && refused > 100, "{played} played, and {refused} were refused");
}
