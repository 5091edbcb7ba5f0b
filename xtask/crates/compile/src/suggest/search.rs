//! Searches the RGB565 colours for the nearest acceptable one. It is a best-first search: a
//! priority queue, ordered by distance, spreads from the starting colour to its neighbours on
//! the RGB565 grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use gridsprite_model::color::Rgb;
use gridsprite_model::vision::oklab;

/// How many times more a change of tint counts than one of lightness. A cream that turns a little
/// darker is still that cream, and one that turns as much greener is not.
const TINT_WEIGHT: f32 = 2.0;
/// How far past the best colour so far the search goes. The RGB565 grid is coarse, so
/// the path to a nearer colour can lead through one that is slightly farther.
const SLACK: f32 = 0.03;

/// Returns a function that measures how far a fix moves a colour from `origin`. It adds the change
/// of lightness to the change of tint, in Oklab. With a straight line between the two colours, a
/// grey that had far to go could pick up a tint almost for free.
pub fn distance_from(origin: Rgb) -> impl Fn(Rgb) -> f32 {
    let origin = oklab(origin);
    move |color| {
        let step = oklab(color) - origin;
        step.l.abs() + TINT_WEIGHT * (step.a.powi(2) + step.b.powi(2)).sqrt()
    }
}

pub struct Search {
    /// The greatest distance to search.
    pub reach: f32,
    /// Limits the result's Oklab lightness, if set.
    pub lightness: Option<RangeInclusive<f32>>,
    /// How many colours have been tried, over all searches. One that finds nothing tries 65,536.
    pub tried: usize,
}

impl Search {
    pub fn everywhere() -> Self {
        Self { reach: f32::INFINITY, lightness: None, tried: 0 }
    }

    /// Returns the acceptable RGB565 colour that is nearest to `origin`.
    pub(super) fn nearest(
        &mut self,
        origin: Rgb,
        mut is_acceptable: impl FnMut(Rgb) -> bool,
    ) -> Option<Rgb> {
        const CHANNELS: [(u16, u16); 3] = [(0xF800, 1 << 11), (0x07E0, 1 << 5), (0x001F, 1)];
        let away = distance_from(origin);
        let mut is_queued = vec![false; 1 << 16];
        // The bits of a float that is not negative sort as the float does.
        let mut queue: BinaryHeap<Reverse<(u32, u16)>> = BinaryHeap::new();
        let mut enqueue = |queue: &mut BinaryHeap<Reverse<(u32, u16)>>, packed: u16| {
            if !is_queued[usize::from(packed)] {
                is_queued[usize::from(packed)] = true;
                queue.push(Reverse((away(Rgb::from_rgb565(packed)).to_bits(), packed)));
            }
        };
        enqueue(&mut queue, origin.to_rgb565());
        let (mut best, mut reach) = (None, self.reach);
        while let Some(Reverse((bits, packed))) = queue.pop() {
            let (distance, color) = (f32::from_bits(bits), Rgb::from_rgb565(packed));
            if distance > reach + SLACK {
                break;
            }
            self.tried += 1;
            if distance < reach && self.allows(color) && is_acceptable(color) {
                (best, reach) = (Some(color), distance);
            }
            for (mask, one) in CHANNELS {
                if packed & mask != 0 {
                    enqueue(&mut queue, packed - one);
                }
                if packed & mask != mask {
                    enqueue(&mut queue, packed + one);
                }
            }
        }
        best
    }

    fn allows(&self, color: Rgb) -> bool {
        self.lightness.as_ref().is_none_or(|allowed| allowed.contains(&oklab(color).l))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_outwards_finds_what_trying_every_colour_does() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..12 {
            let origin = Rgb([(); 3].map(|()| rng.u8(..) >> rng.u8(..4)));
            let rivals = [(); 2]
                .map(|()| Rgb(origin.0.map(|level| level.saturating_add_signed(rng.i8(-30..30)))));
            let is_acceptable =
                |color: Rgb| rivals.iter().all(|rival| rival.distance(color) >= 60.0);
            let away = distance_from(origin);
            let all = (0..=u16::MAX).map(Rgb::from_rgb565).filter(|color| is_acceptable(*color));
            assert_eq!(
                Search::everywhere().nearest(origin, is_acceptable).map(&away),
                all.map(&away).reduce(f32::min)
            );
        }
        assert_eq!(Search::everywhere().nearest(Rgb([9; 3]), |_| false), None);
    }
}
