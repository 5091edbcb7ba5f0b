//! Draws the board: its squares and their coordinates, and what moves over them.

use assets::board::{COORDINATE_SIZE, COORDINATES, Shade};
use assets::{Role, blend_colors};
use chess::Piece;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Alignment;

use super::appearance::Appearance;
use super::cell::{self, Cell, Faded, OUTLINE};
use super::damage::Damage;
use super::strip::Strip;
use crate::effects::Effects;
use crate::effects::debris::{self, VisibleParticle};
use crate::layout::{self, BOARD, CELL, Orientation, SQUARES, edges, overlap};
use crate::scene::{Mode, Scene};

/// Under an overlay the board fades toward the panel's colour. Each step redraws all of it, so
/// there are few.
const FADE_STEPS: u32 = 3;
const FADE_STEP_MS: u32 = 80;
const FADE_PER_STEP: u8 = 40;

pub(super) struct Board {
    /// The squares, in the order of [`layout::cell`].
    cells: [Cell; 64],
    orientation: Orientation,
    /// How far the colours have faded toward the panel's, out of 255.
    fade: u8,
    /// Whether a frame round the board marks this as an earlier position.
    is_framed: bool,
    shake: Point,
    /// The pieces that are between squares, each with its centre.
    sliding: [Option<(Piece, Point)>; 2],
    visible_particles: [Option<VisibleParticle>; debris::POOL],
}

impl Board {
    pub fn of(scene: &Scene, effects: &Effects) -> Self {
        let orientation = scene.orientation();
        let mut cells = cell::cells(scene);
        // Effects belong to the latest move, and not to an earlier position or to the free board.
        let is_live = matches!(scene.mode, Mode::Play | Mode::Menu);
        let slide = effects.slide.as_ref().filter(|_| is_live);
        let sliding = slide.map_or([None; 2], |slide| slide.pieces(orientation));
        // The move has been made already, so its pieces are lifted off their new squares, and the
        // victim is put back until they land.
        for piece in sliding.iter().flatten() {
            cells[orientation.index(piece.destination)].piece = None;
        }
        if let Some((square, victim)) = slide.and_then(|slide| slide.played.victim) {
            cells[orientation.index(square)].piece = Some(victim);
        }
        let steps = scene.overlay_age_ms().map_or(0, |ms| FADE_STEPS.min(1 + ms / FADE_STEP_MS));
        Self {
            cells,
            orientation,
            fade: steps as u8 * FADE_PER_STEP,
            is_framed: !scene.is_at_the_latest_position(),
            shake: effects.shake.offset(),
            sliding: sliding.map(|sliding| sliding.map(|it| (it.piece, it.center))),
            visible_particles: match is_live {
                true => effects.debris.visible_particles(),
                false => [None; debris::POOL],
            },
        }
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        if (self.shake, self.fade, self.orientation) != (old.shake, old.fade, old.orientation) {
            return damage.add(BOARD);
        }
        let mut add = |area: Rectangle| damage.add(area.translate(self.shake));
        for (index, (new, old)) in self.cells.iter().zip(&old.cells).enumerate() {
            if new.differs_inside(old) {
                add(layout::cell(index));
            } else if new.outline != old.outline {
                edges(layout::cell(index), OUTLINE).into_iter().for_each(&mut add);
            }
        }
        if self.is_framed != old.is_framed {
            edges(SQUARES, OUTLINE).into_iter().for_each(&mut add);
        }
        if self.sliding != old.sliding {
            let before_and_after = self.sliding.iter().chain(&old.sliding).flatten();
            before_and_after.for_each(|(_, center)| add(layout::cell_around(*center)));
        }
        for (new, old) in self
            .visible_particles
            .iter()
            .zip(&old.visible_particles)
            .filter(|(new, old)| new != old)
        {
            new.iter().chain(old).map(particle_area).for_each(&mut add);
        }
    }

    pub fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        if self.shake != Point::zero() || SQUARES != BOARD {
            strip.fill(BOARD, look.color(Role::Panel));
        }
        let Some(shown) = overlap(strip.bounding_box().translate(-self.shake), SQUARES) else {
            return;
        };
        let faded = Faded { look, amount: self.fade };
        let last = shown.top_left + shown.size - Point::new(1, 1);
        let [start, end] = [shown.top_left, last].map(|point| (point - SQUARES.top_left) / CELL);
        for row in start.y..=end.y {
            for column in start.x..=end.x {
                self.paint_square(row, column, faded, strip);
            }
        }
        if self.is_framed {
            strip.outline(SQUARES.translate(self.shake), OUTLINE, faded.role(Role::Selected));
        }
        for &(piece, center) in self.sliding.iter().flatten() {
            faded.paint_piece(piece, layout::cell_around(center + self.shake), strip);
        }
        // Each moving particle damages strips of its own, so this runs thousands of times a frame.
        let rows = shown.top_left.y + 1 - debris::SIDE as i32..last.y + 1;
        for particle in self
            .visible_particles
            .iter()
            .flatten()
            .filter(|particle| rows.contains(&particle.y.into()))
        {
            let area = particle_area(particle).translate(self.shake);
            if strip.touches(area) {
                strip.fill(
                    area,
                    blend_colors(
                        look.color(Role::DebrisFrom),
                        look.color(Role::DebrisTo),
                        particle.fade,
                    ),
                );
            }
        }
    }

    fn paint_square(&self, row: i32, column: i32, faded: Faded, strip: &mut Strip<'_>) {
        let index = (row * 8 + column) as usize;
        let area = layout::cell(index).translate(self.shake);
        let (shade, other) = match (row + column) % 2 {
            0 => (Shade::Light, Shade::Dark),
            _ => (Shade::Dark, Shade::Light),
        };
        let color = |shade: Shade| faded.color(shade.color(faded.look.theme));
        strip.fill(area, color(shade));
        let bottom = self.orientation.0;
        if let (0, Some(font)) = (column, COORDINATES) {
            let rank = b'1' + bottom.rank(7 - row as u8);
            let place = Rectangle::new(area.top_left + Point::new(1, 1), COORDINATE_SIZE);
            strip.character(rank, font, place, Alignment::Left, color(other));
        }
        if let (7, Some(font)) = (row, COORDINATES) {
            // The letter's own spacing serves as the right margin.
            let file = b'a' + bottom.rank(column as u8);
            let corner = area.top_left + area.size - COORDINATE_SIZE - Point::new(0, 1);
            let place = Rectangle::new(corner, COORDINATE_SIZE);
            strip.character(file, font, place, Alignment::Right, color(other));
        }
        self.cells[index].paint(area, color(shade), faded, strip);
    }
}

fn particle_area(particle: &VisibleParticle) -> Rectangle {
    Rectangle::new(Point::new(particle.x.into(), particle.y.into()), Size::new_equal(debris::SIDE))
}
