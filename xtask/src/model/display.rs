//! Kinds of panel: a colour goes in, and the panel's code for it, or what it then shows, comes out.

use embedded_graphics::pixelcolor::{Gray8, GrayColor, Rgb888};

use super::color::{Rgb, rescale};
use super::depth::Depth;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Display {
    /// What a manifest calls it.
    pub name: &'static str,
    pub channels: Channels,
}

/// What the bits of a pixel's code stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channels {
    /// The bits of each, with red the highest. Drivers for a panel with fewer bits than RGB565
    /// take that and drop the low ones, and so do we.
    Rgb { red: u8, green: u8, blue: u8 },
    /// Levels of luma, from black up.
    Gray(Depth),
}

impl Display {
    pub const RGB565: Self = Self::new("rgb565", Channels::Rgb { red: 5, green: 6, blue: 5 });
    pub const RGB332: Self = Self::new("rgb332", Channels::Rgb { red: 3, green: 3, blue: 2 });
    pub const GRAY4: Self = Self::new("gray4", Channels::Gray(Depth::Four));
    pub const GRAY2: Self = Self::new("gray2", Channels::Gray(Depth::Two));
    pub const MONO: Self = Self::new("mono", Channels::Gray(Depth::One));

    pub const ALL: &[Self] = &[Self::RGB565, Self::RGB332, Self::GRAY4, Self::GRAY2, Self::MONO];

    const fn new(name: &'static str, channels: Channels) -> Self {
        Self { name, channels }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|display| display.name == name)
    }

    /// The bits in a pixel's code.
    pub fn bits(self) -> u8 {
        match self.channels {
            Channels::Rgb { red, green, blue } => red + green + blue,
            Channels::Gray(depth) => depth.bits(),
        }
    }

    /// What the panel is sent for a colour.
    pub fn code(self, color: Rgb) -> u16 {
        match self.channels {
            Channels::Rgb { red, green, blue } => {
                let packed = color.to_rgb565();
                let r = (packed >> 11) >> (5 - red);
                let g = (packed >> 5 & 63) >> (6 - green);
                let b = (packed & 31) >> (5 - blue);
                r << (green + blue) | g << blue | b
            }
            Channels::Gray(depth) => {
                let luma = Gray8::from(Rgb888::from(color)).luma();
                rescale(luma.into(), 255, highest(depth.bits()))
            }
        }
    }

    /// What is left of a colour on the panel.
    pub fn show(self, color: Rgb) -> Rgb {
        let code = self.code(color);
        let level = |shift: u8, bits: u8| -> u8 {
            rescale(code >> shift & highest(bits), highest(bits), 255) as u8
        };
        match self.channels {
            Channels::Rgb { red, green, blue } => {
                Rgb([level(green + blue, red), level(blue, green), level(0, blue)])
            }
            Channels::Gray(depth) => Rgb([level(0, depth.bits()); 3]),
        }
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

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, IntoStorage, Rgb565};

    use super::*;

    fn colors() -> impl Iterator<Item = Rgb> {
        let greys = (0..=255).map(|level| Rgb([level; 3]));
        (0..=u16::MAX).step_by(7).map(Rgb::from_rgb565).chain(greys)
    }

    #[test]
    fn codes_agree_with_embedded_graphics() {
        for color in colors() {
            let full = Rgb888::from(color);
            assert_eq!(Display::RGB565.code(color), Rgb565::from(full).into_storage());
            assert_eq!(Display::GRAY4.code(color), u16::from(Gray4::from(full).into_storage()));
            assert_eq!(Display::GRAY2.code(color), u16::from(Gray2::from(full).into_storage()));
            assert_eq!(
                Display::MONO.code(color),
                u16::from(BinaryColor::from(full).into_storage())
            );
        }
    }

    #[test]
    fn what_a_display_shows_survives_being_stored_as_rgb565() {
        for color in colors() {
            let stored = |display: Display| Rgb::from_rgb565(display.show(color).to_rgb565());
            for &display in Display::ALL {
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
        assert_eq!(shown, ["#FF9E19", "#FF9200", "#AAAAAA", "#AAAAAA", "#FFFFFF"]);
    }
}
