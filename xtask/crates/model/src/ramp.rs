//! Makes a ramp: tints and shades of one colour, each of which a display shows as darker than the
//! last.
//!
//! The colour itself is one of the steps. The others lie on two paths through Oklab, from it to
//! white and to black, which keep its hue. They are spaced evenly in lightness. A step that the
//! display would not tell from its neighbour moves along its path until it does.

use std::ops::RangeInclusive;

use palette::Oklab;

use super::color::Rgb;
use super::display::Display;
use super::gamut;
use super::vision::luminance;

/// The Oklab lightness of the first step and of the last, unless the colour is beyond them.
const LIGHTEST: f64 = 0.96;
const DARKEST: f64 = 0.26;
/// The number of points at which a path is sampled, which is enough to meet every 8-bit level.
const SAMPLES: usize = 1024;

/// Makes a ramp of `steps` colours, from light to dark. The error is the most steps that the
/// display can show of this colour.
pub fn ramp(color: Rgb, steps: usize, display: &Display) -> Result<Vec<Rgb>, usize> {
    let tints = Path::new(color, End::White, display);
    let shades = Path::new(color, End::Black, display);
    let others = steps.saturating_sub(1);
    if others > tints.bands.len() + shades.bands.len() {
        return Err(tints.bands.len() + 1 + shades.bands.len());
    }

    // The colour takes the step that is nearest in lightness, if that leaves room on both sides.
    let depth = (LIGHTEST - gamut::oklab(color.0).l) / (LIGHTEST - DARKEST);
    let nearest = (depth.clamp(0.0, 1.0) * others as f64).round() as usize;
    let lighter = nearest.clamp(others.saturating_sub(shades.bands.len()), tints.bands.len());

    let mut ramp = tints.steps(lighter);
    ramp.reverse();
    ramp.push(color);
    ramp.extend(shades.steps(others - lighter));
    Ok(ramp)
}

#[derive(Clone, Copy)]
enum End {
    White,
    Black,
}

/// The colours from a ramp's own colour to white or to black.
struct Path {
    samples: Vec<Rgb>,
    /// The runs of samples that the display shows as one colour. Each is shown nearer the path's
    /// end than the one before, and the ramp's own colour is in none.
    bands: Vec<RangeInclusive<usize>>,
    /// How far along the path the outermost step belongs, from 0 to 1.
    reach: f64,
}

impl Path {
    fn new(color: Rgb, end: End, display: &Display) -> Self {
        let start = gamut::oklab(color.0);
        let (end_lightness, outermost) = match end {
            End::White => (1.0, LIGHTEST),
            End::Black => (0.0, DARKEST),
        };
        let sample = |index: usize| {
            let along = index as f64 / SAMPLES as f64;
            let lightness = start.l + (end_lightness - start.l) * along;
            // Chroma falls slowly at first, so that the steps near the colour stay vivid.
            let chroma = 1.0 - along * along.sqrt();
            Rgb(gamut::levels(Oklab::new(lightness, start.a * chroma, start.b * chroma)))
        };
        let samples: Vec<Rgb> = (0..=SAMPLES).map(sample).collect();
        let bands = bands(&samples, color, end, display);
        let reach = (outermost - start.l) / (end_lightness - start.l);
        Self { samples, bands, reach: if reach.is_finite() { reach.clamp(0.0, 1.0) } else { 0.0 } }
    }

    /// Picks this many colours, each from a band of its own, going outward.
    fn steps(&self, count: usize) -> Vec<Rgb> {
        let mut steps: Vec<Rgb> = Vec::new();
        let mut first_free = 0;
        for step in 1..=count {
            let along = self.reach * step as f64 / count as f64;
            let ideal = (along * SAMPLES as f64).round() as usize;
            let last_free = self.bands.len() - 1 - (count - step);
            let nearest = self.bands.partition_point(|band| *band.end() < ideal);
            let chosen = nearest.clamp(first_free, last_free);
            let band = &self.bands[chosen];
            steps.push(self.samples[ideal.clamp(*band.start(), *band.end())]);
            first_free = chosen + 1;
        }
        steps
    }
}

/// Splits a path into the runs that a display shows as one colour. A run is left out unless it is
/// shown nearer to `end` than all before it, since rounding three channels apart can step back.
fn bands(samples: &[Rgb], own: Rgb, end: End, display: &Display) -> Vec<RangeInclusive<usize>> {
    let progress = |color: Rgb| {
        let luminance = luminance(display.show(color));
        match end {
            End::White => luminance,
            End::Black => -luminance,
        }
    };
    let mut bands: Vec<RangeInclusive<usize>> = Vec::new();
    let (mut furthest, mut start) = (progress(own), 0);
    for run in samples.chunk_by(|one, next| display.code(*one) == display.code(*next)) {
        if progress(run[0]) > furthest {
            furthest = progress(run[0]);
            bands.push(start..=start + run.len() - 1);
        }
        start += run.len();
    }
    bands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_is_shown_darker_than_the_last_and_one_is_the_colour() {
        let mut rng = fastrand::Rng::with_seed(29);
        let mut colors = vec![Rgb([0; 3]), Rgb([255; 3]), Rgb([0, 0, 255]), Rgb([255, 255, 0])];
        colors.extend((0..4).map(|_| Rgb::from_hex(rng.u32(..1 << 24))));
        for color in colors {
            for display in Display::ALL {
                let most = ramp(color, usize::MAX, display).unwrap_err();
                assert_eq!(ramp(color, most + 1, display), Err(most));
                for count in [most, rng.usize(1..=most.min(12))] {
                    let steps = ramp(color, count, display).unwrap();
                    assert!(steps.len() == count && steps.contains(&color));
                    let brightness = |step: &Rgb| luminance(display.show(*step));
                    assert!(
                        steps.is_sorted_by(|one, next| brightness(one) > brightness(next)),
                        "{color} on {}: {steps:?}",
                        display.name
                    );
                }
            }
        }
    }

    #[test]
    fn steps_keep_the_hue_and_are_evenly_spaced_where_the_display_allows() {
        let blue = Rgb::from_hex(0x2969C5);
        let steps = ramp(blue, 9, &Display::RGB565).unwrap();
        let steps = Vec::from_iter(steps.iter().map(|step| gamut::oklab(step.0)));
        let hue = |color: Oklab<f64>| color.b.atan2(color.a).to_degrees();
        for pair in steps.windows(2) {
            assert!((0.08..0.1).contains(&(pair[0].l - pair[1].l)), "{pair:?}");
            assert!((hue(pair[0]) - hue(gamut::oklab(blue.0))).abs() < 4.0, "{pair:?}");
        }
    }

    #[test]
    fn a_grey_display_has_as_many_steps_as_levels() {
        let blue = Rgb::from_hex(0x2969C5);
        for (display, levels) in [(Display::MONO, 2), (Display::GRAY2, 4), (Display::GRAY4, 16)] {
            assert_eq!(ramp(blue, 17, &display), Err(levels));
        }
    }
}
