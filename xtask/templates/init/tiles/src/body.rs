//! Something that moves, and that the level's tiles stop.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::assets::levels::{Layer, MEADOW, TileClass};

/// Places and speeds count in these parts of a pixel.
pub const PARTS: i32 = 16;
const SIDE: i32 = 8;

#[derive(Clone, Copy)]
pub struct Body {
    place: Point,
    pub speed: Point,
    pub faces_left: bool,
}

pub fn tile_at(point: Point) -> Option<TileClass> {
    MEADOW.tile_at(Layer::Front, point).map(|tile| tile.class)
}

pub fn is_solid(point: Point) -> bool {
    let is_off_the_side = !MEADOW.bounds().columns().contains(&point.x);
    is_off_the_side
        || matches!(tile_at(point), Some(TileClass::Grass | TileClass::Dirt | TileClass::Stone))
}

impl Body {
    pub fn at(top_left: Point) -> Self {
        Self { place: top_left * PARTS, speed: Point::zero(), faces_left: false }
    }

    pub fn top_left(&self) -> Point {
        Point::new(self.place.x.div_euclid(PARTS), self.place.y.div_euclid(PARTS))
    }

    /// It is a little narrower than its picture, which is kinder to the player.
    pub fn area(&self) -> Rectangle {
        Rectangle::new(self.top_left() + Point::new(1, 0), Size::new(SIDE as u32 - 2, SIDE as u32))
    }

    pub fn is_standing(&self) -> bool {
        // Only the top of a plank holds, so that it can be jumped through.
        let holds = |point: Point| {
            is_solid(point) || (point.y % SIDE == 0 && tile_at(point) == Some(TileClass::Plank))
        };
        [1, SIDE - 2].into_iter().any(|x| holds(self.top_left() + Point::new(x, SIDE)))
    }

    fn is_in_a_wall(&self) -> bool {
        let corners = [(1, 0), (SIDE - 2, 0), (1, SIDE - 1), (SIDE - 2, SIDE - 1)];
        corners.into_iter().any(|corner| is_solid(self.top_left() + Point::from(corner)))
    }

    /// Moves a part at a time, so that it can pass through nothing.
    pub fn step(&mut self) {
        for axis in [Point::new(1, 0), Point::new(0, 1)] {
            let unit = axis.component_mul(Point::new(self.speed.x.signum(), self.speed.y.signum()));
            let along = axis.component_mul(self.speed);
            for _ in 0..(along.x + along.y).abs() {
                let moved = Self { place: self.place + unit, ..*self };
                if moved.is_in_a_wall() || (unit.y > 0 && self.is_standing()) {
                    self.speed -= along;
                    break;
                }
                *self = moved;
            }
        }
    }
}
