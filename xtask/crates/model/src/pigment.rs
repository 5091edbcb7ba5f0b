//! Describes the fixed inks of e-paper panels, and picks the one that stands for a colour.
//!
//! The code calls them pigments, because "ink" already means what a skin gives a pixel value.
//! `docs/reference/displays.md` names the source of each code and colour.

use super::color::Rgb;
use super::depth::Depth;

/// The most pigments that a panel may have.
pub(crate) const MOST: usize = 16;
/// A colour whose channels are closer together than this is a grey.
const LEAST_CHROMA: u8 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pigment {
    /// The colour by which art and drivers ask for it, such as pure red.
    pub nominal: Rgb,
    /// What the pigment looks like on the panel.
    pub shown: Rgb,
    pub code: u8,
}

/// All of a panel's pigments, and how their codes are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pigments {
    /// Only the first `count` entries are used. An array, unlike a `Vec`, lets a display be `Copy`.
    slots: [Pigment; MOST],
    count: u8,
    /// The bits in a pigment's code.
    pub depth: Depth,
    /// True if each bit of the codes is sent as a separate bit plane, the highest bit first.
    pub is_planar: bool,
}

const BLACK: u32 = 0x000000;
const WHITE: u32 = 0xFFFFFF;
const RED: u32 = 0xFF0000;
const YELLOW: u32 = 0xFFFF00;
const GREEN: u32 = 0x00FF00;
const BLUE: u32 = 0x0000FF;
const ORANGE: u32 = 0xFF8000;

const fn pigment(code: u8, nominal: u32, shown: u32) -> Pigment {
    Pigment { nominal: Rgb::from_hex(nominal), shown: Rgb::from_hex(shown), code }
}

impl Pigments {
    pub const BW: Self =
        Self::new(&[pigment(0, BLACK, BLACK), pigment(1, WHITE, WHITE)], Depth::One, false);
    pub const BWR: Self = Self::with_accent(RED, 0x55180E);
    pub const BWY: Self = Self::with_accent(YELLOW, 0xAC8000);
    pub const ACEP7: Self = Self::new(
        &[
            pigment(0, BLACK, 0x393039),
            pigment(1, WHITE, 0xFFFFFF),
            pigment(2, GREEN, 0x3A5B46),
            pigment(3, BLUE, 0x3D3B5E),
            pigment(4, RED, 0x9C484B),
            pigment(5, YELLOW, 0xD0BE47),
            pigment(6, ORANGE, 0xB16A49),
        ],
        Depth::Four,
        false,
    );
    pub const SPECTRA6: Self = Self::new(
        &[
            pigment(0, BLACK, 0x1A0D23),
            pigment(1, WHITE, 0xB9CACD),
            pigment(2, YELLOW, 0xCAB800),
            pigment(3, RED, 0x790900),
            pigment(5, BLUE, 0x00458B),
            pigment(6, GREEN, 0x285239),
        ],
        Depth::Four,
        false,
    );

    pub const DMG: Self = Self::new(
        &[
            pigment(0, WHITE, 0xC6DE8C),
            pigment(1, 0xAAAAAA, 0x84A563),
            pigment(2, 0x555555, 0x396139),
            pigment(3, BLACK, 0x081810),
        ],
        Depth::Two,
        false,
    );

    /// Describes a panel with black, white and one accent colour. The first bit plane has 0 where a
    /// pixel is black, and the second has 0 where it is the accent.
    const fn with_accent(nominal: u32, shown: u32) -> Self {
        let black = pigment(0b01, BLACK, 0x0A070E);
        let white = pigment(0b11, WHITE, 0xADB2AE);
        Self::new(&[black, white, pigment(0b10, nominal, shown)], Depth::Two, true)
    }

    /// # Panics
    ///
    /// Panics unless there are from 1 to [`MOST`] pigments.
    pub const fn new(pigments: &[Pigment], depth: Depth, is_planar: bool) -> Self {
        let mut slots = [pigments[0]; MOST];
        slots.split_at_mut(pigments.len()).0.copy_from_slice(pigments);
        Self { slots, count: pigments.len() as u8, depth, is_planar }
    }

