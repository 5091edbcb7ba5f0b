//! Tests the window's online game from touches to pixels, without opening a window.

use std::time::Instant;

use assets::board::PieceSet;
use chess::{Outcome, Side};
use client::{Entry, Tickets};
use game::{Layout, Opponent, Settings, Setup};

use super::*;
use crate::test_server::Server;
use crate::window::sidebar::window_size;

const LEFT_BUTTON: [i32; 2] = [290, 226];
const RIGHT_BUTTON: [i32; 2] = [380, 226];

struct Window {
    app: App,
    room: Room,
    panel: Panel,
    opponent: Box<Opponent>,
    now_ms: u32,
}

impl Window {
    fn enter(server: &Server, entry: Entry) -> Result<Self> {
        let settings =
            Settings { theme: Theme::Slate, pieces: PieceSet::Fine, ..Settings::default() };
        let mut app = App::online(Setup { settings, layout: &Layout::WIDE, ..Setup::default() });
        let tickets = Tickets::at(&server.folder.path().join("tickets"));
        let session = Session::open(server.url().parse().unwrap(), entry, tickets);
        let room = Room::enter(session, &mut app)?;
        let (panel, opponent) =
            (Panel::new(window_size(Layout::WIDE.size())), Box::new(Opponent::new(1)));
        Ok(Self { app, room, panel, opponent, now_ms: 0 })
    }

    /// Runs a frame that is long enough for a new screen to take presses, and for effects to end.
    fn frame(&mut self, finger: Option<[i32; 2]>) {
        self.now_ms += 2000;
        self.app.update(self.now_ms, finger.map(Point::from), &mut self.opponent);
        self.room.sync(&mut self.app);
        let Ok(()) = self.app.draw(&mut self.panel);
        self.room.draw(Theme::Slate, &mut self.panel);
    }

    fn drag(&mut self, from: [i32; 2], to: [i32; 2]) {
        [Some(from), Some(to), None].into_iter().for_each(|finger| self.frame(finger));
    }

    fn tap(&mut self, at: [i32; 2]) {
        self.drag(at, at);
    }

    #[track_caller]
    fn until(&mut self, is_so: impl Fn(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed().as_secs() < 30, "{:?}", self.room.session.state());
            sleep(POLL);
            self.frame(None);
        }
    }

    #[track_caller]
    fn says(&mut self, status: &str) {
        self.until(|window| window.app.contest_mut().status() == status);
    }

    #[track_caller]
    fn hears(&mut self, news: &str) {
        self.until(|window| window.room.session.news().as_deref() == Some(news));
    }

    /// Returns the window as a PNG, with the room's random code painted over.
    fn picture(&mut self) -> Vec<u8> {
        self.frame(None);
        let code =
            embedded_graphics::primitives::Rectangle::new(Point::new(466, 4), Size::new(28, 12));
        let Ok(()) = self.panel.fill_solid(&code, Theme::Slate.color(assets::Role::Button));
        self.panel.to_png(1).unwrap()
    }
}

fn pair(server: &Server) -> [Window; 2] {
    let create = Entry::Create { name: "Ann".parse().ok(), seconds: None, increment: None };
    let mut ann = Window::enter(server, create).unwrap();
    ann.says("Waiting for a player");
    let join =
        Entry::Join { room: ann.room.session.room().unwrap(), name: "Zoë 象".parse().ok() };
    let mut zoe = Window::enter(server, join).unwrap();
    ann.says("Ready to start");
    ann.tap(LEFT_BUTTON);
    ann.says("White to move");
    zoe.says("White is thinking");
    [ann, zoe]
}

