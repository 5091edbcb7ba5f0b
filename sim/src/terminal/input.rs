//! Translates keys and mouse events into actions.

use chess::Kind;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::geometry::Geometry;
use super::play::{Action, Drastic, Play, Question};

pub fn action(event: &Event, play: &Play, geometry: Option<Geometry>) -> Option<Action> {
    let Event::Mouse(mouse) = event else { return key(event.as_key_press_event()?, play.question) };
    let (at, geometry) = (Position::new(mouse.column, mouse.row), geometry?);
    let square = geometry.square_at(at, play.bottom);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            let mut answers = Kind::PROMOTIONS.into_iter().zip(0..);
            let answer = answers.find(|(_, index)| geometry.answer(*index).contains(at));
            Some(
                square
                    .map(Action::Press)
                    .or(answer.map(|(kind, _)| Action::Promote(kind)))
                    .unwrap_or(Action::Cancel),
            )
        }
        MouseEventKind::Up(MouseButton::Left) => square.map(Action::Release),
        MouseEventKind::Down(_) => Some(Action::Cancel),
        _ => None,
    }
}

pub fn key(key: KeyEvent, question: Option<Question>) -> Option<Action> {
    let letter = key.code.as_char().map(|letter| letter.to_ascii_lowercase());
    if key.modifiers.contains(KeyModifiers::CONTROL) {
        // A bare line feed arrives as Ctrl-J.
        return match letter? {
            'c' | 'd' => Some(Action::Quit),
            'j' => Some(Action::Enter),
            _ => None,
        };
    }
    let named = Kind::PROMOTIONS
        .into_iter()
        .find(|kind| letter == Some(kind.letter().to_ascii_lowercase().into()));
    Some(match (question, named, letter.map_or(key.code, KeyCode::Char)) {
        (Some(Question::Promotion { .. }), Some(kind), _) => Action::Promote(kind),
        (Some(Question::Confirm(_)), _, KeyCode::Char('y')) => Action::Yes,
        (.., KeyCode::Left | KeyCode::Char('a' | 'h')) => Action::Step(-1, 0),
        (.., KeyCode::Right | KeyCode::Char('d' | 'l')) => Action::Step(1, 0),
        (.., KeyCode::Up | KeyCode::Char('w' | 'k')) => Action::Step(0, 1),
        (.., KeyCode::Down | KeyCode::Char('s' | 'j')) => Action::Step(0, -1),
        (.., KeyCode::Enter | KeyCode::Char(' ')) => Action::Enter,
        (.., KeyCode::Esc) => Action::Cancel,
        (.., KeyCode::Char('n')) => Action::Ask(Drastic::NewGame),
        (.., KeyCode::Char('r')) => Action::Ask(Drastic::Resign),
        (.., KeyCode::Char('o')) => Action::Ask(Drastic::Draw),
        (.., KeyCode::Char('u')) => Action::TakeBack,
        (.., KeyCode::Char('f')) => Action::Flip,
        (.., KeyCode::Char('q')) => Action::Ask(Drastic::Quit),
        _ => return None,
    })
}
