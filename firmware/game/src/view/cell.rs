//! Decides what each square of the board shows, and draws one.

use assets::{Color, Role, blend_colors, markers};
use chess::{Kind, Move, Piece, Side, Square};
use embedded_graphics::primitives::Rectangle;

use super::appearance::Appearance;
use super::piece;
use super::strip::Strip;
use crate::layout::MARKER_SCALE;
use crate::scene::{Gesture, HeldPiece, Mode, Question, Scene};

/// The width of a square's outline.
pub(super) const OUTLINE: u32 = 2;
/// How far the trace of a dragged piece fades toward its square, out of 255.
const TRACE_FADE: u8 = 170;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub piece: Option<Piece>,
    pub outline: Option<Role>,
    mark: Option<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// The held piece can move here.
    Move,
    /// The held piece can capture here.
    Capture,
    Check,
    /// The piece is being dragged, and only its trace is here.
    Lifted,
}

/// Returns the squares, in the order of [`layout::cell`](crate::layout::cell).
pub(super) fn cells(scene: &Scene) -> [Cell; 64] {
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
        Some((finger, Gesture::Drag(held))) => (Some(held), scene.aim(held, finger)),
        _ => (scene.tapped, None),
    };
    if !matches!(scene.mode, Mode::Free(_)) {
        mark_play(&mut cells, scene, held);
    }
    for square in held.and_then(|held| held.from).into_iter().chain(aimed) {
        cells[at(square)].outline = Some(Role::Selected);
    }
    if let Some((_, Gesture::Drag(HeldPiece { from: Some(from), .. }))) = scene.finger {
        cells[at(from)].mark = Some(Mark::Lifted);
    }
    if let Some(Question::Promotion { from, to }) = scene.question {
        cells[at(to)].piece = cells[at(from)].piece.take();
        cells[at(to)].outline = Some(Role::Selected);
    }
    cells
}

/// Marks the last move, a king in check, and the destinations of the held piece.
fn mark_play(cells: &mut [Cell; 64], scene: &Scene, held: Option<HeldPiece>) {
    let (moment, at) = (scene.moment(), |square: Square| scene.orientation().index(square));
    let position = &moment.position;
    for square in moment.last_move.iter().flat_map(|last| [last.from, last.to]) {
        cells[at(square)].outline = Some(Role::LastMove);
    }
    if position.in_check() {
        cells[at(position.king(position.side_to_move()))].mark = Some(Mark::Check);
    }
    if let Some(HeldPiece { from: Some(from), targets, .. }) = held {
        for to in targets {
            let takes = position.victim(Move { from, to, promotion: None }).is_some();
            let cell = &mut cells[at(to)];
            cell.mark = Some(if takes { Mark::Capture } else { Mark::Move });
            // In a recapture, the last move's outline would hide the ring.
            cell.outline = cell.outline.filter(|_| !takes);
        }
    }
}

impl Cell {
    /// Returns whether two cells differ in more than their outlines.
    pub fn differs_inside(&self, other: &Self) -> bool {
        (self.piece, self.mark) != (other.piece, other.mark)
    }

    /// Paints the mark, the piece and the outline, over a square of the colour `shade`.
    pub fn paint(&self, area: Rectangle, shade: Color, faded: Faded, strip: &mut Strip<'_>) {
        let theme = faded.look.theme;
        match self.mark {
            Some(Mark::Move) => {
                let dot = markers::DOT.image(markers::Skin::Move, theme);
                strip.center(dot.scaled(MARKER_SCALE), area);
            }
            Some(Mark::Capture) => {
                let ring = markers::RING.image(markers::Skin::Capture, theme);
                strip.center(ring.scaled(MARKER_SCALE), area);
            }
            Some(Mark::Check) => strip.fill(area, faded.role(Role::Check)),
            Some(Mark::Lifted) | None => {}
        }
        match self.piece {
            Some(piece) if self.mark == Some(Mark::Lifted) => {
                piece::paint_faded(
                    piece,
                    faded.look.pieces,
                    theme,
                    (shade, TRACE_FADE),
                    area,
                    strip,
                );
            }
            Some(piece) => faded.paint_piece(piece, area, strip),
            None => {}
        }
        if let Some(role) = self.outline {
            strip.outline(area, OUTLINE, faded.role(role));
        }
    }
}

/// An appearance whose colours are faded toward the panel's by `amount`, out of 255.
#[derive(Clone, Copy)]
pub(super) struct Faded {
    pub look: Appearance,
    pub amount: u8,
}

impl Faded {
    pub fn role(self, role: Role) -> Color {
        self.color(self.look.color(role))
    }

    pub fn color(self, color: Color) -> Color {
        match self.amount {
            0 => color,
            amount => blend_colors(color, self.look.color(Role::Panel), amount),
        }
    }

    pub fn paint_piece(self, piece: Piece, area: Rectangle, strip: &mut Strip<'_>) {
        if self.amount == 0 {
            return self.look.paint_piece(piece, area, strip);
        }
        let fade = (self.look.color(Role::Panel), self.amount);
        piece::paint_faded(piece, self.look.pieces, self.look.theme, fade, area, strip);
    }
}
