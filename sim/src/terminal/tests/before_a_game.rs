//! Tests the title, and the way from the entrance through a lobby to an online game.

use super::*;
use crate::terminal::title::Title;
use crate::test_server::Server;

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
