//! Reads a group's pixels, to find the values that fill its sprites and the values that touch.

use gridsprite_model::asset::{Softness, SpriteGroup};
use gridsprite_model::pixmap::Pixmap;

/// How a group's art uses its pixel values. It is the same in every skin.
pub(super) struct ArtUsage {
    /// For each value, the largest share that it has of the inside of any sprite. The inside is the
    /// pixels that have no transparent neighbour, so an outline has little of it.
    pub body: Vec<f32>,
    pub borders: Vec<Border>,
}

/// Two values that lie side by side in the art.
pub(super) struct Border {
    pub values: [usize; 2],
    /// How much of its border with other values the rarer one shares with the other, from 0 to 1.
    pub share: f32,
}

impl ArtUsage {
    pub fn of(group: &SpriteGroup) -> Self {
        // Such a group has no values, and one ink draws all of it.
        if matches!(group.softness, Softness::Coverage(_)) {
            return Self { body: vec![1.0], borders: Vec::new() };
        }
        let values = group.drawn().last().map_or(0, |last| last + 1);
        let mut body = vec![0.0; values];
        let mut contacts: Vec<Vec<u64>> = vec![vec![0; values]; values];
        for sprite in &group.sprites {
            let mut inside: Vec<u64> = vec![0; values];
            for frame in sprite.values() {
                count(frame, group.values.transparent, &mut inside, &mut contacts);
            }
            let total = inside.iter().sum::<u64>().max(1);
            for (share, pixels) in body.iter_mut().zip(inside) {
                *share = f32::max(*share, pixels as f32 / total as f32);
            }
        }
        Self { body, borders: borders(&contacts) }
    }
}

/// Adds up one frame's inside pixels by value, and its pairs of neighbouring pixels by both values.
fn count(frame: &Pixmap<u8>, is_zero_clear: bool, inside: &mut [u64], contacts: &mut [Vec<u64>]) {
    let rows: Vec<&[u8]> = frame.rows().collect();
    let drawn = |x: usize, y: usize| {
        let value = usize::from(*rows.get(y)?.get(x)?);
        (value > 0 || !is_zero_clear).then_some(value)
    };
    for y in 0..frame.size().height {
        for x in 0..frame.size().width {
            let Some(value) = drawn(x, y) else { continue };
            let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
            let neighbours = [drawn(left, y), drawn(x + 1, y), drawn(x, up), drawn(x, y + 1)];
            if !neighbours.contains(&None) {
                inside[value] += 1;
            }
            for other in neighbours.into_iter().flatten().filter(|&other| other != value) {
                contacts[value][other] += 1;
            }
        }
    }
}

fn borders(contacts: &[Vec<u64>]) -> Vec<Border> {
    let lengths: Vec<u64> = contacts.iter().map(|row| row.iter().sum()).collect();
    let mut borders: Vec<Border> = Vec::new();
    for (one, row) in contacts.iter().enumerate() {
        for (other, &shared) in row[..one].iter().enumerate().filter(|(_, shared)| **shared > 0) {
            let share = shared as f32 / lengths[one].min(lengths[other]) as f32;
            borders.push(Border { values: [one, other], share });
        }
    }
    borders
}
