//! Simulates the particles of a capture, at a fixed time step so that the frame rate does not
//! matter.

use core::ops::RangeInclusive;

use embedded_graphics::prelude::Point;
use fastrand::Rng;

use crate::layout::SQUARES;

/// The number of particles. It is 0 without the feature, so the compiler removes every loop over
/// them.
pub(crate) const POOL: usize = if cfg!(feature = "particles") { 50 } else { 0 };
/// A particle's width and height.
pub(crate) const SIDE: u32 = 2;

const STEP_MS: u32 = 40;
/// The particles are split into this many batches that step in turn, so that no single frame
/// redraws them all.
const BATCHES: u32 = 2;
const BATCH_MS: u32 = STEP_MS / BATCHES;
/// The most steps in one frame. A slow frame drops the rest, so that catching up cannot make the
/// next frame slow too.
const MAX_STEPS: u32 = 2;
const LIFE_STEPS: RangeInclusive<u8> = 13..=27;
/// The fixed-point scale: positions are in sixteenths of a pixel, and speeds in sixteenths per
/// step.
const UNIT: i16 = 16;
const GRAVITY: i16 = 5;
/// The least and the greatest position, on either axis.
const NEAR_EDGE: i16 = SQUARES.top_left.x as i16 * UNIT;
const FAR_EDGE: i16 = NEAR_EDGE + (SQUARES.size.width - SIDE) as i16 * UNIT;

#[derive(Clone, Copy, Default)]
struct Particle {
    position: [i16; 2],
    speed: [i16; 2],
    life: u8,
    steps_left: u8,
}

/// The pixel position and colour of a live particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VisibleParticle {
    pub x: u8,
    pub y: u8,
    /// How far it has gone from its first colour to its last, out of 255.
    pub fade: u8,
}

pub(crate) struct Debris {
    particles: [Particle; POOL],
    unspent_ms: u32,
    next_batch: u32,
    rng: Rng,
}

impl Debris {
    pub fn new(rng: Rng) -> Self {
        Self { particles: [Particle::default(); POOL], unspent_ms: 0, next_batch: 0, rng }
    }

    /// Throws `count` particles from around `center`, reusing the ones with the least life left.
    pub fn burst(&mut self, center: Point, count: usize) {
        self.unspent_ms = 0;
        let mut is_new = [false; POOL];
        for _ in 0..count {
            let pool = self.particles.iter_mut().zip(&mut is_new);
            let Some((particle, is_new)) = pool.min_by_key(|(old, new)| (**new, old.steps_left))
            else {
                return;
            };
            let [x, y] = [(); 2].map(|()| self.rng.i16(-7 * UNIT..=7 * UNIT));
            let life = self.rng.u8(LIFE_STEPS);
            *is_new = true;
            *particle = Particle {
                position: [center.x as i16 * UNIT + x, center.y as i16 * UNIT + y],
                speed: [x / 2, y / 3 - self.rng.i16(UNIT..=3 * UNIT)],
                life,
                steps_left: life,
            };
        }
    }

    pub fn advance(&mut self, ms: u32) {
        let due = self.unspent_ms.saturating_add(ms);
        self.unspent_ms = due % BATCH_MS;
        for _ in 0..(due / BATCH_MS).min(MAX_STEPS * BATCHES) {
            let batch =
                self.particles.iter_mut().skip(self.next_batch as usize).step_by(BATCHES as usize);
            batch.filter(|particle| particle.steps_left > 0).for_each(Particle::step);
            self.next_batch = (self.next_batch + 1) % BATCHES;
        }
    }

    pub fn visible_particles(&self) -> [Option<VisibleParticle>; POOL] {
        self.particles.each_ref().map(|&Particle { position: [x, y], life, steps_left, .. }| {
            (steps_left > 0).then(|| VisibleParticle {
                x: (x / UNIT) as u8,
                y: (y / UNIT) as u8,
                fade: (255 * u32::from(life - steps_left) / u32::from(life - 1)) as u8,
            })
        })
    }
}

impl Particle {
    fn step(&mut self) {
        self.steps_left -= 1;
        self.speed[1] += GRAVITY;
        for (position, speed) in self.position.iter_mut().zip(&mut self.speed) {
            *position += *speed;
            // It bounces off the board's edges, so it never lands on the panel.
            if !(NEAR_EDGE..=FAR_EDGE).contains(position) {
                *position = (*position).clamp(NEAR_EDGE, FAR_EDGE);
                *speed /= -2;
            }
        }
    }
}
