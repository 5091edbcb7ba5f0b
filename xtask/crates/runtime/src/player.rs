//! Plays a movie, by sending a target only the pixels of each frame's deltas.

use embedded_graphics::draw_target::{DrawTarget, DrawTargetExt};
use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::primitives::Rectangle;

use super::delta_pixels::DeltaDecoder;
use super::inks::{Blend, blend_colors};
use super::movie_format::{Delta, MovieReader, ValueFormat};

/// The most pixels that are sent in one call.
const SPAN: usize = 64;

/// Draws a movie's frames in turn. It needs no frame buffer, since the target holds the last frame.
pub struct Player<'a, C> {
    movie: &'a [u8],
    /// The bytes from the next frame on.
    rest: MovieReader<'a>,
    next_frame: u32,
    inks: &'a [C],
    decoder: DeltaDecoder<'a>,
}

impl<'a, C: Blend> Player<'a, C> {
    #[inline(always)]
    pub(super) const fn new(movie: &'a [u8], inks: &'a [C]) -> Self {
        Self { movie, rest: MovieReader(movie), next_frame: 0, inks, decoder: DeltaDecoder::BLANK }
    }

    /// Returns the number of the frame that is drawn next. It is 0 again after the last frame.
    pub const fn next_frame(&self) -> usize {
        self.next_frame as usize
    }

    /// Goes back to the first frame, which is drawn whole.
    pub const fn rewind(&mut self) {
        self.next_frame = 0;
    }

    /// Draws what the next frame changes, and returns how many milliseconds that frame shows.
    /// Where the movie is transparent, it draws `background`.
    ///
    /// # Errors
    ///
    /// Returns any error that the target gives, and then rewinds.
    pub fn draw_next<D: DrawTarget<Color = C>>(
        &mut self,
        target: &mut D,
        top_left: Point,
        background: C,
    ) -> Result<u16, D::Error> {
        self.draw_next_over(target, top_left, |_| background)
    }

    /// Does what [`Self::draw_next`] does, but over a picture. `background` returns its colour at a
    /// point of the target, and is asked only where the movie is not opaque.
    ///
    /// # Errors
    ///
    /// Returns any error that the target gives, and then rewinds.
    pub fn draw_next_over<D: DrawTarget<Color = C>>(
        &mut self,
        target: &mut D,
        top_left: Point,
        mut background: impl FnMut(Point) -> C,
    ) -> Result<u16, D::Error> {
        // A movie was checked when it was made, so none of these reads fails.
        let mut start = MovieReader(self.movie);
        let Some(header) = start.header() else { return Ok(0) };
        let frame = core::mem::take(&mut self.next_frame);
        if frame == 0 {
            self.rest = start;
            self.decoder.reset();
        }
        let Some((ms, deltas)) = self.rest.frame() else { return Ok(0) };
        let shown = target.bounding_box();
        let target = &mut target.clipped(&shown);
        for _ in 0..deltas {
            let Some(delta) = self.rest.delta(header) else { return Ok(0) };
            self.draw_delta(delta, header.format, target, top_left, &mut background)?;
        }
        if frame + 1 < header.frames {
            self.next_frame = frame + 1;
        }
        Ok(ms)
    }

    fn draw_delta<D: DrawTarget<Color = C>>(
        &mut self,
        delta: Delta<'a>,
        format: ValueFormat,
        target: &mut D,
        top_left: Point,
        background: &mut impl FnMut(Point) -> C,
    ) -> Result<(), D::Error> {
        let [left, top] = delta.corner.map(i32::from);
        let [width, height] = delta.size.map(i32::from);
        let corner = top_left + Point::new(left, top);
        let mut pixels = self.decoder.pixels(delta, format);
        let mut span = [C::from(Rgb565::new(0, 0, 0)); SPAN];
        for y in corner.y..corner.y + height {
            let mut x = corner.x;
            let end = x + width;
            while x < end {
                let start = Point::new(x, y);
                let mut count = 0;
                while x < end && count < SPAN {
                    let point = Point::new(x, y);
                    x += 1;
                    let Some(value) = pixels.next_value() else { break };
                    span[count] = match color_and_alpha(value, format, self.inks) {
                        (color, u8::MAX) => color,
                        (_, 0) => background(point),
                        (color, alpha) => blend_colors(background(point), color, alpha),
                    };
                    count += 1;
                }
                if count > 0 {
                    let area = Rectangle::new(start, Size::new(count as u32, 1));
                    target.fill_contiguous(&area, span[..count].iter().copied())?;
                }
            }
            pixels.end_row();
        }
        Ok(())
    }
}

#[inline(always)]
fn color_and_alpha<C: Blend>(value: u32, format: ValueFormat, inks: &[C]) -> (C, u8) {
    let (code, alpha) =
        if format.has_alpha() { (value >> 8, value as u8) } else { (value, u8::MAX) };
    let [_, red, green, blue] = code.to_be_bytes();
    let direct = || Rgb565::from(RawU16::new(code as u16)).into();
    match format.color_bytes() {
        2 => (direct(), alpha),
        3 => (Rgb888::new(red, green, blue).into(), alpha),
        _ => {
            let is_clear = code == 0 && format.0 & ValueFormat::CLEAR_ZERO != 0;
            // Only a damaged movie, or one of another group, has a value with no ink.
            let ink = inks.get(code as usize).copied().unwrap_or_else(direct);
            (ink, if is_clear { 0 } else { alpha })
        }
    }
}
