//! Collects pictures from before and after a change, as a bounded number of safely named files.

use std::collections::HashSet;

use embedded_graphics::prelude::*;
use gridsprite_compile::output_file::OutputFile;

use super::changes::Versions;
use crate::render::canvas::{Canvas, TooLarge};

/// The most changes that get pictures. Nobody looks through more, and each costs time.
const MOST_ILLUSTRATED: usize = 64;
/// No more pictures are drawn once this many pixels have been.
const MOST_PIXELS: u64 = 64_000_000;
/// Small pictures are enlarged towards this width, by at most [`LARGEST_ZOOM`].
const WIDTH: u32 = 256;
const LARGEST_ZOOM: u32 = 8;

#[derive(Default)]
pub(super) struct ComparisonImages {
    pub files: Vec<OutputFile>,
    /// How many changes got no pictures, because a limit was reached or they were too large.
    pub left_out: usize,
    stems: FileStems,
    pixels: u64,
}

impl ComparisonImages {
    /// Adds a change's pictures, and their difference if there are two. Returns each one's heading
    /// and file name. A picture that cannot be drawn is skipped, so that the change is still
    /// reported.
    pub fn illustrate(
        &mut self,
        name: &str,
        draw: impl FnOnce() -> Result<Versions<Canvas>, TooLarge>,
    ) -> Vec<(&'static str, String)> {
        let is_full = self.stems.count() >= MOST_ILLUSTRATED || self.pixels >= MOST_PIXELS;
        let encoded =
            if is_full { None } else { draw().and_then(|pictures| self.encode(pictures)).ok() };
        let Some(encoded) = encoded else {
            self.left_out += 1;
            return Vec::new();
        };
        let stem = self.stems.add(name);
        let mut added = Vec::new();
        for (heading, png) in encoded {
            let name = format!("{stem}-{}.png", heading.to_lowercase());
            self.files.push(OutputFile::binary(&name, png));
            added.push((heading, name));
        }
        added
    }

    fn encode(
        &mut self,
        [before, after]: Versions<Canvas>,
    ) -> Result<Vec<(&'static str, Vec<u8>)>, TooLarge> {
        let difference = match (&before, &after) {
            (Some(before), Some(after)) => Some(before.difference(after)?),
            _ => None,
        };
        let pictures = [("Before", before), ("After", after), ("Difference", difference)];
        let widths =
            pictures.iter().filter_map(|(_, picture)| Some(picture.as_ref()?.size().width));
        let zoom = (WIDTH / widths.fold(1, u32::max)).clamp(1, LARGEST_ZOOM);

        let mut encoded = Vec::new();
        for (heading, picture) in pictures {
            let Some(picture) = picture else { continue };
            let size = picture.scaled_size(zoom)?;
            self.pixels += u64::from(size.width) * u64::from(size.height);
            encoded.push((heading, picture.to_png(zoom)?));
        }
        Ok(encoded)
    }
}

/// Draws whichever of the two versions exist.
pub(super) fn draw_versions<T: Copy, P>(
    versions: &Versions<T>,
    draw: impl Fn(T) -> Result<P, TooLarge>,
) -> Result<Versions<P>, TooLarge> {
    let [before, after] = versions.map(|version| version.map(&draw).transpose());
    Ok([before?, after?])
}

/// The most characters of a user's name that a file stem keeps.
const LONGEST_STEM: usize = 100;

/// Makes safe, distinct file stems from users' names. It holds those given out, in lower case.
#[derive(Default)]
pub(super) struct FileStems(HashSet<String>);

impl FileStems {
    /// Returns a new stem that is safe in a file name and in a link.
    pub fn add(&mut self, name: &str) -> String {
        let is_unsafe = |c: char| !c.is_ascii_alphanumeric() && !"+_".contains(c);
        let mut stem = deunicode::deunicode(name).replace(is_unsafe, "-");
        stem.truncate(LONGEST_STEM);
        while !self.0.insert(stem.to_lowercase()) {
            stem = format!("{stem}-{}", self.0.len());
        }
        stem
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}
