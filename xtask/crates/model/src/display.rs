//! Describes the kinds of display panel: the code that each is sent for a colour, and the colour
//! that it then shows.

use super::color::{Rgb, rescale};
use super::depth::{ColorDepth, Depth};
use super::pigment::Pigments;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Display {
    /// The display's name in a manifest.
    pub name: &'static str,
    pub channels: Channels,
}

/// What the bits of a pixel's code stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channels {
    /// Red, green and blue of these many bits, with red in the highest. A colour is rounded to
    /// RGB565 first and then loses its low bits, as it does in such panels' drivers.
    Rgb { red: u8, green: u8, blue: u8 },
    /// Five bits each for red, green and blue, with red in the lowest, as Nintendo's handhelds take
    /// them. A colour loses its low bits, as it does in the other tools for those.
    Fifteen,
    /// A byte each for red, green and blue, with red in the highest.
    True,
    /// A grey level, where 0 is black.
    Gray(Depth),
    /// One of the fixed inks of an e-paper panel, or the shades of the first Game Boy.
    Pigments(Pigments),
}

impl Display {
    pub const RGB565: Self = Self::new("rgb565", Channels::Rgb { red: 5, green: 6, blue: 5 });
    pub const RGB332: Self = Self::new("rgb332", Channels::Rgb { red: 3, green: 3, blue: 2 });
    pub const GRAY4: Self = Self::new("gray4", Channels::Gray(Depth::Four));
    pub const GRAY2: Self = Self::new("gray2", Channels::Gray(Depth::Two));
    pub const MONO: Self = Self::new("mono", Channels::Gray(Depth::One));
    pub const RGB888: Self = Self::new("rgb888", Channels::True);
    pub const RGB555: Self = Self::new("rgb555", Channels::Fifteen);
    pub const DMG: Self = Self::new("dmg", Channels::Pigments(Pigments::DMG));

    pub const ALL: &[Self] = &[
        Self::RGB565,
        Self::RGB332,
        Self::GRAY4,
        Self::GRAY2,
        Self::MONO,
        Self::RGB888,
        Self::new("bw", Channels::Pigments(Pigments::BW)),
        Self::new("bwr", Channels::Pigments(Pigments::BWR)),
        Self::new("bwy", Channels::Pigments(Pigments::BWY)),
        Self::new("acep7", Channels::Pigments(Pigments::ACEP7)),
        Self::new("spectra6", Channels::Pigments(Pigments::SPECTRA6)),
        Self::RGB555,
        Self::DMG,
    ];

    const fn new(name: &'static str, channels: Channels) -> Self {
        Self { name, channels }
    }

    /// Makes an e-paper display from pigments that a manifest lists.
    pub fn custom(pigments: Pigments) -> Self {
        Self::new("custom", Channels::Pigments(pigments))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|display| display.name.eq_ignore_ascii_case(name))
    }

    /// Returns the number of bits in a pixel's code.
    pub fn bits(&self) -> u8 {
        match &self.channels {
            Channels::Rgb { red, green, blue } => red + green + blue,
            Channels::Fifteen => 16,
            Channels::True => 24,
            Channels::Gray(depth) => depth.bits(),
            Channels::Pigments(pigments) => pigments.depth.bits(),
        }
    }

    /// Returns how many bit planes a picture is sent as. It is 1 except on planar e-paper.
    pub fn planes(&self) -> u8 {
        if self.pigments().is_some_and(|pigments| pigments.is_planar) { self.bits() } else { 1 }
    }

    pub fn pigments(&self) -> Option<&Pigments> {
        match &self.channels {
            Channels::Pigments(pigments) => Some(pigments),
            _ => None,
        }
    }

    /// Returns true if the display has enough levels for anti-aliased edges.
    pub fn can_blend(&self) -> bool {
        self.pigments().is_none() && self.bits() > 1
    }

    /// Returns the smallest full-colour depth that holds every colour of the display.
    pub fn full_color(&self) -> ColorDepth {
        if self.channels == Channels::True { ColorDepth::True } else { ColorDepth::Direct }
    }

    /// Returns the number that the panel is sent for a colour.
    pub fn code(&self, color: Rgb) -> u32 {
        match &self.channels {
            Channels::Rgb { red, green, blue } => {
                let packed = color.to_rgb565();
                let r = (packed >> 11) >> (5 - red);
                let g = (packed >> 5 & 63) >> (6 - green);
                let b = (packed & 31) >> (5 - blue);
                (r << (green + blue) | g << blue | b).into()
            }
            Channels::Fifteen => {
                let [red, green, blue] = color.0.map(|level| u32::from(level >> 3));
                blue << 10 | green << 5 | red
            }
            Channels::True => u32::from_be_bytes(color.opaque()) >> 8,
            Channels::Gray(depth) => {
                rescale(color.luma().into(), 255, highest(depth.bits())).into()
            }
            Channels::Pigments(pigments) => pigments.nearest(color).code.into(),
        }
    }

    /// Returns the colour that the panel shows when it is asked for this one.
    pub fn show(&self, color: Rgb) -> Rgb {
        let level = |code: u32, bits: u8| -> u8 {
            rescale(code as u16 & highest(bits), highest(bits), 255) as u8
        };
        match &self.channels {
            &Channels::Rgb { red, green, blue } => {
                let code = self.code(color);
                Rgb([
                    level(code >> (green + blue), red),
                    level(code >> blue, green),
                    level(code, blue),
                ])
            }
            Channels::Fifteen => Rgb(color.0.map(with_five_bits)),
            Channels::True => color,
            Channels::Gray(depth) => Rgb([level(self.code(color), depth.bits()); 3]),
            Channels::Pigments(pigments) => pigments.nearest(color).shown,
        }
    }

    /// Returns the colour to give a driver. It equals [`Self::show`] except on e-paper, where a
    /// driver is given pure red to select an ink that looks dull red.
    pub fn nominal(&self, color: Rgb) -> Rgb {
        self.pigments().map_or_else(|| self.show(color), |pigments| pigments.nearest(color).nominal)
    }

    /// Returns the nominal colour of an empty pixel: unlit, or bare paper.
    pub fn blank(&self) -> Rgb {
        self.pigments().map_or(Rgb::default(), |pigments| pigments.lightest().nominal)
    }

    /// Lists every nominal colour of a grey or e-paper display. Returns `None` for an RGB one.
    pub fn listed_colors(&self) -> Option<Vec<Rgb>> {
        match &self.channels {
            Channels::Rgb { .. } | Channels::Fifteen | Channels::True => None,
            Channels::Gray(depth) => {
                Some(levels(depth.bits()).map(|gray| Rgb([gray; 3])).collect())
            }
            Channels::Pigments(pigments) => {
                Some(pigments.all().iter().map(|pigment| pigment.nominal).collect())
            }
        }
    }

    /// Lists the 8-bit levels that red, green and blue can each have on an RGB display. Returns
    /// `None` for a grey or e-paper one.
    pub fn channel_levels(&self) -> Option<[Vec<u8>; 3]> {
        let bits: [u8; 3] = match self.channels {
            Channels::Rgb { red, green, blue } => [red, green, blue],
            Channels::Fifteen => {
                return Some(
                    [(); 3].map(|()| (0..=u8::MAX).step_by(8).map(with_five_bits).collect()),
                );
            }
            Channels::True => [8; 3],
            Channels::Gray(_) | Channels::Pigments(_) => return None,
        };
        Some(bits.map(|bits| levels(bits).collect()))
    }
}

