//! Tracks the parts of the screen that must be sent again, as a bitmap of dirty tiles.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::layout::{SCREEN, overlap};

/// A tile's side in pixels. It is small, so a particle or an outline costs little more than its own
/// pixels.
const TILE: u32 = 2;
const ROWS: usize = (SCREEN.size.height / TILE) as usize;

/// The dirty tiles of one region of the screen, one bit each, so areas that overlap are still sent
/// once.
pub(super) struct Damage {
    /// No larger than a device's panel.
    region: Rectangle,
    rows: [u128; ROWS],
    /// No row above this one has a bit set.
    top: usize,
}

impl Damage {
    pub const fn new(region: Rectangle) -> Self {
        Self { region, rows: [0; ROWS], top: ROWS }
    }

    pub fn add(&mut self, area: Rectangle) {
        let Some(area) = overlap(area, self.region) else { return };
        let area = area.translate(-self.region.top_left);
        let last = area.top_left + area.size - Point::new(1, 1);
        let (first, last) = (area.top_left / TILE as i32, last / TILE as i32);
        let run = run(first.x as u32, (last.x - first.x + 1) as u32);
        self.rows[first.y as usize..=last.y as usize].iter_mut().for_each(|row| *row |= run);
        self.top = self.top.min(first.y as usize);
    }

    /// Removes one rectangle: the topmost run of tiles, grown downwards as far as it goes.
    pub fn take(&mut self) -> Option<Rectangle> {
        while *self.rows.get(self.top)? == 0 {
            self.top += 1;
        }
        let left = self.rows[self.top].trailing_zeros();
        let width = (self.rows[self.top] >> left).trailing_ones();
        let (run, mut height) = (run(left, width), 0);
        for row in self.rows[self.top..].iter_mut().take_while(|row| **row & run == run) {
            *row &= !run;
            height += 1;
        }
        let corner = Point::new(left as i32, self.top as i32) * TILE as i32;
        Some(Rectangle::new(self.region.top_left + corner, Size::new(width, height) * TILE))
    }
}

fn run(left: u32, width: u32) -> u128 {
    ((1 << width) - 1) << left
}
