use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565};
use embedded_graphics::prelude::*;

use crate::inks::{Inks, blend_colors};
use crate::ramp::Ramp;

#[test]
fn a_blend_starts_and_ends_exactly_and_stays_within_a_level_of_the_line() {
    let mut rng = fastrand::Rng::with_seed(1);
    for packed in 0..=u16::MAX {
        let [from, to] = [packed, rng.u16(..)].map(|word| Rgb565::from(RawU16::new(word)));
        assert_eq!([0, 255].map(|amount| blend_colors(from, to, amount)), [from, to]);
        let amount = rng.u8(..);
        let blend = blend_colors(from, to, amount);
        for channel in [Rgb565::r, Rgb565::g, Rgb565::b] {
            let [from, to, blend] = [from, to, blend].map(|color| f32::from(channel(&color)));
            assert!((from + (to - from) * f32::from(amount) / 255.0 - blend).abs() < 0.75);
        }
    }
}

#[test]
fn a_ramp_equals_a_blend_at_every_alpha() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let [from, to] = [rng.u16(..), rng.u16(..)].map(|word| Rgb565::from(RawU16::new(word)));
        let [dark, light] = [rng.u8(..16), rng.u8(..16)].map(Gray4::new);
        let (colors, greys) = (Ramp::new(from, to), Ramp::new(dark, light));
        for alpha in 0..=u8::MAX {
            assert_eq!(colors.at(alpha), blend_colors(from, to, alpha));
            assert_eq!(greys.at(alpha), blend_colors(dark, light, alpha));
        }
        assert_eq!([0, u8::MAX].map(|alpha| Ramp::ends(from, to).at(alpha)), [from, to]);
    }
}

#[test]
fn grey_and_mono_inks_fade_too() {
    let greys = Inks([0, 6, 15].map(Gray4::new));
    assert_eq!(greys.faded(Gray4::BLACK, 0), greys);
    assert_eq!(greys.faded(Gray4::BLACK, 170), Inks([0, 2, 5].map(Gray4::new)));
    let fade = |amount| blend_colors(BinaryColor::On, BinaryColor::Off, amount);
    assert_eq!([fade(100), fade(155)], [BinaryColor::On, BinaryColor::Off]);
}

#[test]
fn a_tint_keeps_what_its_light_has() {
    let inks = Inks([Rgb565::WHITE, Rgb565::new(10, 20, 30), Rgb565::BLUE]);
    assert_eq!(inks.tinted(Rgb565::WHITE), inks);
    assert_eq!(
        inks.tinted(Rgb565::YELLOW),
        Inks([Rgb565::YELLOW, Rgb565::new(10, 20, 0), Rgb565::BLACK])
    );
}

#[test]
fn a_cycle_moves_only_its_range_in_either_direction() {
    let inks = Inks([0, 1, 2, 3, 4].map(Gray4::new));
    let levels = |inks: Inks<Gray4, 5>| inks.0.map(|ink| ink.luma());
    assert_eq!(levels(inks.cycled(1..4, 1)), [0, 3, 1, 2, 4]);
    assert_eq!(levels(inks.cycled(1..=3, -1)), [0, 2, 3, 1, 4]);
    assert_eq!(levels(inks.cycled(3..99, i32::MAX)), [0, 1, 2, 4, 3]);
    assert_eq!([inks.cycled(.., 5), inks.cycled(7.., 1), inks.cycled(2..2, 1)], [inks; 3]);
}