#[test]
fn two_windows_play_chat_agree_a_draw_and_resign_the_rematch() {
    let server = Server::start();
    let [mut ann, mut zoe] = pair(&server);
    // On her turned board, this is White's e-pawn.
    zoe.drag([105, 45], [105, 105]);
    ann.drag([135, 195], [135, 135]);
    zoe.says("Black to move");
    zoe.drag([105, 195], [105, 135]);
    ann.says("White to move");
    assert_eq!(ann.app.game(), zoe.app.game());
    assert!(ann.app.game().position().to_string().starts_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/"));

    "Shall we call it a day already?!"
        .chars()
        .for_each(|it| ann.room.type_key(Typed::Character(it)));
    ann.room.type_key(Typed::Backspace);
    ann.room.type_key(Typed::Enter);
    ann.tap(LEFT_BUTTON);
    ann.tap(LEFT_BUTTON);
    zoe.hears("Ann offers a draw");
    insta::assert_binary_snapshot!("offered.png", zoe.picture());
    zoe.tap(LEFT_BUTTON);
    zoe.tap(LEFT_BUTTON);
    ann.says("Draw: by agreement");
    insta::assert_binary_snapshot!("agreed.png", ann.picture());

    ann.tap(LEFT_BUTTON);
    zoe.hears("Ann offers a rematch");
    zoe.tap(LEFT_BUTTON);
    ann.says("White is thinking");
    assert_eq!(ann.app.settings().side, Side::Black);
    ann.tap(RIGHT_BUTTON);
    ann.tap(RIGHT_BUTTON);
    zoe.until(|it| it.app.game().outcome() == Some(Outcome::Resigned { winner: Side::White }));
}

#[test]
#[cfg(feature = "sound")]
fn the_menu_offers_nothing_that_is_the_rooms_and_the_game_goes_on_behind_it() {
    let server = Server::start();
    let [mut ann, mut zoe] = pair(&server);
    // MENU.
    zoe.tap([380, 200]);
    ann.drag([135, 195], [135, 135]);
    zoe.says("Black to move");
    // The opponent, the clock, TAKE BACK and FREE BOARD.
    for control in [[380, 40], [380, 92], [290, 200], [380, 200]] {
        zoe.tap(control);
    }
    insta::assert_binary_snapshot!("menu.png", zoe.picture());
}

#[test]
fn a_piece_in_the_hand_goes_back_when_the_connection_is_lost() {
    let server = Server::start();
    let [mut ann, _zoe] = pair(&server);
    let ticket = std::fs::read_dir(server.folder.path().join("tickets")).unwrap().flatten();
    let ticket = ticket.map(|file| std::fs::read(file.path()).unwrap());
    let anns = ticket.filter_map(|json| serde_json::from_slice::<client::Ticket>(&json).ok());
    let anns = anns.into_iter().find(|ticket| ticket.name.to_string() == "Ann").unwrap();

    ann.frame(Some([135, 195]));
    let _elsewhere = Window::enter(&server, Entry::Resume(anns)).unwrap();
    while ann.app.contest_mut().is_players_turn() {
        ann.frame(Some([135, 135]));
    }
    insta::assert_binary_snapshot!("replaced.png", ann.picture());
}

#[test]
fn the_other_players_piece_slides_and_their_resignation_is_heard() {
    let server = Server::start();
    let [mut ann, mut zoe] = pair(&server);
    let next_event = |window: &mut Window| {
        let start = Instant::now();
        loop {
            assert!(start.elapsed().as_secs() < 30);
            if let Some(event) = window.room.sync(&mut window.app) {
                let Ok(()) = window.app.draw(&mut window.panel);
                return event;
            }
            sleep(POLL);
        }
    };
    // These are the middles of White's pawn on e2 and on e4, on Zoë's turned board.
    let is_white = |window: &Window, y: usize| {
        let width = window.panel.size().width as usize;
        window.panel.pixels()[width * y + 103] == Theme::Slate.color(assets::Role::WhiteBody)
    };
    ann.drag([135, 195], [135, 135]);
    assert!(matches!(next_event(&mut zoe), Event::Moved { .. }));
    assert!(is_white(&zoe, 47) && !is_white(&zoe, 107));
    zoe.frame(None);
    assert!(!is_white(&zoe, 47) && is_white(&zoe, 107));

    ann.tap(RIGHT_BUTTON);
    ann.tap(RIGHT_BUTTON);
    assert_eq!(next_event(&mut zoe), Event::Resigned);
}

#[test]
fn a_wrong_code_is_an_error() {
    let entered = Window::enter(&Server::start(), Entry::Watch("AAAA".parse().unwrap()));
    assert_eq!(entered.err().unwrap().to_string(), "There is no room AAAA");
}
