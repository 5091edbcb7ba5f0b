//! Reads keys and pastes as text, for fields in which they are not commands.

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::field::Field;

/// Returns the key that was pressed, unless Ctrl was held.
pub fn key(event: &Event) -> Option<KeyCode> {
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

pub fn edit(field: &mut Field, event: &Event) {
    match (event, key(event)) {
        (Event::Paste(text), _) => field.add(text.trim()),
        (_, Some(KeyCode::Char(character))) => field.add(&character.to_string()),
        (_, Some(KeyCode::Backspace)) => field.backspace(),
        _ => {}
    }
}
