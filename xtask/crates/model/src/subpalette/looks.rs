//! Finds out which of a group's pixel values always look alike, and so need only one slot.

use std::collections::HashMap;

use super::color_set::ColorSet;
use super::problem::TilePixels;
use crate::color::Rgb;
use crate::pixmap::Pixmap;
use crate::sprite::Pixels;

/// How the pixel values of a group look.
pub struct Looks {
    /// For each value, the first one that looks the same in every skin and theme. It is `None` for
    /// a value that is never drawn.
    firsts: Vec<Option<u8>>,
    /// Whether each value has one colour in every skin and theme.
    is_constant: Vec<bool>,
    /// The colour of each value in the first colouring, by which it is sorted and named.
    pub colors: Vec<Rgb>,
}

impl Looks {
    /// `colorings` has the colour of each value, or `None` where it is transparent, under each skin
    /// and theme. The usual one comes first.
    pub fn new(colorings: &[Vec<Option<Rgb>>]) -> Self {
        let mut known: HashMap<Vec<Option<Rgb>>, u8> = HashMap::new();
        let mut looks = Self { firsts: Vec::new(), is_constant: Vec::new(), colors: Vec::new() };
        for value in 0..=u8::MAX {
            let color = |inks: &Vec<Option<Rgb>>| *inks.get(usize::from(value))?;
            let all: Vec<Option<Rgb>> = colorings.iter().map(color).collect();
            let usual: Option<Rgb> = all.iter().find_map(|&color| color);
            looks.colors.push(usual.unwrap_or_default());
            looks.is_constant.push(all.iter().all(|color| color.is_some() && *color == usual));
            looks.firsts.push(usual.map(|_| *known.entry(all).or_insert(value)));
        }
        looks
    }

    /// Returns the value that stands for this one, or `None` if it is transparent.
    pub fn first(&self, value: u8) -> Option<u8> {
        self.firsts[usize::from(value)]
    }

    /// Finds a value that has this colour in every skin and theme.
    pub fn always(&self, color: Rgb) -> Option<u8> {
        (0..=u8::MAX)
            .find(|&it| self.is_constant[usize::from(it)] && self.colors[usize::from(it)] == color)
    }

    /// Returns the values that stand for some others.
    pub fn firsts(&self, values: ColorSet) -> ColorSet {
        values.iter().filter_map(|value| self.first(value)).collect()
    }

    /// Returns the value that stands for each pixel of a frame, or `None` if it has no values.
    pub fn of_frame(&self, pixels: &Pixels) -> Option<TilePixels> {
        let values = pixels.values()?;
        let mut firsts: Vec<Option<u8>> =
            values.pixels().iter().map(|&it| self.first(it)).collect();
        if let Pixels::SoftInks { alpha, .. } = pixels {
            let clear = firsts.iter_mut().zip(alpha.pixels()).filter(|(_, alpha)| **alpha == 0);
            clear.for_each(|(first, _)| *first = None);
        }
        Some(Pixmap::new(values.size(), firsts))
    }
}
