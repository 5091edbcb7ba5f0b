//! Gives pixels the nearest of some colours, as measured in Oklab.

use palette::Oklab;
use palette::color_difference::EuclideanDistance;

use crate::color::{Rgb, Rgba};
use crate::pixmap::Pixmap;
use crate::vision::oklab;

/// A list of at least one colour, ready to be searched.
pub struct NearestInOklab {
    colors: Vec<Rgb>,
    points: Vec<Oklab>,
}

impl NearestInOklab {
    pub fn new(colors: &[Rgb]) -> Self {
        Self { colors: colors.to_vec(), points: colors.iter().copied().map(oklab).collect() }
    }

    /// Returns the index of the nearest colour. Of several that are as near, the first wins.
    pub fn position(&self, color: Rgb) -> usize {
        let wanted: Oklab = oklab(color);
        let (mut least, mut nearest): (f32, usize) = (f32::INFINITY, 0);
        for (index, point) in self.points.iter().enumerate() {
            let distance = point.distance(wanted);
            if distance < least {
                (least, nearest) = (distance, index);
            }
        }
        nearest
    }

    /// Gives each visible pixel its nearest colour, and leaves its alpha alone.
    pub fn repaint(&self, picture: &mut Pixmap<Rgba>) {
        let mut recent: RecentColors<Rgb> = RecentColors::new(picture.size().area());
        for pixel in picture.pixels_mut() {
            let Some(color) = Rgb::if_drawn(*pixel) else { continue };
            let nearest = recent.get_or_find(color, || self.colors[self.position(color)]);
            *pixel = nearest.with_alpha(pixel[3]);
        }
    }
}

/// Remembers an answer for each colour that was met lately.
///
/// This is a direct-mapped cache: a colour has one place, and pushes out whichever was there. For a
/// photo, that is several times quicker than a `HashMap` of all its colours.
pub struct RecentColors<T> {
    /// The length is a power of two.
    places: Vec<Option<(Rgb, T)>>,
}

impl<T: Copy> RecentColors<T> {
    /// Makes a table that suits a picture of this many pixels.
    pub fn new(pixels: usize) -> Self {
        Self { places: vec![None; (pixels / 4).min(1 << 15).next_power_of_two()] }
    }

    pub fn get_or_find(&mut self, color: Rgb, find: impl FnOnce() -> T) -> T {
        // Fibonacci hashing: the product's upper half depends on every channel.
        let hash = u32::from_le_bytes(color.with_alpha(0)).wrapping_mul(0x9E37_79B1) >> 17;
        let index = hash as usize & (self.places.len() - 1);
        match self.places[index] {
            Some((known, answer)) if known == color => answer,
            _ => self.places[index].insert((color, find())).1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixmap::Size;
    use crate::vision::oklab_distance_from;

    #[test]
    fn each_visible_pixel_takes_the_nearest_colour() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut color = || Rgb(std::array::from_fn(|_| 15 * rng.u8(..18)));
        let colors: Vec<Rgb> = (0..20).map(|_| color()).collect();
        let pixels = (0..10_000).map(|index| color().with_alpha(index as u8));
        let before = Pixmap::collect(Size { width: 100, height: 100 }, pixels).unwrap();
        let mut after = before.clone();
        NearestInOklab::new(&colors).repaint(&mut after);
        for (&old, &new) in before.pixels().iter().zip(after.pixels()) {
            let away = oklab_distance_from(Rgb::without_alpha(old));
            let nearest = colors.iter().min_by(|a, b| away(**a).total_cmp(&away(**b))).unwrap();
            assert_eq!(new, if old[3] == 0 { old } else { nearest.with_alpha(old[3]) });
        }
    }
}
