//! Translates keys and mouse events into actions, or into edits of a text field.

use chess::Kind;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use super::geometry::Geometry;
use super::play::{Action, Play, Question, RiskyAction};
use crate::text_field::TextField;

pub fn action(event: &Event, play: &Play, geometry: Option<Geometry>) -> Option<Action> {
    let Event::Mouse(mouse) = event else { return key(event.as_key_press_event()?, play.question) };
    let (at, geometry) = (Position::new(mouse.column, mouse.row), geometry?);
    let square = geometry.square_at(at, play.bottom);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => {
            if let Some(square) = square {
                return Some(Action::Press(square));
            }
            let mut answers = Kind::PROMOTIONS.into_iter().zip(0..);
            match answers.find(|(_, index)| geometry.answer(*index).contains(at)) {
                Some((kind, _)) => Some(Action::Promote(kind)),
                None => Some(Action::Cancel),
            }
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
        (.., KeyCode::Char('n')) => Action::Ask(RiskyAction::NewGame),
        (.., KeyCode::Char('r')) => Action::Ask(RiskyAction::Resign),
        (.., KeyCode::Char('o')) => Action::Ask(RiskyAction::Draw),
        (.., KeyCode::Char('u')) => Action::TakeBack,
        (.., KeyCode::Char('f')) => Action::Flip,
        (.., KeyCode::Char('q')) => Action::Ask(RiskyAction::Quit),
        _ => return None,
    })
}

/// Returns the key that was pressed as text and not as a command, unless Ctrl was held.
pub fn typed_key(event: &Event) -> Option<KeyCode> {
    let key = event.as_key_press_event()?;
    // Windows gives AltGr, with which many keyboards type letters, as Ctrl with Alt.
    let modifiers = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    match (modifiers == KeyModifiers::CONTROL, key.code) {
        (false, code) => Some(code),
        // A bare line feed arrives as Ctrl-J, and some terminals' Backspace as Ctrl-H.
        (true, KeyCode::Char('j')) => Some(KeyCode::Enter),
        (true, KeyCode::Char('h')) => Some(KeyCode::Backspace),
        (true, _) => None,
    }
}

pub fn is_interrupt(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| {
        key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'))
    })
}

pub fn edit_field(field: &mut TextField, event: &Event) {
    match (event, typed_key(event)) {
        (Event::Paste(text), _) => field.add(text.trim()),
        (_, Some(KeyCode::Char(character))) => field.add(&character.to_string()),
        (_, Some(KeyCode::Backspace)) => field.backspace(),
        _ => {}
    }
}
