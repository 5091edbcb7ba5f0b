//! Tests that little is sent to the panel, and that it always gives the right picture.

use std::collections::HashSet;

use assets::board::PieceSet;
use assets::{Color, Theme};
use chess::{Position, Side, Square};
use embedded_graphics::prelude::*;
use fastrand::Rng;
use game::{App, Event, Input, Layout, Opponent, Settings, Setup};
use sim::Panel;

use crate::*;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Refuses a pixel that is off the screen or sent twice, and fails when its budget runs out.
struct Strict<'a> {
    panel: &'a mut Panel,
    sent: Vec<bool>,
    budget: usize,
}

impl<'a> Strict<'a> {
    fn new(panel: &'a mut Panel, budget: usize) -> Self {
        Self { sent: vec![false; panel.pixels().len()], panel, budget }
    }
}

impl OriginDimensions for Strict<'_> {
    fn size(&self) -> Size {
        self.panel.size()
    }
}

impl DrawTarget for Strict<'_> {
    type Color = Color;
    type Error = ();

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(&mut self, pixels: I) -> Result<(), ()> {
        for pixel @ Pixel(Point { x, y }, _) in pixels {
            assert!(self.bounding_box().contains(pixel.0), "({x}, {y}) is off the screen");
            let at = (y * self.size().width as i32 + x) as usize;
            assert!(!std::mem::replace(&mut self.sent[at], true), "({x}, {y}) again");
            self.budget = self.budget.checked_sub(1).ok_or(())?;
            let Ok(()) = self.panel.draw_iter([pixel]);
        }
        Ok(())
    }
}

#[test]
fn a_still_screen_sends_nothing() {
    assert_eq!(play(START, "").panel.bytes_sent(), 153_600);
    for (fen, script) in [
        (START, ""),
        (START, "down 135 195"),
        (PROMOTION, "move b7b8"),
        (KIWIPETE, "move f3f6; wait 1100"),
    ] {
        assert_eq!(more(&mut play(fen, script), "wait 2000"), 0, "{script}");
    }
}

#[test]
fn a_drag_of_up_to_8_pixels_sends_at_most_8_kib_even_through_debris() {
    let (mut rng, mut most) = (Rng::with_seed(3), 0);
    for _ in 0..12 {
        // The knight has taken a queen, and Black's king is in check when it is picked up.
        let mut simulation = play("r3k2r/2q2ppp/8/3N4/8/8/5PPP/R3K2R", "move d5c7; down 135 15");
        let mut at = Point::new(135, 15);
        let heading = Point::new(rng.i32(-3..=3), rng.i32(0..=8));
        for _ in 0..60 {
            let mut step = |towards: i32| (towards + rng.i32(-8..=8)).clamp(-8, 8);
            at += Point::new(step(heading.x), step(heading.y));
            most = most.max(more(&mut simulation, &format!("drag {} {}", at.x, at.y)));
        }
    }
    println!("the largest drag frame sent {most} bytes");
    assert!((2 * 28 * 28..=8192).contains(&most), "{most} bytes");
}

#[test]
fn the_shake_moves_the_board_and_never_the_panel_or_the_picker() {
    let mut simulation = play(PROMOTION, "move b7a8q");
    let shaken = simulation.panel.pixels().to_vec();
    more(&mut simulation, "wait 20");
    let next = simulation.panel.pixels();
    assert!(shaken[240 * 200..240 * 240] != next[240 * 200..240 * 240]);
    assert!(shaken[240 * 240..] == next[240 * 240..]);

    // Lifting the pawn stills the board, so the picker opens on a steady one.
    more(&mut simulation, "move g2g1");
    let picker = |simulation: &Simulation| simulation.panel.pixels()[240 * 120..][16..224].to_vec();
    let opened = picker(&simulation);
    more(&mut simulation, "wait 2000");
    assert!(picker(&simulation) == opened);
}

