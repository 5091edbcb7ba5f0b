//! Tests the terminal's game, from input events to the characters on the screen.

use assets::board::PieceSet;
use assets::{Role, Theme};
use chess::Side;
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use embedded_graphics::prelude::Point;
use game::{Opponent, Settings, Setup, TimeLimit};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::geometry::Geometry;
use super::play::Play;
use super::title::Title;
use super::*;
use crate::test_server::Server;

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
fn a_large_terminal_shows_the_real_sprite_in_the_themes_colours() {
    let (play, area) = (start(START, Settings::default()), Rect::new(0, 0, 140, 59));
    let knight = assets::pieces::KNIGHT.image(assets::pieces::Skin::Black, Theme::Slate);
    let expected = |x: u16, y: u16| {
        let color = knight
            .pixel(Point::new(x.into(), y.into()))
            .unwrap_or(Theme::Slate.color(Role::DarkSquare));
        let color = Rgb888::from(color);
        Color::Rgb(color.r(), color.g(), color.b())
    };
    let buffer = drawn(&play, SLATE, area);
    for at in Rect::new(0, 0, 14, 7).positions() {
        let cell = &buffer[(16 + at.x, at.y)];
        assert_eq!(
            (cell.symbol(), cell.fg, cell.bg),
            ("▀", expected(at.x, 2 * at.y), expected(at.x, 2 * at.y + 1))
        );
    }
    assert!(
        drawn(&play, Look { is_ascii: true, ..SLATE }, area)
            .content
            .iter()
            .all(|cell| cell.symbol().is_ascii())
    );
}

#[test]
fn at_every_size_a_piece_is_a_sprite_that_fills_its_square_or_a_character_in_a_small_one() {
    let play = start(START, Settings::default());
    for (width, height) in (68..160)
        .step_by(4)
        .flat_map(|width| (19..70).step_by(4).map(move |height| (width, height)))
    {
        let area = Rect::new(0, 0, width, height);
        let queen = |look: Look| {
            Geometry::fit(area, look).unwrap().square("d8".parse().unwrap(), Side::White)
        };
        assert_eq!(queen(PLAIN).width, 5);
        let (place, buffer) = (queen(SLATE), drawn(&play, SLATE, area));
        if width < 100 || height < 35 {
            assert_eq!((place.width, buffer[(place.x + 2, place.y)].symbol()), (5, "♛"));
            continue;
        }
        let square = buffer[(place.x, place.bottom() - 1)].bg;
        let has_ink = |column: &Rect| {
            column.positions().any(|at| [buffer[at].fg, buffer[at].bg] != [square; 2])
        };
        assert!(4 * place.columns().filter(has_ink).count() >= 3 * usize::from(place.width));
    }
}

#[test]
fn in_ascii_a_moves_mark_stays_on_its_squares_colour() {
    let mut play = start(START, Settings::default());
    press(&mut play, "\n");
    let look = Look { is_ascii: true, ..SLATE };
    let buffer = drawn(&play, look, SMALL);
    for square in ["e3", "e4"] {
        let place =
            Geometry::fit(SMALL, look).unwrap().square(square.parse().unwrap(), Side::White);
        let mark = &buffer[(place.x + 2, place.y)];
        assert_eq!((mark.symbol(), mark.bg), ("*", buffer[(place.x, place.y + 1)].bg));
        assert_ne!(mark.fg, mark.bg);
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
fn in_256_colours_woods_squares_are_brown() {
    let (play, look) =
        (start(START, Settings::default()), Look { theme: Some(Theme::Wood), ..SLATE });
    for area in [SMALL, Rect::new(0, 0, 140, 59)] {
        let mut buffer = drawn(&play, look, area);
        Colors::Ansi256(Default::default()).reduce(&mut buffer);
        for square in ["h4", "h5"] {
            let place =
                Geometry::fit(area, look).unwrap().square(square.parse().unwrap(), Side::White);
            let Color::Indexed(index) = buffer[place.as_position()].bg else {
                panic!("not reduced")
            };
            let anstyle::RgbColor(r, g, b) =
                anstyle_lossy::xterm_to_rgb(index.into(), Default::default());
            assert!(r > g && g > b, "{square} is {r}, {g}, {b}");
        }
    }
}

#[test]
fn no_size_is_too_odd_to_draw() {
    let play = start(START, Settings::default());
    for (width, height) in
        [(0, 0), (1, 1), (67, 19), (68, 18), (84, 27), (100, 35), (156, 67), (300, 20)]
    {
        let buffer = drawn(&play, SLATE, Rect::new(0, 0, width, height));
        let all: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert_eq!(
            all.contains("White to move"),
            width >= 68 && height >= 19,
            "{width} x {height}"
        );
    }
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
fn a_colour_becomes_the_nearest_of_256() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 2, 1));
    buffer[(0, 0)].set_fg(Color::Rgb(255, 89, 82)).set_bg(Color::Rgb(49, 48, 49));
    Colors::Ansi256(Default::default()).reduce(&mut buffer);
    let pens: Vec<_> = buffer.content.iter().map(|cell| (cell.fg, cell.bg)).collect();
    assert_eq!(pens, [(Color::Indexed(203), Color::Indexed(236)), (Color::Reset, Color::Reset)]);
}

