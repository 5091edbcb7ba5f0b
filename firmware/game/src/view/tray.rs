//! One side's row below the board: its lost pieces and its clock, or the free board's spares.

use core::fmt::Write;

use assets::{Role, Theme};
use chess::{Kind, Piece, Side};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::damage::Damage;
use super::piece::piece_image;
use super::strip::Strip;
use crate::contest::Reading;
use crate::layout;
use crate::scene::{Mode, Scene};

/// The room that one captured piece takes, unless there are so many that they must overlap.
const PLACE: Size = Size::new(15, 16);
const MARGIN: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tray {
    side: Side,
    content: Content,
    /// With whether it is this side's turn.
    clock: Option<(Reading, bool)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Lost([u8; Kind::ALL.len()]),
    /// With the one that was tapped.
    Spares(Option<Kind>),
}

impl Tray {
    pub fn of(scene: &Scene, side: Side) -> Self {
        if matches!(scene.mode, Mode::Free(_)) {
            let tapped = scene.tapped.filter(|grip| grip.from.is_none() && grip.piece.side == side);
            return Self {
                side,
                content: Content::Spares(tapped.map(|grip| grip.piece.kind)),
                clock: None,
            };
        }
        let clock =
            scene.contest.clock(side).map(|reading| (reading, scene.contest.mover() == Some(side)));
        Self { side, content: Content::Lost(scene.contest.lost(side)), clock }
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        if self.content != old.content || self.clock.is_some() != old.clock.is_some() {
            damage.add(layout::tray(self.side));
        } else if self.clock != old.clock {
            damage.add(layout::clock(self.side));
        }
    }

    pub fn paint(&self, theme: Theme, strip: &mut Strip<'_>) {
        let mut tray = layout::tray(self.side);
        if let Some((reading, is_turn)) = self.clock {
            let area = layout::clock(self.side);
            tray.size.width -= area.size.width + MARGIN;
            strip.within(area, |strip| self.paint_clock(reading, is_turn, theme, strip));
        }
        strip.fill(tray, theme.color(Role::Tray));
        let pieces = Kind::ALL.into_iter().rev().map(|kind| Piece { side: self.side, kind });
        match self.content {
            Content::Spares(tapped) => {
                for piece in pieces {
                    if tapped == Some(piece.kind) {
                        strip.outline(layout::spare(piece), 2, theme.color(Role::Selected));
                    }
                    strip.center(piece_image(piece, theme), layout::spare(piece));
                }
            }
            Content::Lost(lost) => {
                let gaps = u32::from(lost.iter().sum::<u8>()).max(2) - 1;
                let pitch = PLACE.width.min((tray.size.width - 2 * MARGIN - PLACE.width) / gaps);
                let mut place = Rectangle::new(tray.top_left + Size::new(MARGIN, 0), PLACE);
                for piece in pieces {
                    for _ in 0..lost[piece.kind.index()] {
                        strip.center(piece_image(piece, theme), place);
                        place.top_left.x += pitch as i32;
                    }
                }
            }
        }
    }

    fn paint_clock(&self, reading: Reading, is_turn: bool, theme: Theme, strip: &mut Strip<'_>) {
        let [face, ink] =
            if is_turn { [Role::Button, Role::ButtonText] } else { [Role::Panel, Role::PanelText] };
        let (area, mut text) = (layout::clock(self.side), heapless::String::<8>::new());
        // It fits, since no clock has more than two digits of minutes.
        let _ = write!(text, "{} {reading}", ["W", "B"][self.side.index()]);
        strip.fill(area, theme.color(face));
        strip.label(&text, area, theme.color(ink));
    }
}
