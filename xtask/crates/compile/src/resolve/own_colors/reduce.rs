//! Reduces a group's images to the colours that its `colors` key allows: either the best few for
//! the art, or those that the display can show.

use gridsprite_model::asset::Softness;
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::{Channels, Display};
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{Raster, truecolor};
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::dither::{Dither, dither, threshold};
use gridsprite_model::transform::index::{IndexOutcome, distinct_colors, index, index_into};
use gridsprite_model::transform::quantize::{quantize, remap};

use crate::config::coloring::Colors;
use crate::config::group::GroupConfig;

type Picture = Pixmap<Rgba>;

struct Reducer<'a> {
    config: &'a GroupConfig,
    display: &'a Display,
    /// True if one pixel value must be reserved for transparency.
    transparent: bool,
}

pub(super) fn reduce(
    rasters: Vec<Raster>,
    colors: Colors,
    config: &GroupConfig,
    softness: Softness,
    display: &Display,
) -> Result<IndexOutcome, Diagnostic> {
    check_one_bit(config, display)?;
    // Colours must be chosen among those that will be stored.
    let is_narrowed =
        *display == Display::RGB888 && config.bpp.as_deref() == Some(&ColorDepth::Direct);
    let display = if is_narrowed { &Display::RGB565 } else { display };
    let has_clear = rasters.iter().any(|raster| raster.find(|[.., alpha]| alpha == 0).is_some());
    let reducer = Reducer { config, display, transparent: has_clear && softness == Softness::Cut };
    reducer.run(rasters, colors).map_err(|_| limits::out_of_memory(&config.name.span))
}

/// Refuses `threshold` and `invert` unless the display has exactly two colours.
fn check_one_bit(config: &GroupConfig, display: &Display) -> Result<(), Diagnostic> {
    let is_one_bit = display.listed_colors().is_some_and(|colors| colors.len() == 2);
    let keys = [("threshold", Spanned::place(&config.threshold)), ("invert", config.inversion())];
    for (key, place) in keys {
        let Some(span) = place.filter(|_| !is_one_bit) else { continue };
        let message =
            format!("{} is for one-bit panels, and {} is not one", span.key(key), display.name);
        let help = format!("set {}", span.setting("display", "\"mono\""));
        return Err(Diagnostic::error(Code::Value, span, message).help(help));
    }
    Ok(())
}

impl Reducer<'_> {
    fn run(&self, rasters: Vec<Raster>, colors: Colors) -> Result<IndexOutcome, OutOfMemory> {
        let Self { config, display, transparent } = *self;
        let most: Option<usize> = match colors {
            Colors::AtMost(most) if config.threshold.is_none() && config.inversion().is_none() => {
                Some(most)
            }
            Colors::AtMost(_) | Colors::Display => None,
        };
        let exact: Option<Vec<Rgb>> = most.and_then(|most| distinct_colors(&rasters, most));
        let mut pictures: Vec<Picture> =
            rasters.into_iter().map(truecolor).collect::<Result<_, _>>()?;

        let of_display = display.listed_colors().map_or(usize::MAX, |colors| colors.len());
        let palette: Option<Vec<Rgb>> = match most.filter(|&most| most < of_display) {
            _ if exact.is_some() => exact,
            Some(most) => Some(self.quantize_to(&mut pictures, most)),
            None => self.to_display_colors(&mut pictures),
        };

        let as_rasters = |pictures: Vec<Picture>| pictures.into_iter().map(Raster::Rgba).collect();
        let palette =
            palette.filter(|colors| colors.len() + usize::from(transparent) <= limits::SLOTS);
        match palette {
            _ if config.is_full_color() => Ok(IndexOutcome::TooColorful(as_rasters(pictures))),
            Some(colors) => index_into(&pictures, &colors, transparent).map(IndexOutcome::Indexed),
            None if display.bits() <= 8 => index(as_rasters(pictures)),
            None => Ok(IndexOutcome::TooColorful(as_rasters(pictures))),
        }
    }

    /// Quantizes the pictures to at most `most` colours, and returns those colours.
    fn quantize_to(&self, pictures: &mut [Picture], most: usize) -> Vec<Rgb> {
        let bits = self.config.bpp.as_ref().map_or(8, |bpp| bpp.bits().min(8));
        let most = most.min((1 << bits) - usize::from(self.transparent));
        if let Channels::Gray(_) = self.display.channels {
            recolor(pictures, |color| Rgb([color.luma(); 3]));
        }
        let colors = quantize(pictures, most, self.display);
        match self.config.dither() {
            Dither::None => remap(pictures, &colors),
            method => dither(pictures, Some(&colors), self.display, method),
        }
        colors
    }

    /// Converts the pictures to the display's own colours. Returns them if the display has few
    /// enough to list.
    fn to_display_colors(&self, pictures: &mut [Picture]) -> Option<Vec<Rgb>> {
        let Self { config, display, transparent } = *self;
        if let Some(level) = &config.threshold {
            pictures.iter_mut().for_each(|picture| threshold(picture, level.0));
        }
        match config.dither() {
            Dither::None => recolor(pictures, |color| display.nominal(color)),
            method => dither(pictures, None, display, method),
        }
        let mut colors = display.listed_colors()?;
        if let (Some(_), &[one, other]) = (config.inversion(), &colors[..]) {
            recolor(pictures, |color| if color == one { other } else { one });
        }
        // With transparency, values no longer equal the display's levels, and one extra value would
        // double the depth. So drop the colours that are not drawn.
        if transparent {
            let is_drawn =
                |picture: &Picture, color: Rgb| picture.pixels().contains(&color.opaque());
            colors.retain(|&color| pictures.iter().any(|picture| is_drawn(picture, color)));
        }
        Some(colors)
    }
}

fn recolor(pictures: &mut [Picture], change: impl Fn(Rgb) -> Rgb) {
    for pixel in pictures.iter_mut().flat_map(Pixmap::pixels_mut) {
        *pixel = change(Rgb::without_alpha(*pixel)).with_alpha(pixel[3]);
    }
}
