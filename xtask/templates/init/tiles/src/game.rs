//! The rules: buttons in, and where everything is out.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::STEPS_PER_SECOND;
use crate::assets::levels::{Class, MEADOW, TileClass, meadow};
use crate::body::{Body, PARTS, is_solid, tile_at};

const RUN: i32 = PARTS;
const CRAWL: i32 = PARTS / 4;
const JUMP: i32 = 48;
const GRAVITY: i32 = 2;
const OBJECTS: usize = MEADOW.objects().len();

/// Those that are held down.
#[derive(Clone, Copy, Default)]
pub struct Buttons {
    pub left: bool,
    pub right: bool,
    pub jump: bool,
}

pub struct Game {
    pub(crate) hero: Body,
    /// One for each of the level's objects, until it is taken or squashed.
    pub(crate) things: [Option<Body>; OBJECTS],
    steps: u32,
    pub coins: u8,
    pub has_won: bool,
}

impl Default for Game {
    fn default() -> Self {
        let things = core::array::from_fn(|index| Some(Body::at(MEADOW.objects()[index].position)));
        Self { hero: Body::at(meadow::PLAYER.position), things, steps: 0, coins: 0, has_won: false }
    }
}

impl Game {
    /// Where the hero's top left corner is in the level.
    pub fn place(&self) -> Point {
        self.hero.top_left()
    }

    pub fn is_standing(&self) -> bool {
        self.hero.is_standing()
    }

    pub(crate) fn ms(&self) -> u32 {
        self.steps.wrapping_mul(1000) / STEPS_PER_SECOND
    }

    pub fn step(&mut self, buttons: Buttons) {
        self.steps = self.steps.wrapping_add(1);
        self.move_hero(if self.has_won { Buttons::default() } else { buttons });
        let mut is_hurt = tile_at(self.hero.area().center()) == Some(TileClass::Water);

        for (object, thing) in MEADOW.objects().iter().zip(&mut self.things) {
            let Some(body) = thing else { continue };
            let is_touched = overlap(body.area(), self.hero.area());
            match object.class {
                Class::Coin if is_touched => {
                    self.coins += 1;
                    *thing = None;
                }
                Class::Beetle if is_touched && self.hero.speed.y > 0 => {
                    self.hero.speed.y = -JUMP / 2;
                    *thing = None;
                }
                Class::Beetle if is_touched => is_hurt = true,
                Class::Beetle => crawl(body),
                Class::Flag => self.has_won |= self.hero.top_left().x >= body.top_left().x - 6,
                Class::Coin | Class::Player => {}
            }
        }
        if is_hurt {
            *self = Self::default();
        }
    }

    fn move_hero(&mut self, buttons: Buttons) {
        let hero = &mut self.hero;
        hero.speed.x = RUN * (i32::from(buttons.right) - i32::from(buttons.left));
        if hero.speed.x != 0 {
            hero.faces_left = hero.speed.x < 0;
        }
        let can_jump = hero.is_standing() && hero.speed.y >= 0;
        hero.speed.y = if buttons.jump && can_jump { -JUMP } else { hero.speed.y + GRAVITY };
        hero.step();
    }
}

/// It turns back at a wall or an edge.
fn crawl(beetle: &mut Body) {
    let nose = beetle.top_left() + Point::new(if beetle.faces_left { 0 } else { 7 }, 7);
    beetle.faces_left ^= is_solid(nose) || !is_solid(nose + Point::new(0, 1));
    beetle.speed.x = if beetle.faces_left { -CRAWL } else { CRAWL };
    beetle.step();
}

fn overlap(one: Rectangle, other: Rectangle) -> bool {
    !one.intersection(&other).is_zero_sized()
}
