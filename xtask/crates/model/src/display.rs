//! Kinds of panel: a colour goes in, and the panel's code for it, or what it then shows, comes out.

use super::color::{Rgb, rescale};
use super::depth::{ColorDepth, Depth};
use super::pigment::Pigments;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// What a manifest calls it.
    pub name: &'static str,
    pub channels: Channels,
}

/// What the bits of a pixel's code stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// The bits of each, with red the highest. Drivers for a panel with fewer bits than RGB565
    /// take that and drop the low ones, and so do we.
    Rgb {
        red: u8,
        green: u8,
        blue: u8,
    },
    /// A byte for each, with red the highest.
    True,
    /// Levels of luma, from black up.
    Gray(Depth),
    Pigments(Pigments),
}

impl Display {
    pub const RGB565: Self = Self::new("rgb565", Channels::Rgb { red: 5, green: 6, blue: 5 });
    pub const RGB332: Self = Self::new("rgb332", Channels::Rgb { red: 3, green: 3, blue: 2 });
    pub const GRAY4: Self = Self::new("gray4", Channels::Gray(Depth::Four));
    pub const GRAY2: Self = Self::new("gray2", Channels::Gray(Depth::Two));
    pub const MONO: Self = Self::new("mono", Channels::Gray(Depth::One));
    pub const RGB888: Self = Self::new("rgb888", Channels::True);

    pub const ALL: &[Self] = &[
        Self::RGB565,
        Self::RGB332,
        Self::GRAY4,
        Self::GRAY2,
        Self::MONO,
        Self::RGB888,
        Self::new("bwr", Channels::Pigments(Pigments::BWR)),
        Self::new("bwy", Channels::Pigments(Pigments::BWY)),
        Self::new("acep7", Channels::Pigments(Pigments::ACEP7)),
        Self::new("spectra6", Channels::Pigments(Pigments::SPECTRA6)),
    ];

    const fn new(name: &'static str, channels: Channels) -> Self {
        Self { name, channels }
    }

    /// One that a manifest describes.
    pub fn custom(pigments: Pigments) -> Self {
        Self::new("custom", Channels::Pigments(pigments))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|display| display.name.eq_ignore_ascii_case(name))
    }

    /// The bits in a pixel's code.
    pub fn bits(&self) -> u8 {
        match &self.channels {
            Channels::Rgb { red, green, blue } => red + green + blue,
            Channels::True => 24,
            Channels::Gray(depth) => depth.bits(),
            Channels::Pigments(pigments) => pigments.depth.bits(),
        }
    }

    /// How many planes a code's bits are shared among.
    pub fn planes(&self) -> u8 {
        self.pigments().filter(|pigments| pigments.is_planar).map_or(1, |_| self.bits())
    }

    pub fn pigments(&self) -> Option<&Pigments> {
        match &self.channels {
            Channels::Pigments(pigments) => Some(pigments),
            _ => None,
        }
    }

    /// Whether it has the levels to show a soft edge. One bit and e-paper's inks do not.
    pub fn can_blend(&self) -> bool {
        self.pigments().is_none() && self.bits() > 1
    }

    /// The least depth of full colour that holds all that it can show.
    pub fn full_color(&self) -> ColorDepth {
        if self.channels == Channels::True { ColorDepth::True } else { ColorDepth::Direct }
    }

    /// What the panel is sent for a colour.
    pub fn code(&self, color: Rgb) -> u32 {
        match &self.channels {
            Channels::Rgb { red, green, blue } => {
                let packed = color.to_rgb565();
                let r = (packed >> 11) >> (5 - red);
                let g = (packed >> 5 & 63) >> (6 - green);
                let b = (packed & 31) >> (5 - blue);
                (r << (green + blue) | g << blue | b).into()
            }
            Channels::True => u32::from_be_bytes(color.opaque()) >> 8,
            Channels::Gray(depth) => {
                rescale(color.luma().into(), 255, highest(depth.bits())).into()
            }
            Channels::Pigments(pigments) => pigments.nearest(color).code.into(),
        }
    }

    /// What is left of a colour on the panel.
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
            Channels::True => color,
            Channels::Gray(depth) => Rgb([level(self.code(color), depth.bits()); 3]),
            Channels::Pigments(pigments) => pigments.nearest(color).shown,
        }
    }

    /// The colour to give a driver for this one. It is the one that shows, but on e-paper, whose
    /// drivers know a dull red by the name of a pure one.
    pub fn nominal(&self, color: Rgb) -> Rgb {
        self.pigments().map_or_else(|| self.show(color), |pigments| pigments.nearest(color).nominal)
    }

    /// The nominal colour of a pixel with nothing on it: unlit, or bare paper.
    pub fn blank(&self) -> Rgb {
        self.pigments().map_or(Rgb::default(), |pigments| pigments.lightest().nominal)
    }

    /// All its nominal colours, if they are greys or pigments.
    pub fn listed_colors(&self) -> Option<Vec<Rgb>> {
        match &self.channels {
            Channels::Rgb { .. } | Channels::True => None,
            Channels::Gray(depth) => {
                Some(levels(depth.bits()).map(|gray| Rgb([gray; 3])).collect())
            }
            Channels::Pigments(pigments) => {
                Some(pigments.all().iter().map(|pigment| pigment.nominal).collect())
            }
        }
    }

    /// The levels that red, green and blue can each have, if it mixes its colours from those.
    pub fn channel_levels(&self) -> Option<[Vec<u8>; 3]> {
        let bits: [u8; 3] = match self.channels {
            Channels::Rgb { red, green, blue } => [red, green, blue],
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

/// The highest number that fits in so many bits.
fn highest(bits: u8) -> u16 {
    (1 << bits) - 1
}

/// What a channel of so many bits can show, from dark to light.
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
        assert_eq!(shown[7..9], ["#AC8000", "#B16A49"]);
    }
}
