//! Draws the board: its squares, markers and pieces, and the debris over them.

use assets::board::{COORDINATE_SIZE, COORDINATES, Shade};
use assets::{Color, Role, Theme, blend_colors, markers};
use chess::{Kind, Move, Piece, Side, Square};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Alignment;

use super::damage::Damage;
use super::piece::{self, PieceFit};
use super::strip::Strip;
use crate::effects::Effects;
use crate::effects::debris::{self, VisibleParticle};
use crate::layout::{self, BOARD, CELL, MARKER_SCALE, Orientation, SQUARES, edges, overlap};
use crate::scene::{Gesture, HeldPiece, Mode, Question, Scene};

const OUTLINE: u32 = 2;
/// How far inside the first outline of a king in check the second begins.
const SECOND_OUTLINE: i32 = 4;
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
    shake: Point,
    visible_particles: [Option<VisibleParticle>; debris::POOL],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cell {
    piece: Option<Piece>,
    outline: Option<Role>,
    in_check: bool,
    hint: Option<Hint>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hint {
    Move,
    Capture,
}

impl Board {
    pub fn of(scene: &Scene, effects: &Effects) -> Self {
        let (board, at) = (scene.board(), |square: Square| scene.orientation().index(square));
        let mut cells = [Cell::default(); 64];
        for side in Side::ALL {
            for kind in Kind::ALL {
                for square in board.pieces(side, kind) {
                    cells[at(square)].piece = Some(Piece { side, kind });
                }
            }
        }
        let (held, aimed) = match scene.finger {
            Some((finger, Gesture::Drag(held))) => {
                if let Some(from) = held.from {
                    cells[at(from)].piece = None;
                }
                (Some(held), scene.aim(held, finger))
            }
            _ => (scene.tapped, scene.tapped.and_then(|held| held.from)),
        };
        if matches!(scene.mode, Mode::Play) {
            mark_play(&mut cells, scene, held);
        }
        if let Some(aimed) = aimed {
            cells[at(aimed)].outline = Some(Role::Selected);
        }
        if let Some(Question::Promotion { from, to }) = scene.question {
            cells[at(to)].piece = cells[at(from)].piece.take();
            cells[at(to)].outline = Some(Role::Selected);
        }
        let steps = scene.overlay.map_or(0, |_| FADE_STEPS.min(1 + scene.shown_ms / FADE_STEP_MS));
        Self {
            cells,
            orientation: scene.orientation(),
            fade: steps as u8 * FADE_PER_STEP,
            shake: effects.shake.offset(),
            visible_particles: effects.debris.visible_particles(),
        }
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        if (self.shake, self.fade, self.orientation) != (old.shake, old.fade, old.orientation) {
            return damage.add(BOARD);
        }
        let mut add = |area: Rectangle| damage.add(area.translate(self.shake));
        for (index, (new, old)) in self.cells.iter().zip(&old.cells).enumerate() {
            if *new != (Cell { outline: new.outline, ..*old }) {
                add(layout::cell(index));
            } else if new.outline != old.outline {
                edges(layout::cell(index), OUTLINE).into_iter().for_each(&mut add);
            }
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

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        if self.shake != Point::zero() || SQUARES != BOARD {
            strip.fill(BOARD, theme.color(Role::Panel));
        }
        let Some(shown) = overlap(strip.bounding_box().translate(-self.shake), SQUARES) else {
            return;
        };
        let faded = FadedTheme { theme, fade: self.fade };
        let last = shown.top_left + shown.size - Point::new(1, 1);
        let [start, end] = [shown.top_left, last].map(|point| (point - SQUARES.top_left) / CELL);
        for row in start.y..=end.y {
            for column in start.x..=end.x {
                self.paint_square(row, column, faded, strip);
            }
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
                        theme.color(Role::DebrisFrom),
                        theme.color(Role::DebrisTo),
                        particle.fade,
                    ),
                );
            }
        }
    }

    fn paint_square(&self, row: i32, column: i32, faded: FadedTheme, strip: &mut Strip<'_>) {
        let index = (row * 8 + column) as usize;
        let area = layout::cell(index).translate(self.shake);
        let (shade, other) = match (row + column) % 2 {
            0 => (Shade::Light, Shade::Dark),
            _ => (Shade::Dark, Shade::Light),
        };
        strip.fill(area, faded.shade(shade));
        let bottom = self.orientation.0;
        if let (0, Some(font)) = (column, COORDINATES) {
            let rank = b'1' + bottom.rank(7 - row as u8);
            let place = Rectangle::new(area.top_left + Point::new(1, 1), COORDINATE_SIZE);
            strip.character(rank, font, place, Alignment::Left, faded.shade(other));
        }
        if let (7, Some(font)) = (row, COORDINATES) {
            // The letter's own spacing serves as the right margin.
            let file = b'a' + bottom.rank(column as u8);
            let corner = area.top_left + area.size - COORDINATE_SIZE - Point::new(0, 1);
            let place = Rectangle::new(corner, COORDINATE_SIZE);
            strip.character(file, font, place, Alignment::Right, faded.shade(other));
        }
        self.cells[index].paint(area, faded, strip);
    }
}

