//! Cuts alpha to one bit without losing thin strokes and dots.
//!
//! A stroke thinner than a pixel, or one that lies between two, may reach the threshold nowhere.
//! TrueType's dropout control then sets one pixel wherever a row or a column crosses it. This does
//! the same from coverage alone: such a crossing is a narrow peak of alpha.

use crate::color::Rgba;
use crate::limits::OutOfMemory;
use crate::pixmap::Pixmap;

/// A peak under this alpha is too faint to be a stroke: about a sixteenth of a pixel.
const FAINTEST_PEAK: u8 = 16;

/// Makes a pixel opaque if it reaches `threshold` or is the middle of a thin stroke, and every other
/// pixel transparent.
pub fn cut_keeping_strokes(picture: &mut Pixmap<Rgba>, threshold: u8) -> Result<(), OutOfMemory> {
    let coverage = picture.map(|[.., alpha]| alpha)?;
    for (index, [.., alpha]) in picture.pixels_mut().iter_mut().enumerate() {
        *alpha = if is_drawn(&coverage, index, threshold) { u8::MAX } else { 0 };
    }
    Ok(())
}

/// Returns true if the pixel with this index reaches `threshold` or is the middle of a thin stroke.
pub fn is_drawn(coverage: &Pixmap<u8>, index: usize, threshold: u8) -> bool {
    let alpha = coverage.pixels()[index];
    alpha >= threshold || (alpha >= FAINTEST_PEAK && is_on_stroke(coverage, index))
}

fn is_on_stroke(coverage: &Pixmap<u8>, index: usize) -> bool {
    let size = coverage.size();
    let at = size.position_of(index);
    let alpha = |x: usize, y: usize| coverage.pixels()[y * size.width + x];
    let row = AlphaRun::around(at.x, size.width, |x| alpha(x, at.y));
    let column = AlphaRun::around(at.y, size.height, |y| alpha(at.x, y));
    (row.is_peak() && !column.is_fringe()) || (column.is_peak() && !row.is_fringe())
}

/// The alpha of a pixel, and of the two on each side of it along one axis, the nearer first.
struct AlphaRun {
    before: [u8; 2],
    own: u8,
    after: [u8; 2],
}

impl AlphaRun {
    fn around(at: usize, length: usize, alpha: impl Fn(usize) -> u8) -> Self {
        let own = alpha(at);
        // Outside the picture is transparent, unless the picture is one pixel thick. Every pixel of
        // that would count as a stroke.
        let outside = if length == 1 { own } else { 0 };
        let beside = |step: isize| {
            at.checked_add_signed(step).filter(|&place| place < length).map_or(outside, &alpha)
        };
        Self { before: [beside(-1), beside(-2)], own, after: [beside(1), beside(2)] }
    }

    /// Returns true if alpha is highest here and falls away on both sides. Of two equal pixels, the
    /// first is the peak.
    fn is_peak(&self) -> bool {
        let falls = |side: [u8; 2]| side.iter().any(|&alpha| alpha <= self.own - self.own / 4);
        self.before[0] < self.own
            && self.after[0] <= self.own
            && falls(self.before)
            && falls(self.after)
    }

    /// Returns true if this is only the soft rim of a stronger pixel beside it. Drawing it would
    /// leave a stub on a curve, make a dot twice its size, or close the gap between two shapes.
    fn is_fringe(&self) -> bool {
        let is_faint = |alpha: u8| alpha < self.own / 2;
        let is_second_of_two = self.before[0] == self.own && is_faint(self.before[1]);
        let ends_here = is_faint(self.after[0]) && (self.before[0] > self.own || is_second_of_two);
        let starts_here = is_faint(self.before[0]) && self.after[0] > self.own;
        starts_here
            || ends_here
            || self.is_rim(self.before, self.after)
            || self.is_rim(self.after, self.before)
    }

    /// Returns true if a much stronger pixel is on one side, and no even stroke leads away on the
    /// other.
    fn is_rim(&self, one_side: [u8; 2], other_side: [u8; 2]) -> bool {
        let is_strong = |alpha: u8| alpha.saturating_sub(self.own) > self.own / 2;
        let is_even = |alpha: u8| alpha >= self.own / 2 && !is_strong(alpha);
        is_strong(one_side[0]) && !other_side.into_iter().all(is_even)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixmap::Size;

    /// Each hex digit is an alpha, in steps of 17, and spaces part the rows.
    fn cut(rows: &str) -> String {
        let width = rows.find(' ').unwrap_or(rows.len());
        let pixels = rows.chars().filter_map(|digit| digit.to_digit(16));
        let pixels = Vec::from_iter(pixels.map(|level| [0, 0, 0, 17 * level as u8]));
        let mut picture = Pixmap::new(Size { width, height: pixels.len() / width }, pixels);
        cut_keeping_strokes(&mut picture, 128).unwrap();
        let letter = |pixel: &Rgba| if pixel[3] > 0 { '#' } else { '.' };
        Vec::from_iter(picture.rows().map(|row| String::from_iter(row.iter().map(letter))))
            .join(" ")
    }

    #[test]
    fn a_stroke_between_two_rows_takes_one_of_them() {
        assert_eq!(cut("0000 7777 7777 0000"), ".... #### .... ....");
        assert_eq!(cut("0240 0240 0240"), "..#. ..#. ..#.");
    }

    #[test]
    fn a_thin_diagonal_stays_whole() {
        assert_eq!(cut("6100 1610 0161 0016"), "#... .#.. ..#. ...#");
    }

    #[test]
    fn a_dot_between_four_pixels_takes_one() {
        assert_eq!(cut("0000 0550 0550 0000"), ".... .#.. .... ....");
    }

    #[test]
    fn a_thin_stroke_stays_joined_to_a_shape() {
        assert_eq!(cut("ff0000 ff5555 ff0000"), "##.... ###### ##....");
    }

    #[test]
    fn the_rim_of_a_curve_grows_no_stub() {
        assert_eq!(cut("02520 2fff2 5fff5 2fff2 02520"), "..... .###. .###. .###. .....");
    }

    #[test]
    fn the_gap_between_a_stem_and_its_dot_stays_open() {
        assert_eq!(cut("0f0 0f0 060 0f0"), ".#. .#. ... .#.");
        assert_eq!(cut("0f0 050 060 0f0"), ".#. ... ... .#.");
    }

    #[test]
    fn a_faint_area_gets_no_outline() {
        assert_eq!(cut("5555 5555 5555 5555"), ".... .... .... ....");
    }
}
