//! Filters a resistive panel's noisy readings into a steady position, in the controller's units.

mod xpt2046;

use embedded_graphics::prelude::Point;
use embedded_hal::spi::SpiDevice;

use self::xpt2046::Reading;

/// A finger has lifted once it has been missed for this long, and this many times. Anything
/// shorter is a dropout.
const RELEASE_MS: u32 = 50;
const RELEASE_MISSES: u8 = 3;
/// Two readings in a row agree if they are within this distance, which is about 25 pixels.
const JUMP: i32 = 350;
/// A smaller change, of a pixel or two, is noise. Ignoring it keeps a held piece still.
const DEAD_BAND: i32 = 24;

/// A position as the converter reads it: X and Y as its data sheet names them, 0 to 4095.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawPoint(pub Point);

impl RawPoint {
    fn is_within(self, distance: i32, other: Self) -> bool {
        let Point { x, y } = (self.0 - other.0).abs();
        x.max(y) <= distance
    }
}

#[derive(Default)]
pub(crate) struct Touch {
    finger: Option<RawPoint>,
    /// The last good reading, which counts once the next one confirms it.
    latest: Option<RawPoint>,
    /// When the present run of misses began, and how long it is.
    misses: Option<(u32, u8)>,
}

impl Touch {
    /// Takes one reading. Through a dropout, the finger stays at its last good position.
    pub fn poll(&mut self, spi: &mut impl SpiDevice, now_ms: u32) -> Option<RawPoint> {
        match xpt2046::read(spi) {
            Ok(Reading::At(point)) => self.seen(RawPoint(point)),
            Ok(Reading::Released) => self.missed(now_ms),
            // Neither proves that the finger has lifted, and a false release would make a move.
            Ok(Reading::Unsteady) | Err(_) => self.misses = None,
        }
        self.finger
    }

    /// Accepts the previous reading if `raw` confirms it. This discards a stray reading, and the
    /// last of a touch, which slides as the pressure fades.
    fn seen(&mut self, raw: RawPoint) {
        self.misses = None;
        let Some(confirmed) = self.latest.replace(raw).filter(|last| last.is_within(JUMP, raw))
        else {
            return;
        };
        if !self.finger.is_some_and(|finger| finger.is_within(DEAD_BAND, confirmed)) {
            self.finger = Some(confirmed);
        }
    }

    fn missed(&mut self, now_ms: u32) {
        let (since, count) = self.misses.get_or_insert((now_ms, 0));
        *count = count.saturating_add(1);
        if *count >= RELEASE_MISSES && now_ms.wrapping_sub(*since) >= RELEASE_MS {
            (self.finger, self.latest) = (None, None);
        }
    }
}
