//! Measures how colours look to people, with and without a colour-vision deficiency.

use palette::color_difference::{Ciede2000, EuclideanDistance};
use palette::{FromColor, Lab, LinSrgb, Oklab, Srgb};

use super::color::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vision {
    Normal,
    Protanopia,
    Deuteranopia,
    Tritanopia,
}

impl Vision {
    pub const ALL: [Self; 4] =
        [Self::Normal, Self::Protanopia, Self::Deuteranopia, Self::Tritanopia];

    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Protanopia => "protanopia",
            Self::Deuteranopia => "deuteranopia",
            Self::Tritanopia => "tritanopia",
        }
    }

    /// Returns the matrix that simulates this vision in linear RGB. The numbers are from Machado,
    /// Oliveira and Fernandes (2009), at severity 1.
    pub fn matrix(self) -> [[f32; 3]; 3] {
        match self {
            Self::Normal => [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
            Self::Protanopia => [
                [0.152286, 1.052583, -0.204868],
                [0.114503, 0.786281, 0.099216],
                [-0.003882, -0.048116, 1.051998],
            ],
            Self::Deuteranopia => [
                [0.367322, 0.860646, -0.227968],
                [0.280085, 0.672501, 0.047413],
                [-0.011820, 0.042940, 0.968881],
            ],
            Self::Tritanopia => [
                [1.255528, -0.076749, -0.178779],
                [-0.078411, 0.930809, 0.147602],
                [0.004733, 0.691367, 0.303900],
            ],
        }
    }

    pub fn simulate(self, color: Rgb) -> Rgb {
        let seen: Srgb<u8> = Srgb::from_linear(self.see(linear(color)));
        Rgb(seen.into())
    }

    fn see(self, color: LinSrgb) -> LinSrgb {
        let channel = |[r, g, b]: [f32; 3]| {
            (r * color.red + g * color.green + b * color.blue).clamp(0.0, 1.0)
        };
        self.matrix().map(channel).into()
    }
}

fn linear(color: Rgb) -> LinSrgb {
    Srgb::<u8>::from(color.0).into_linear()
}

/// Returns WCAG 2's relative luminance, from 0 to 1.
pub fn luminance(color: Rgb) -> f64 {
    let light: LinSrgb<f64> = Srgb::<u8>::from(color.0).into_linear();
    (2126.0 * light.red + 7152.0 * light.green + 722.0 * light.blue) / 10_000.0
}

pub fn oklab(color: Rgb) -> Oklab {
    Oklab::from_color(linear(color))
}

/// A colour as each kind of vision sees it.
#[derive(Clone, Copy)]
pub struct Appearance([Lab; 4]);

impl Appearance {
    pub fn of(color: Rgb) -> Self {
        let color = linear(color);
        Self(Vision::ALL.map(|vision| Lab::from_color(vision.see(color))))
    }

    /// Returns true if two colours have at least this CIEDE2000 difference in every kind of vision.
    pub fn differs_by(&self, other: &Self, least: f64) -> bool {
        // The formula is slow. It divides the difference in lightness by less than this, and its
        // other terms only add to that, so lightness alone settles most pairs.
        const MOST_DISCOUNT: f64 = 1.8;
        self.0.iter().zip(&other.0).all(|(one, other)| {
            f64::from((one.l - other.l).abs()) > MOST_DISCOUNT * least
                || f64::from(one.difference(*other)) >= least
        })
    }

    /// Returns the least CIEDE2000 difference between two colours, and the vision that has it.
    pub fn least_difference(&self, other: &Self) -> (f64, Vision) {
        let difference = |vision: Vision| {
            f64::from(self.0[vision as usize].difference(other.0[vision as usize]))
        };
        let all = Vision::ALL.map(|vision| (difference(vision), vision));
        all.into_iter().fold(all[0], |least, next| if next.0 < least.0 { next } else { least })
    }
}

/// Measures how far other colours are from `origin`, in Oklab.
pub fn oklab_distance_from(origin: Rgb) -> impl Fn(Rgb) -> f32 {
    let origin: Oklab = oklab(origin);
    move |color| oklab(color).distance(origin)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::display::Display;

    fn rgb(text: &str) -> Rgb {
        Rgb::parse(text).unwrap()
    }

    /// From the test data of Sharma, Wu and Dalal (2005).
    #[test]
    fn ciede2000_matches_the_published_pairs() {
        for (a, b, published) in [
            ([50.0, 2.6772, -79.7751], [50.0, 0.0, -82.7485], 2.0425),
            ([50.0, 2.8361, -74.02], [50.0, 0.0, -82.7485], 3.4412),
            ([50.0, -1.3802, -84.2814], [50.0, 0.0, -82.7485], 1.0),
            ([50.0, 0.0, 0.0], [50.0, -1.0, 2.0], 2.3669),
            ([50.0, 2.49, -0.001], [50.0, -2.49, 0.0009], 7.1792),
            ([50.0, 2.49, -0.001], [50.0, -2.49, 0.0012], 7.2195),
            ([50.0, 2.5, 0.0], [50.0, 0.0, -2.5], 4.3065),
            ([50.0, 2.5, 0.0], [73.0, 25.0, -18.0], 27.1492),
            ([50.0, 2.5, 0.0], [61.0, -5.0, 29.0], 22.8977),
            ([50.0, 2.5, 0.0], [56.0, -27.0, -3.0], 31.903),
            ([60.2574, -34.0099, 36.2677], [60.4626, -34.1751, 39.4387], 1.2644),
        ] {
            let [a, b] = [a, b].map(|lab| Appearance([Lab::from(lab); 4]));
            let (measured, _) = a.least_difference(&b);
            assert!((measured - published).abs() < 1e-3, "{measured}, not {published}");
        }
    }

    /// The expected colours are from colorspacious 1.1.2, another implementation of the same paper.
    #[test]
    fn the_simulation_matches_a_reference_and_keeps_greys() {
        let colors = ["#FF0000", "#00FF00", "#0000FF", "#FF9F1C"].map(rgb);
        for (vision, expected) in [
            (Vision::Protanopia, ["#6D5F00", "#FFE500", "#0059FF", "#BEA700"]),
            (Vision::Deuteranopia, ["#A39000", "#EFD63A", "#003DFB", "#D5BE20"]),
            (Vision::Tritanopia, ["#FF000F", "#00F7D9", "#006B96", "#FF8888"]),
        ] {
            assert_eq!(colors.map(|color| vision.simulate(color)), expected.map(rgb));
            assert!((0..=255).all(|level| vision.simulate(Rgb([level; 3])) == Rgb([level; 3])));
        }
    }

    #[test]
    fn red_on_green_is_far_in_rgb_and_nearly_one_colour_to_some_eyes() {
        let [red, green] = ["#C1121F", "#0E7A0D"].map(|color| Display::RGB565.show(rgb(color)));
        let (difference, vision) = Appearance::of(red).least_difference(&Appearance::of(green));
        assert_eq!(format!("{:.0} {difference:.1}", red.distance(green)), "203 2.8");
        assert_eq!(vision, Vision::Deuteranopia);
    }

    /// Ottosson gives Oklab's lightness of white as 1, and of black as 0.
    #[test]
    fn black_is_one_from_white_in_oklab() {
        assert!((oklab_distance_from(Rgb([0; 3]))(Rgb([255; 3])) - 1.0).abs() < 1e-3);
    }
}
