//! Draws one side's row of the panel: its name, captures and clock, or the free board's spares.

use assets::{Role, fonts, icons};
use chess::{Kind, Piece, Side};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Alignment;
use opponent::Level;

use super::appearance::Appearance;
use super::damage::Damage;
use super::piece::PieceFit;
use super::strip::{Strip, format_short, text_width};
use crate::contest::{ClockReading, Moment, Seat};
use crate::layout;
use crate::scene::{Mode, Scene};

/// Where the parts of a row start, from its left end.
const MARKER_X: i32 = 0;
const NAME_X: i32 = 6;
const TAKEN_X: i32 = 43;
/// The width of a captured piece. Several of one kind are shown as one piece and a digit.
const PIECE_WIDTH: u32 = 13;
/// The side of the square that a piece in a tray is drawn in.
const PIECE_SIDE: u32 = PIECE_WIDTH + 1;
/// The size of that digit.
const DIGIT: Size = Size::new(3, 5);
const LEAD_WIDTH: u32 = 21;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tray {
    side: Side,
    area: Rectangle,
    content: Content,
    clock: Option<ClockReading>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Player(Player),
    /// The free board's spare pieces, and the kind that is selected, if any.
    Spares(Option<Kind>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Player {
    is_to_move: bool,
    /// The computer's level, if it plays this side.
    level: Option<Level>,
    /// How many of the other side's pieces this side has captured, by kind.
    taken: [u8; Kind::ALL.len()],
    lead: u32,
}

impl Tray {
    pub fn of(scene: &Scene, moment: &Moment, side: Side) -> Self {
        let area = scene.layout.tray(side, scene.orientation());
        if matches!(scene.mode, Mode::Free(_)) {
            let tapped = scene.tapped.filter(|held| held.from.is_none() && held.piece.side == side);
            let content = Content::Spares(tapped.map(|held| held.piece.kind));
            return Self { side, area, content, clock: None };
        }
        let contest = &scene.contest;
        let player = Player {
            is_to_move: contest.mover() == Some(side),
            level: match contest.seat(side) {
                Seat::Computer(level) => Some(level),
                Seat::Local | Seat::Remote => None,
            },
            taken: moment.lost[(!side).index()],
            lead: moment.lead(side),
        };
        Self { side, area, content: Content::Player(player), clock: contest.clock(side) }
    }

    pub fn compare(&self, old: &Self, damage: &mut Damage) {
        if (self.area, self.content) != (old.area, old.content) {
            damage.add(self.area);
        } else if self.clock != old.clock {
            damage.add(layout::clock(self.area));
        }
    }

    pub fn paint(&self, look: Appearance, strip: &mut Strip<'_>) {
        strip.within(self.area, |strip| match self.content {
            Content::Player(player) => self.paint_player(player, look, strip),
            Content::Spares(tapped) => self.paint_spares(tapped, look, strip),
        });
    }

    fn paint_spares(&self, tapped: Option<Kind>, look: Appearance, strip: &mut Strip<'_>) {
        for kind in Kind::ALL {
            let piece = Piece { side: self.side, kind };
            let Rectangle { top_left, size } = layout::spare(self.area, kind);
            let role = if tapped == Some(kind) { Role::Selected } else { Role::Tray };
            let place = Rectangle::new(top_left, size - Size::new(1, 0));
            strip.fill_rounded(place, look.color(role));
            PieceFit::within(look.pieces, PIECE_SIDE).paint(piece, look.theme, place, strip);
        }
    }

    fn paint_player(&self, player: Player, look: Appearance, strip: &mut Strip<'_>) {
        let text = look.color(Role::PanelText);
        let ink = if player.is_to_move { text } else { look.muted() };
        if player.is_to_move {
            let marker = icons::MOVER.image(icons::Skin::Default, look.theme);
            strip.center(marker.with_inks(&[text; 2]), self.part(MARKER_X, 4));
        }
        strip.label(self.side.name(), self.part(NAME_X, 36), Alignment::Left, ink);
        let mut end = self.paint_taken(player.taken, look, strip);
        if player.lead > 0 {
            let lead = format_short(format_args!("+{}", player.lead));
            strip.label(&lead, self.part(end + 2, LEAD_WIDTH), Alignment::Left, ink);
            end += LEAD_WIDTH as i32;
        }
        if let Some(level) = player.level {
            self.paint_level(level, end, look, strip);
        }
        let Some(reading) = self.clock else { return };
        let (face, digits) = match (reading.is_low(), player.is_to_move) {
            (true, _) => (look.color(Role::LowTime), look.color(Role::LowTimeText)),
            (false, true) => (text, look.color(Role::Panel)),
            (false, false) => (look.raised(), text),
        };
        let area = layout::clock(self.area);
        strip.fill_rounded(area, face);
        strip.within(area, |strip| {
            strip.label(&format_short(format_args!("{reading}")), area, Alignment::Center, digits);
        });
    }

    /// Names the computer's level beside the clock's place, if the captures leave room after `x`.
    fn paint_level(&self, level: Level, x: i32, look: Appearance, strip: &mut Strip<'_>) {
        let right = layout::clock(self.area).top_left.x - self.area.top_left.x - 4;
        let room = (right - x).max(0) as u32;
        if text_width(level.name()) < room {
            strip.label(level.name(), self.part(x, room), Alignment::Right, look.muted());
        }
    }

    /// Paints the captured pieces, and returns the x coordinate where they end.
    fn paint_taken(
        &self,
        taken: [u8; Kind::ALL.len()],
        look: Appearance,
        strip: &mut Strip<'_>,
    ) -> i32 {
        let width_of = |count: u8| match count {
            0 => 0,
            1 => PIECE_WIDTH,
            _ => PIECE_WIDTH + DIGIT.width,
        };
        let width: u32 = taken.into_iter().map(width_of).sum();
        if width == 0 {
            return TAKEN_X;
        }
        strip.fill_rounded(self.part(TAKEN_X, width + 3), look.color(Role::Tray));
        let mut x = TAKEN_X + 1;
        for kind in Kind::ALL.into_iter().rev().filter(|kind| taken[kind.index()] > 0) {
            let count = taken[kind.index()];
            let place = self.part(x, PIECE_SIDE);
            look.paint_piece(Piece { side: !self.side, kind }, place, strip);
            if count > 1 {
                let area = Rectangle::new(place.top_left + Size::new(PIECE_WIDTH, 9), DIGIT);
                let ink = look.color(Role::BlackOutline);
                strip.character(b'0' + count.min(9), &fonts::TINY, area, Alignment::Left, ink);
            }
            x += width_of(count) as i32;
        }
        x + 2
    }

    fn part(&self, x: i32, width: u32) -> Rectangle {
        let Rectangle { top_left, size } = self.area;
        layout::area(top_left.x + x, top_left.y, width, size.height)
    }
}
