//! Draws tiles over each other, even if each is animated at its own pace.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::PointsIter;

use super::pixel::Pixel;
use crate::console::{SIDE, TILE};
use crate::map::rectangle;
use crate::pixmap::Pixmap;

/// The pictures of a tile, each with the milliseconds for which it shows. A still tile has one.
pub type Steps<P> = Vec<(Pixmap<P>, u16)>;

/// The most steps that a tile may take from animations that meet in it.
pub(super) const MOST_STEPS: usize = 256;

/// Draws tiles from the bottom up into one of 8 x 8 pixels. Each comes with the position of its top
/// left pixel. Returns `None` if their animations take too many steps to repeat together.
pub(super) fn overlay<P: Pixel>(layers: &[(&Steps<P>, Point)]) -> Option<Steps<P>> {
    let mut clocks: Vec<Clock> = layers.iter().map(|(steps, _)| Clock::new(steps)).collect();
    let mut drawn: Steps<P> = Vec::new();
    for _ in 0..MOST_STEPS.max(layers.iter().map(|(steps, _)| steps.len()).max().unwrap_or(0)) {
        let mut picture = Pixmap::new(TILE, vec![P::default(); TILE.area()]);
        for ((steps, at), clock) in layers.iter().zip(&clocks) {
            paste(&steps[clock.step].0, *at, &mut picture);
        }
        let Some(ms) = clocks.iter().filter_map(|clock| clock.ms_left).min() else {
            return Some(vec![(picture, 0)]);
        };
        drawn.push((picture, ms));
        for ((steps, _), clock) in layers.iter().zip(&mut clocks) {
            clock.advance(steps, ms);
        }
        if layers.iter().zip(&clocks).all(|((steps, _), clock)| *clock == Clock::new(steps)) {
            // What moves may be hidden, or may lie in another cell.
            if drawn.iter().all(|(picture, _)| *picture == drawn[0].0) {
                drawn = vec![(drawn.swap_remove(0).0, 0)];
            }
            return Some(drawn);
        }
    }
    None
}

fn paste<P: Pixel>(source: &Pixmap<P>, at: Point, onto: &mut Pixmap<P>) {
    for point in rectangle(at, source.size()).intersection(&rectangle(Point::zero(), TILE)).points()
    {
        let within = point - at;
        let pixel = source.pixels()[within.y as usize * source.size().width + within.x as usize];
        let below = &mut onto.pixels_mut()[point.y as usize * SIDE + point.x as usize];
        *below = pixel.over(*below);
    }
}

/// How far an animation has come.
#[derive(PartialEq, Eq)]
struct Clock {
    step: usize,
    /// `None` if the tile is still.
    ms_left: Option<u16>,
}

impl Clock {
    fn new<P>(steps: &Steps<P>) -> Self {
        match steps.len() {
            1 => Self { step: 0, ms_left: None },
            _ => Self::from_step(steps, 0),
        }
    }

    /// Starts at the first step from this one on that takes any time.
    fn from_step<P>(steps: &Steps<P>, first: usize) -> Self {
        let step = (first..steps.len()).chain(0..first).find(|&step| steps[step].1 > 0);
        Self { step: step.unwrap_or(0), ms_left: step.map(|step| steps[step].1) }
    }

    fn advance<P>(&mut self, steps: &Steps<P>, ms: u16) {
        self.ms_left = self.ms_left.map(|left| left - ms);
        if self.ms_left == Some(0) {
            *self = Self::from_step(steps, self.step + 1);
        }
    }
}