/// Returns the next few frames' touches. Most are legal moves, so that games get somewhere.
fn random_touches(
    rng: &mut Rng,
    position: &Position,
    bottom: Side,
    size: Size,
) -> Vec<Option<Point>> {
    let center = |square: Square| {
        let from_white = Point::new(square.file().into(), 7 - i32::from(square.rank())) * 30
            + Point::new(15, 15);
        Some(if bottom == Side::White { from_white } else { Point::new(240, 240) - from_white })
    };
    let anywhere =
        |rng: &mut Rng| Some(Point::new(rng.i32(-40..size.width as i32 + 40), rng.i32(-40..360)));
    let legal = position.legal_moves();
    let tap = |x, y| [None, Some(Point::new(x, y)), None];
    let is_wide = size.width > 240;
    match rng.u8(..17) {
        0..6 if !legal.is_empty() => {
            let picks = [(); 4].map(|()| legal[rng.usize(..legal.len())]);
            let mv = picks
                .into_iter()
                .max_by_key(|mv| (mv.promotion.is_some(), position.victim(*mv).is_some()))
                .unwrap();
            vec![None, center(mv.from), anywhere(rng), center(mv.to), None]
        }
        // The buttons of a wide screen, with its list or its menu before them.
        7 | 10..=12 if is_wide => {
            [tap(rng.i32(244..430), rng.i32(0..190)), tap(rng.i32(244..430), rng.i32(192..237))]
                .concat()
        }
        6 => vec![None, Some(Point::new(rng.i32(0..240), 120)), None],
        7 => [None, Some(Point::new(rng.i32(0..240), 304)), None].repeat(rng.usize(1..=2)),
        8 => vec![Some(Point::new(rng.i32(..), rng.i32(..)))],
        9 => vec![None; 3],
        // The menu, a setting, and one of the ways out.
        10 => [tap(215, 272), tap(160, rng.i32(1..240)), tap(rng.i32(0..240), rng.i32(251..317))]
            .concat(),
        11 => tap(180, 304).into(),
        // The last move and the list's arrows, or CLEAR and RESET.
        12 => [tap(rng.i32(142..236), 248), tap(200, rng.i32(18..222))].concat(),
        13 if !legal.is_empty() => {
            let mv = legal[rng.usize(..legal.len())];
            vec![None, center(mv.from), None, center(mv.to), None]
        }
        // The first move of the list.
        14 if is_wide => tap(300, 32).into(),
        14 => [tap(200, 248), tap(70, 26)].concat(),
        _ => vec![anywhere(rng), anywhere(rng)],
    }
}

#[test]
fn after_any_input_the_panel_equals_a_full_redraw() {
    let mut met = HashSet::new();
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let fen = [KIWIPETE, PROMOTION, "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N", "7k/8/8/8/8/8/r7/K7"]
            [seed as usize % 4];
        let (theme, bottom) = (*rng.choice(Theme::ALL).unwrap(), rng.choice(Side::ALL).unwrap());
        let (pieces, input) =
            (*rng.choice(PieceSet::ALL).unwrap(), rng.choice(Input::ALL).unwrap());
        let layout = if seed % 3 == 2 { &Layout::WIDE } else { &Layout::TALL };
        let setup = Setup {
            settings: Settings { theme, pieces, input, side: bottom, ..Settings::default() },
            position: fen.parse().unwrap(),
            seed: 0,
            layout,
        };
        let mut opponents = [(); 2].map(|()| Opponent::new(Opponent::DEVICE_SLICE));
        // The twin sees the same input, and draws everything every time.
        let (mut app, mut twin, mut panel) =
            (App::new(setup), App::new(setup), Panel::new(layout.size()));
        let (mut now, mut captured_at) = (u32::MAX - 500, None);
        for _ in 0..36 {
            for finger in random_touches(
                &mut rng,
                &app.game().position().clone(),
                app.settings().side,
                layout.size(),
            ) {
                now = now.wrapping_add(rng.choice([0, 2, 16, 16, 40, 300, 500]).unwrap());
                let was_over = app.game().outcome().is_some();
                twin.update(now, finger, &mut opponents[0]);
                if let Some(Event::Moved { played, .. }) =
                    app.update(now, finger, &mut opponents[1])
                {
                    captured_at = played.victim.map(|_| now);
                    met.extend(played.mv.promotion.map(|_| "the picker"));
                }
                met.extend(app.settings().opponent.map(|_| "the computer"));
                met.extend((app.settings().clock.minutes() > 0).then_some("a clock"));
                met.extend((app.settings().input == Input::Tap).then_some("tapping"));
                let is_shaking = captured_at.is_some_and(|at| now.wrapping_sub(at) < 110);
                met.extend(finger.filter(|_| is_shaking).map(|_| "a touch in a shake"));
                met.extend(finger.filter(|_| was_over).map(|_| "a touch after the end"));

                if rng.u8(..40) == 0 && app.draw(&mut Strict::new(&mut panel, 500)).is_err() {
                    met.insert("a display error");
                }
                app.draw(&mut Strict::new(&mut panel, usize::MAX)).unwrap();
                let mut whole = Panel::new(layout.size());
                twin.invalidate();
                let Ok(()) = twin.draw(&mut whole);
                assert!(panel.pixels() == whole.pixels(), "seed {seed}");
            }
        }
    }
    assert_eq!(met.len(), 7, "the seeds reached only {met:?}");
}