impl Default for Display {
    fn default() -> Self {
        Self::RGB565
    }
}

/// Keeps the top five bits of a level, and repeats them below so that white stays white.
fn with_five_bits(level: u8) -> u8 {
    level & 0xF8 | level >> 5
}

/// Returns the highest number that fits in this many bits.
fn highest(bits: u8) -> u16 {
    (1 << bits) - 1
}

/// Lists the 8-bit levels that a channel of this many bits shows, from dark to light.
fn levels(bits: u8) -> impl Iterator<Item = u8> {
    (0..=highest(bits)).map(move |level| rescale(level, highest(bits), 255) as u8)
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, IntoStorage, Rgb565, Rgb888};

    use super::*;

    fn colors() -> impl Iterator<Item = Rgb> {
        let greys = (0..=255).map(|level| Rgb([level; 3]));
        (0..=u16::MAX).step_by(7).map(Rgb::from_rgb565).chain(greys)
    }

    #[test]
    fn codes_agree_with_embedded_graphics() {
        for color in colors() {
            let full = Rgb888::from(color);
            assert_eq!(Display::RGB565.code(color), u32::from(Rgb565::from(full).into_storage()));
            assert_eq!(Display::RGB888.code(color), full.into_storage());
            assert_eq!(Display::GRAY4.code(color), u32::from(Gray4::from(full).into_storage()));
            assert_eq!(Display::GRAY2.code(color), u32::from(Gray2::from(full).into_storage()));
            assert_eq!(
                Display::MONO.code(color),
                u32::from(BinaryColor::from(full).into_storage())
            );
        }
    }

    #[test]
    fn what_a_display_shows_survives_being_stored_as_rgb565() {
        for color in colors() {
            let stored = |display: Display| Rgb::from_rgb565(display.nominal(color).to_rgb565());
            for &display in Display::ALL.iter().filter(|display| display.bits() <= 16) {
                assert_eq!(display.code(stored(display)), display.code(color));
                assert_eq!(display.code(display.show(color)), display.code(color));
            }
            let runtime = Gray4::from(Rgb565::from(Rgb888::from(stored(Display::GRAY4))));
            assert_eq!(Rgb::from(Rgb888::from(runtime)), Display::GRAY4.show(color));
        }
    }

    #[test]
    fn each_display_keeps_what_it_can() {
        let orange = Rgb([0xFF, 0x9F, 0x1C]);
        let shown: Vec<String> =
            Display::ALL.iter().map(|display| display.show(orange).to_string()).collect();
        assert_eq!(shown[..6], ["#FF9E19", "#FF9200", "#AAAAAA", "#AAAAAA", "#FFFFFF", "#FF9F1C"]);
        assert_eq!(shown[8..10], ["#AC8000", "#B16A49"]);
    }
}