    pub fn all(&self) -> &[Pigment] {
        &self.slots[..usize::from(self.count)]
    }

    /// Returns the lightest pigment, which the panel shows where nothing is drawn.
    pub fn lightest(&self) -> Pigment {
        self.least(|pigment| u8::MAX - pigment.shown.luma())
    }

    pub fn darkest(&self) -> Pigment {
        self.least(|pigment| pigment.shown.luma())
    }

    /// Picks the pigment for a colour. An exact match of the nominal colour wins, then an exact
    /// match of the shown colour, and then the pigment that is closest by either.
    pub fn nearest(&self, color: Rgb) -> Pigment {
        let by_name = self.all().iter().find(|pigment| pigment.nominal == color);
        let by_look = || self.all().iter().find(|pigment| pigment.shown == color);
        if let Some(&exact) = by_name.or_else(by_look) {
            return exact;
        }
        // A dull green is nearer to a dark grey than black is, but grey text must not turn green.
        let nearest = self.least(|pigment| {
            let adds_color = is_gray(color) && !is_gray(pigment.nominal);
            (adds_color, distance(color, pigment.nominal).min(distance(color, pigment.shown)))
        });
        // Bare paper looks grey, but a colour that is nearer to black than to white must not vanish.
        let would_vanish = nearest.nominal == Rgb::from_hex(WHITE) && color.luma() < 128;
        if would_vanish && self.darkest().nominal == Rgb::from_hex(BLACK) {
            return self.darkest();
        }
        nearest
    }

    fn least<K: Ord>(&self, key: impl Fn(Pigment) -> K) -> Pigment {
        self.all().iter().copied().min_by_key(|&pigment| key(pigment)).unwrap_or(self.slots[0])
    }
}

pub fn is_gray(color: Rgb) -> bool {
    color.chroma() < LEAST_CHROMA
}

/// Returns the squared distance in luma, red minus luma, and blue minus luma. That gives hue more
/// weight than RGB does.
fn distance(one: Rgb, other: Rgb) -> i32 {
    let [red, _, blue]: [i32; 3] =
        std::array::from_fn(|channel| i32::from(one.0[channel]) - i32::from(other.0[channel]));
    let luma = i32::from(one.luma()) - i32::from(other.luma());
    luma.pow(2) + (red - luma).pow(2) + (blue - luma).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANELS: [Pigments; 5] =
        [Pigments::BW, Pigments::BWR, Pigments::BWY, Pigments::ACEP7, Pigments::SPECTRA6];

    #[test]
    fn a_grey_is_black_or_white_on_every_panel() {
        for panel in PANELS {
            let taken: Vec<Rgb> =
                (0..=255).map(|level| panel.nearest(Rgb([level; 3])).nominal).collect();
            let runs: Vec<Rgb> = taken.chunk_by(|a, b| a == b).map(|run| run[0]).collect();
            assert_eq!(runs, [BLACK, WHITE].map(Rgb::from_hex));
        }
    }

    #[test]
    fn a_designers_colour_takes_the_pigment_of_its_hue() {
        for (panel, typed, taken) in [
            (Pigments::BWR, 0xC1121F, RED),
            (Pigments::BWR, 0x8B0000, RED),
            (Pigments::BWR, 0x1D2B80, BLACK),
            (Pigments::BWR, 0x3776AB, BLACK),
            (Pigments::BWR, 0x666666, BLACK),
            (Pigments::SPECTRA6, 0x777777, BLACK),
            (Pigments::BWR, 0x87CEEB, WHITE),
            (Pigments::BWY, 0xFFD700, YELLOW),
            (Pigments::SPECTRA6, 0x2E8B57, GREEN),
            (Pigments::SPECTRA6, 0x1E60D0, BLUE),
            (Pigments::ACEP7, 0xFF8C00, ORANGE),
            (Pigments::ACEP7, 0xE02020, RED),
        ] {
            let found = panel.nearest(Rgb::from_hex(typed)).nominal;
            assert_eq!(found, Rgb::from_hex(taken), "{typed:06X}");
        }
    }
}