/// Marks the last move, a king in check, and the destinations of the held piece.
fn mark_play(cells: &mut [Cell; 64], scene: &Scene, held: Option<HeldPiece>) {
    let (position, at) =
        (scene.contest.game().position(), |square: Square| scene.orientation().index(square));
    for square in scene.contest.last_move().iter().flat_map(|last| [last.from, last.to]) {
        cells[at(square)].outline = Some(Role::LastMove);
    }
    if position.in_check() {
        let king = &mut cells[at(position.king(position.side_to_move()))];
        (king.outline, king.in_check) = (Some(Role::Check), true);
    }
    if let Some(HeldPiece { from: Some(from), targets, .. }) = held {
        for to in targets {
            let takes = position.victim(Move { from, to, promotion: None }).is_some();
            cells[at(to)].hint = Some(if takes { Hint::Capture } else { Hint::Move });
        }
    }
}

/// A theme whose colours are faded toward the panel's by `fade`, out of 255.
#[derive(Clone, Copy)]
struct FadedTheme {
    theme: Theme,
    fade: u8,
}

impl FadedTheme {
    fn color(self, role: Role) -> Color {
        self.faded(self.theme.color(role))
    }

    fn shade(self, shade: Shade) -> Color {
        self.faded(shade.color(self.theme))
    }

    fn faded(self, color: Color) -> Color {
        if self.fade == 0 {
            color
        } else {
            blend_colors(color, self.theme.color(Role::Panel), self.fade)
        }
    }

    fn paint_piece(self, piece: Piece, area: Rectangle, strip: &mut Strip<'_>) {
        if self.fade == 0 {
            return PieceFit::BOARD.paint(piece, self.theme, area, strip);
        }
        let fade = (self.theme.color(Role::Panel), self.fade);
        piece::paint_faded(piece, self.theme, fade, area, strip);
    }
}

impl Cell {
    fn paint(&self, area: Rectangle, faded: FadedTheme, strip: &mut Strip<'_>) {
        if self.in_check {
            strip.outline(area.offset(-SECOND_OUTLINE), OUTLINE, faded.color(Role::Check));
        }
        if let Some(piece) = self.piece {
            faded.paint_piece(piece, area, strip);
        }
        if let Some(hint) = self.hint {
            let marker = match hint {
                Hint::Move => markers::DOT.image(markers::Skin::Move, faded.theme),
                Hint::Capture => markers::RING.image(markers::Skin::Capture, faded.theme),
            };
            strip.center(marker.scaled(MARKER_SCALE), area);
        }
        if let Some(role) = self.outline {
            strip.outline(area, OUTLINE, faded.color(role));
        }
    }
}

fn particle_area(particle: &VisibleParticle) -> Rectangle {
    Rectangle::new(Point::new(particle.x.into(), particle.y.into()), Size::new_equal(debris::SIDE))
}
