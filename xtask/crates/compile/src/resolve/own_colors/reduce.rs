//! Reduces a group's images to the colours that its `colors` key allows: either the best few for
//! the art, or those that the display can show.

use gridsprite_model::asset::Softness;
use gridsprite_model::color::{Rgb, Rgba};
use gridsprite_model::depth::ColorDepth;
use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::display::{Channels, Display};
use gridsprite_model::host::Host;
use gridsprite_model::limits::{self, OutOfMemory};
use gridsprite_model::pixmap::Pixmap;
use gridsprite_model::raster::{Raster, total_pixels, truecolor};
use gridsprite_model::source::Spanned;
use gridsprite_model::transform::dither::{Dither, dither, threshold};
use gridsprite_model::transform::index::{IndexOutcome, distinct_colors, index, index_into};
use gridsprite_model::transform::quantize::{quantize, remap};

use crate::config::coloring::Colors;
use crate::config::group::GroupConfig;

type Picture = Pixmap<Rgba>;

/// All that decides how pictures are reduced, and so the cache's key.
#[derive(Hash)]
struct Reducer<'a> {
    /// The most colours, or `None` to take the display's own.
    most: Option<usize>,
    bpp: Option<ColorDepth>,
    is_full_color: bool,
    dither: Dither,
    threshold: Option<u8>,
    is_inverted: bool,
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
    host: &Host,
) -> Result<IndexOutcome, Diagnostic> {
    check_one_bit(config, display)?;
    // Colours must be chosen among those that will be stored.
    let is_narrowed =
        *display == Display::RGB888 && config.bpp.as_deref() == Some(&ColorDepth::Direct);
    let display = if is_narrowed { &Display::RGB565 } else { display };
    let has_clear = rasters.iter().any(|raster| raster.find(|[.., alpha]| alpha == 0).is_some());
    let threshold: Option<u8> = config.threshold.as_ref().map(|level| level.0);
    let is_inverted = config.inversion().is_some();
    let reducer = Reducer {
        most: match colors {
            Colors::AtMost(most) if threshold.is_none() && !is_inverted => Some(most),
            Colors::AtMost(_) | Colors::Display => None,
        },
        bpp: config.bpp.as_deref().copied(),
        is_full_color: config.is_full_color(),
        dither: config.dither(),
        threshold,
        is_inverted,
        display,
        transparent: has_clear && softness == Softness::Cut,
    };
    let entry = host.entry(total_pixels(&rasters), ("reduce", &reducer, &rasters));
    let reduced = entry.get_or_make(|| reducer.run(rasters, host));
    reduced.map_err(|_| limits::out_of_memory(&config.name.span))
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
    fn run(&self, rasters: Vec<Raster>, host: &Host) -> Result<IndexOutcome, OutOfMemory> {
        let Self { most, display, transparent, .. } = *self;
        // If the colours would fill the depth, one of them gives way to transparency.
        let is_full = |most: usize| most == self.values() && !self.is_full_color;
        let exact: Option<Vec<Rgb>> = most.and_then(|most| {
            distinct_colors(&rasters, most - usize::from(transparent && is_full(most)))
        });
        let mut pictures: Vec<Picture> =
            rasters.into_iter().map(truecolor).collect::<Result<_, _>>()?;

        let of_display = display.listed_colors().map_or(usize::MAX, |colors| colors.len());
        let palette: Option<Vec<Rgb>> = match most.filter(|&most| most < of_display) {
            _ if exact.is_some() => exact,
            Some(most) => Some(self.quantize_to(&mut pictures, most, host)),
            None => self.to_display_colors(&mut pictures, host),
        };

        let as_rasters = |pictures: Vec<Picture>| pictures.into_iter().map(Raster::Rgba).collect();
        let palette =
            palette.filter(|colors| colors.len() + usize::from(transparent) <= limits::SLOTS);
        match palette {
            _ if self.is_full_color => Ok(IndexOutcome::TooColorful(as_rasters(pictures))),
            Some(colors) => index_into(&pictures, &colors, transparent).map(IndexOutcome::Indexed),
            None if display.bits() <= 8 => index(as_rasters(pictures)),
            None => Ok(IndexOutcome::TooColorful(as_rasters(pictures))),
        }
    }

    /// Returns how many values an indexed pixel can have.
    fn values(&self) -> usize {
        1 << self.bpp.map_or(8, |bpp| bpp.bits().min(8))
    }

    /// Quantizes the pictures to at most `most` colours, and returns those colours.
    fn quantize_to(&self, pictures: &mut [Picture], most: usize, host: &Host) -> Vec<Rgb> {
        if let Channels::Gray(_) = self.display.channels {
            recolor(pictures, |color| Rgb([color.luma(); 3]));
        }
        let most = most.min(self.values() - usize::from(self.transparent));
        let colors = quantize(pictures, most, self.display);
        match self.dither {
            Dither::None => remap(pictures, &colors),
            method => dither(pictures, Some(&colors), self.display, method, host),
        }
        colors
    }

    /// Converts the pictures to the display's own colours. Returns them if the display has few
    /// enough to list.
    fn to_display_colors(&self, pictures: &mut [Picture], host: &Host) -> Option<Vec<Rgb>> {
        let Self { display, transparent, .. } = *self;
        if let Some(level) = self.threshold {
            pictures.iter_mut().for_each(|picture| threshold(picture, level));
        }
        match self.dither {
            Dither::None => recolor(pictures, |color| display.nominal(color)),
            method => dither(pictures, None, display, method, host),
        }
        let mut colors = display.listed_colors()?;
        if let (true, &[one, other]) = (self.is_inverted, &colors[..]) {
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
