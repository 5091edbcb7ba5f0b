//! Collects what is typed in the window, for the chat.

use std::sync::mpsc;

use minifb::{InputCallback, Key, Window};

pub enum Typed {
    Character(char),
    Backspace,
    Enter,
}

/// Gives what is typed from now on, in its order.
pub fn listen(window: &mut Window) -> mpsc::Receiver<Typed> {
    let (sender, typed) = mpsc::channel();
    window.set_input_callback(Box::new(Keyboard(sender)));
    typed
}

struct Keyboard(mpsc::Sender<Typed>);

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        // Some systems give Enter and Backspace as characters too.
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            let _ = self.0.send(Typed::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        let typed = match key {
            Key::Enter | Key::NumPadEnter if is_down => Typed::Enter,
            Key::Backspace if is_down => Typed::Backspace,
            _ => return,
        };
        let _ = self.0.send(typed);
    }
}
