//! Tests how a sprite finds its frames, in tables written as the emitter writes them.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;

use crate::layout::{Alpha, Compression, FrameLayout};
use crate::sprite::{Skin, Sprite};
use crate::table::{FrameTable, Header, Place, Strip};

#[derive(Clone, Copy, Debug)]
struct Plain;

impl Skin for Plain {
    type Theme = ();
    type Color = Rgb565;

    fn inks(self, (): ()) -> &'static [Rgb565] {
        &[Rgb565::BLACK, Rgb565::WHITE]
    }
}

/// Each frame is one byte.
static HEADER: Header = Header {
    marks: crate::marks::UNMARKED,
    layout: FrameLayout::new(Size::new(8, 1), 1, true, Alpha::Cut, Compression::None),
    first_ink: [0],
    ms: 10,
    pivot: (0, 0),
};

static EVEN: Sprite<Plain> = Sprite::strip(&[1, 2, 3], &HEADER);

static UNEVEN: Sprite<Plain> = Sprite::table(&FrameTable {
    strips: &[Strip(&[1, 2], &HEADER), Strip(&[3], &HEADER)],
    places: &[Place(0, 1), Place(1, 0), Place(0, 0)],
    ms: &[5, 20, 10],
});

fn byte(frame: Sprite<Plain>) -> u8 {
    assert_eq!(frame.frame_count(), 1);
    frame.bytes().unwrap()[0]
}

#[test]
fn frame_numbers_wrap_around() {
    assert_eq!([0, 1, 2, 3].map(|index| byte(EVEN.frame(index))), [1, 2, 3, 1]);
    assert_eq!([0, 1, 2, 3].map(|index| byte(UNEVEN.frame(index))), [2, 3, 1, 2]);
}

#[test]
fn an_animation_loops_or_stays_on_its_last_frame() {
    assert_eq!([EVEN.duration_ms(), UNEVEN.duration_ms()], [30, 35]);
    assert_eq!([9, 10, 29, 30].map(|ms| byte(EVEN.frame_at(ms))), [1, 2, 3, 1]);
    assert_eq!([4, 5, 24, 25, 35].map(|ms| byte(UNEVEN.frame_at(ms))), [2, 3, 3, 1, 2]);
    assert_eq!([EVEN, UNEVEN].map(|sprite| byte(sprite.frame_once_at(u32::MAX))), [3, 1]);
}

#[test]
fn frames_are_equal_by_pixels_and_length_wherever_they_are_stored() {
    assert_eq!(EVEN.frame(0), UNEVEN.frame(2));
    assert_ne!(EVEN.frame(1), UNEVEN.frame(0));
    assert_ne!(EVEN, UNEVEN);
}