#[test]
fn in_256_colours_every_theme_keeps_its_squares_letters_and_marks_apart() {
    // This leaves a last move, a held piece, its moves and a capture on the board.
    let mut play = start("4k3/8/8/8/3q4/8/8/R3K3 b", Settings::default());
    let board = Geometry::fit(SMALL, PLAIN).unwrap();
    let click = |play: &mut Play, square: &str| {
        let area = board.square(square.parse().unwrap(), play.bottom);
        drag(play, [area.x, area.y], [area.x, area.y]);
    };
    for square in ["d4", "d2", "e1"] {
        click(&mut play, square);
    }
    assert_eq!(moves(&play), "Qd2+");
    for &theme in Theme::ALL {
        let mut buffer = drawn(&play, Look { theme: Some(theme), ..SLATE }, SMALL);
        Colors::Ansi256(Default::default()).reduce(&mut buffer);
        for cell in buffer.content.iter().filter(|cell| ![" ", "▀"].contains(&cell.symbol())) {
            assert_ne!(cell.fg, cell.bg, "{theme:?}: {}", cell.symbol());
        }
        let shade = |square: &str| {
            buffer[board.square(square.parse().unwrap(), play.bottom).as_position()].bg
        };
        assert_ne!(shade("h4"), shade("h5"), "{theme:?}");
    }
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

#[test]
fn at_80_by_24_the_pieces_are_unicode_in_their_sides_colours() {
    let (play, area) = (start(START, Settings::default()), Rect::new(0, 0, 80, 24));
    let buffer = drawn(&play, SLATE, area);
    let geometry = Geometry::fit(area, SLATE).unwrap();
    for (square, glyph, level) in [("e1", "♚", 255), ("b8", "♞", 0)] {
        let place = geometry.square(square.parse().unwrap(), Side::White);
        let cell = &buffer[(place.x + 2, place.y)];
        assert_eq!((cell.symbol(), cell.fg), (glyph, Color::Rgb(level, level, level)));
    }
}

#[test]
fn the_arrows_set_the_title_and_enter_plays() {
    use KeyCode::{Down, Left, Right, Up};

    let mut title = Title::new(Settings::default());
    let mut key = |code: KeyCode| title.handle_event(&Event::Key(code.into()));
    for code in [Up, Up, Right, Right, Down, Down, Left] {
        assert!(key(code).is_none());
    }
    assert!(matches!(key(KeyCode::Enter), Some(Choice::Play)));
    let expected = match Opponent::IS_BUILT {
        true => (Some(game::Level::Hard), TimeLimit::RAPID),
        false => (None, TimeLimit::BLITZ),
    };
    assert_eq!((title.settings.opponent, title.settings.clock), expected);
    let created = title.handle_event(&Event::Key(KeyCode::Char('c').into()));
    assert!(created == Some(Choice::Online(Start::Create)));
    for (width, height) in [(0, 0), (20, 5), (64, 14), (80, 24)] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        view::draw_title(&title, SLATE, &mut buffer);
        let all: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert_eq!(all.contains(&title.settings.clock.to_string()), width > 0);
    }
}

#[test]
fn no_size_is_too_odd_for_the_entrance_the_lobby_or_an_online_game() {
    use clap::Parser;

    let server = Server::start();
    let name = "象".repeat(20);
    let flags = crate::Arguments::parse_from(["sim", "--server", &server.url(), "--name", &name]);
    let tickets = Tickets::at(&server.folder.path().join("tickets"));
    let [mut host, mut guest] = [(); 2]
        .map(|()| Online::new(&flags.options.online, Settings::default(), tickets.clone(), None));
    let shows = |online: &Online<'_>, text: &str, (width, height): (u16, u16)| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        view::draw_online(online, SLATE, &mut buffer);
        buffer.content.iter().map(|cell| cell.symbol()).collect::<String>().contains(text)
    };
    let after = |online: &mut Online<'_>, keys: &str, text: &str| {
        for key in keys.chars() {
            let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
            assert!(online.handle_event(&Event::Key(code.into()), None).is_none());
        }
        let start = std::time::Instant::now();
        while !shows(online, text, (68, 19)) {
            assert!(start.elapsed().as_secs() < 30, "never saw {text}");
            online.sync().unwrap();
        }
        for size in [(0, 0), (1, 1), (1, 40), (20, 5), (67, 22), (300, 2), (140, 62), (300, 99)] {
            assert!(shows(online, text, size) || size.0 < 140 || size.1 < 62, "{text} at {size:?}");
        }
    };

    after(&mut host, "", "Create a room");
    after(&mut host, "\n", "Waiting for an opponent");
    after(&mut host, &format!("t{}end\n", "語".repeat(157)), "end");
    let room = host.room.as_ref().unwrap().session.room().unwrap();
    guest.enter(client::Entry::Join { room, name: None });
    after(&mut host, "", "Enter start");
    after(&mut host, "\n", "White to move");
    assert!(shows(&host, "68 x 19", (68, 18)));

    // In the smallest terminal the chat shares the panel, and all of the longest remark shows.
    after(&mut host, &format!("tfirst {}last\n", "word ".repeat(30)), "t talk");
    after(&mut host, "", "last");
    for size in [(68, 19), (80, 24), (100, 35)] {
        assert!(shows(&host, "first", size) && shows(&host, "last", size), "{size:?}");
    }
}
