//! Decides what one square shows, for each of the ways to draw it.

use assets::board::Shade;
use assets::{Color, Role, Theme, blend_colors};
use chess::{Move, Piece, Square};

use crate::terminal::play::{Play, Question};

/// All that one square shows.
pub(super) struct Tile {
    pub shade: Shade,
    pub piece: Option<Piece>,
    pub mark: Option<Mark>,
    pub has_cursor: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Held,
    Move,
    Capture,
    Check,
    LastMove,
}

impl Mark {
    pub fn role(self) -> Role {
        match self {
            Self::Held => Role::Selected,
            Self::Move => Role::MoveDot,
            Self::Capture => Role::CaptureRing,
            Self::Check => Role::Check,
            Self::LastMove => Role::LastMove,
        }
    }
}

impl Tile {
    pub fn of(play: &Play, square: Square) -> Self {
        let position = play.position();
        let is_promoting =
            matches!(play.question, Some(Question::Promotion { from, .. }) if from == square);
        let mark = match play.held.filter(|_| play.can_move_to(square)) {
            Some(from) if position.victim(Move { from, to: square, promotion: None }).is_some() => {
                Some(Mark::Capture)
            }
            Some(_) => Some(Mark::Move),
            None if play.held == Some(square) || is_promoting => Some(Mark::Held),
            None if position.in_check() && square == position.king(position.side_to_move()) => {
                Some(Mark::Check)
            }
            None => play
                .contest
                .last_move()
                .filter(|last| [last.from, last.to].contains(&square))
                .map(|_| Mark::LastMove),
        };
        Self {
            shade: if (square.file() + square.rank()).is_multiple_of(2) {
                Shade::Dark
            } else {
                Shade::Light
            },
            piece: position.piece_at(square),
            mark,
            has_cursor: square == play.cursor,
        }
    }

    /// Returns the background for a piece that has no outline. The light shade moves toward the dark
    /// one, so that white can be read on it, and a mark tints it.
    pub fn paper(&self, theme: Theme) -> Color {
        let shade = blend_colors(self.shade.color(theme), Shade::Dark.color(theme), 85);
        let (tint, amount) = match self.mark {
            Some(Mark::Check) => (Role::Check, u8::MAX),
            _ if self.has_cursor => (Role::Selected, 110),
            Some(Mark::Move) | None => return shade,
            Some(mark) => (mark.role(), 110),
        };
        blend_colors(shade, theme.color(tint), amount)
    }
}
