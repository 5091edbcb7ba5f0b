//! Takes one median-filtered reading from an XPT2046 touch controller.
//!
//! Pressure is polled, so its interrupt line need not be wired.

use embedded_graphics::prelude::Point;
use embedded_hal::spi::SpiDevice;

// Control bytes for 12-bit differential conversions. The low bit keeps the converter powered.
const Y: u8 = 0x91;
const Z1: u8 = 0xB1;
const Z2: u8 = 0xC1;
const X: u8 = 0xD1;
const Z2_THEN_SLEEP: u8 = Z2 & !1;

const FULL_SCALE: i32 = 4095;
const MIN_PRESSURE: i32 = 400;
/// The middle three of an axis's five samples must lie within this.
const WIDEST_SPREAD: i32 = 80;

pub(super) enum Reading {
    Released,
    /// Pressed, but the samples disagree.
    Unsteady,
    At(Point),
}

pub(super) fn read<S: SpiDevice>(spi: &mut S) -> Result<Reading, S::Error> {
    let [z1, z2] = convert(spi, [Z1, Z2_THEN_SLEEP])?;
    if !is_pressed(z1, z2) {
        return Ok(Reading::Released);
    }
    // The first sample of an axis is taken before the panel has settled.
    let [_, xs @ ..] = convert(spi, [X; 6])?;
    let [_, ys @ .., z1, z2] = convert(spi, [Y, Y, Y, Y, Y, Y, Z1, Z2_THEN_SLEEP])?;
    // A finger that lifted meanwhile leaves samples that agree and are wrong.
    if !is_pressed(z1, z2) {
        return Ok(Reading::Released);
    }
    Ok(median(xs).zip(median(ys)).map_or(Reading::Unsteady, |at| Reading::At(Point::from(at))))
}

/// Returns whether the pressure readings show a touch. `z1` must be off both rails, or a stuck data
/// line would read as the hardest of presses.
fn is_pressed(z1: i32, z2: i32) -> bool {
    (1..FULL_SCALE).contains(&z1) && z1 + FULL_SCALE - z2 >= MIN_PRESSURE
}

fn median(mut samples: [i32; 5]) -> Option<i32> {
    // This is an insertion sort, since the standard sort costs kilobytes of flash.
    for end in 1..samples.len() {
        for at in (1..=end).rev() {
            if samples[at] < samples[at - 1] {
                samples.swap(at, at - 1);
            }
        }
    }
    (samples[3] - samples[1] <= WIDEST_SPREAD).then_some(samples[2])
}

/// Runs a conversion for each command. A result comes back in the two bytes after its command, one
/// busy clock late.
fn convert<S: SpiDevice, const N: usize>(
    spi: &mut S,
    commands: [u8; N],
) -> Result<[i32; N], S::Error> {
    let mut frames = commands.map(|command| [command, 0, 0]);
    spi.transfer_in_place(frames.as_flattened_mut())?;
    Ok(frames.map(|[_, high, low]| i32::from(u16::from_be_bytes([high, low]) >> 3) & FULL_SCALE))
}
