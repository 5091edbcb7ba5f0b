//! Tests the terminal's game, from input events to the characters on the screen.

mod before_a_game;
mod drawing;

use assets::Theme;
use assets::board::PieceSet;
use chess::Side;
use game::{Opponent, Settings, Setup, TimeLimit};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::geometry::Geometry;
use super::play::Play;
use super::*;

pub(super) const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
const PLAIN: Look = Look { theme: None, pieces: PieceSet::DEFAULT, is_ascii: true };
const SLATE: Look = Look { theme: Some(Theme::Slate), is_ascii: false, ..PLAIN };
const SMALL: Rect = Rect::new(0, 0, 68, 19);

pub(super) fn start(fen: &str, settings: Settings) -> Play {
    Play::new(Setup { settings, position: fen.parse().unwrap(), ..Setup::default() })
}

fn send(play: &mut Play, event: &Event) {
    if let Some(action) = input::action(event, play, Geometry::fit(SMALL, PLAIN)) {
        play.act(action);
    }
}

/// `<>^v` are the arrows, a line feed is Enter and `!` is Esc.
pub(super) fn press(play: &mut Play, keys: &str) {
    for key in keys.chars() {
        let special = [
            KeyCode::Left,
            KeyCode::Right,
            KeyCode::Up,
            KeyCode::Down,
            KeyCode::Enter,
            KeyCode::Esc,
        ];
        send(
            play,
            &Event::Key("<>^v\n!".find(key).map_or(KeyCode::Char(key), |at| special[at]).into()),
        );
    }
}

fn drag(play: &mut Play, from: [u16; 2], to: [u16; 2]) {
    for (kind, [column, row]) in [
        (MouseEventKind::Down(MouseButton::Left), from),
        (MouseEventKind::Up(MouseButton::Left), to),
    ] {
        send(play, &Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }
}

fn drawn(play: &Play, look: Look, area: Rect) -> Buffer {
    let mut buffer = Buffer::empty(area);
    view::draw(play, look, &mut buffer);
    buffer
}

fn text(play: &Play) -> String {
    let buffer = drawn(play, PLAIN, SMALL);
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    let rows = buffer
        .content
        .chunks(68)
        .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
    rows.map(|row| row.trim_end().to_owned() + "\n").collect()
}

fn moves(play: &Play) -> String {
    play.moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_smallest_screen_says_everything_with_no_colour() {
    let mut play = start(START, Settings { clock: TimeLimit::BLITZ, ..Settings::default() });
    press(&mut play, "\n^^\nwwwa ss jl hk KKH");
    play.advance(61_000, &mut Opponent::new(1));
    press(&mut play, "lk hjj ");
    assert_eq!(moves(&play), "e4 d5 exd5");
    press(&mut play, "!kkl ");
    insta::assert_snapshot!("smallest", text(&play));
}

#[test]
fn check_is_marked_and_esc_puts_a_piece_back() {
    let mut play = start("4k3/8/8/8/8/8/4r3/4K3 w", Settings::default());
    press(&mut play, "v\n");
    assert!(text(&play).contains("[<K>]") && text(&play).contains("(r)"));
    press(&mut play, "!^\n");
    assert!(
        text(&play).contains("!K!")
            && text(&play).contains("Check! White to move")
            && play.moves.is_empty()
    );
}

#[test]
fn the_mouse_clicks_and_drags_from_either_side() {
    let mut play = start(START, Settings::default());
    drag(&mut play, [22, 12], [26, 9]);
    press(&mut play, "f");
    for square in [[19, 12], [19, 8]] {
        drag(&mut play, square, square);
    }
    assert_eq!(moves(&play), "e4 e5");
}

#[test]
fn promotion_asks_and_takes_a_letter_arrows_or_a_click() {
    for (answer, made) in
        [("q", "e1=Q"), ("n", "e1=N"), ("<<\n", "e1=B"), ("!", ""), ("click", "e1=R")]
    {
        let mut play = start("7k/8/8/8/8/8/K3p3/8 b", Settings::default());
        press(&mut play, "\nv\n");
        assert!(text(&play).contains("Promote to: [Queen]    Rook      Bishop    Knight"));
        if answer == "click" {
            drag(&mut play, [24, 17], [24, 17])
        } else {
            press(&mut play, answer)
        }
        assert_eq!((moves(&play).as_str(), play.has_quit), (made, false));
    }
}

#[test]
fn the_key_line_offers_only_what_can_be_done() {
    let keys = |play: &Play| text(play).lines().last().unwrap().to_owned();
    let mut play = start("7k/8/6K1/8/8/8/4R3/8 w", Settings::default());
    assert_eq!(keys(&play), "Enter pick/put  Esc cancel  n new  r resign  f flip  q quit");
    press(&mut play, "\n^^^^^^\n");
    assert_eq!(
        (moves(&play).as_str(), keys(&play).as_str()),
        ("Re8#", "u undo  n new  f flip  q quit")
    );
    press(&mut play, "ury");
    assert_eq!(keys(&play), "n new  f flip  q quit");
}

#[test]
fn the_file_keeps_what_it_held_and_follows_every_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    std::fs::write(&path, "1. a3 *\n").unwrap();
    let mut file = PgnFile::open(&path).unwrap();
    let mut play = start("7k/8/8/8/8/8/K3p3/8 b - - 0 41", Settings::default());
    let mut saved_after = |keys: &str| {
        for key in keys.chars() {
            press(&mut play, &key.to_string());
            file.save(&play).unwrap();
        }
        std::fs::read_to_string(&path).unwrap()
    };
    let saved = saved_after("\nv\nn");
    assert!(
        saved.ends_with("[FEN \"7k/8/8/8/8/8/K3p3/8 b - - 0 41\"]\n\n41... e1=N 1/2-1/2\n"),
        "{saved}"
    );

    // These take the move back, start a new game, play e4 and resign.
    let saved = saved_after("uny^\n^^\nry");
    assert!(
        saved.starts_with("1. a3 *\n\n[Event ")
            && saved.ends_with("[Result \"1-0\"]\n\n1. e4 1-0\n"),
        "{saved}"
    );
    assert_eq!(saved.matches("[Event ").count(), 1, "the game that was taken back is gone");
}

#[test]
fn only_y_throws_a_game_away() {
    let mut play = start("7k/8/8/8/8/8/K3p3/8 b", Settings::default());
    press(&mut play, "\nv\nqq");
    assert!(!play.has_quit && text(&play).contains("Quit this game?"));
    press(&mut play, "qr r\nn n\n");
    assert_eq!((moves(&play).as_str(), play.contest.mover()), ("e1=Q", Some(Side::White)));
    assert!(!play.has_quit);
    press(&mut play, "qy");
    assert!(play.has_quit);

    let mut untouched = start(START, Settings::default());
    press(&mut untouched, "q");
    assert!(untouched.has_quit);
}

#[test]
fn a_king_that_is_put_on_its_rook_castles() {
    let mut play = start("r3k3/8/8/8/8/8/8/4K2R w Kq", Settings::default());
    press(&mut play, "v\n>>>\n");
    drag(&mut play, [24, 0], [4, 0]);
    assert_eq!(moves(&play), "O-O O-O-O");
}
