//! Runs `sim terminal` in a pseudo-terminal, and reads its screen.

use std::io::{Read, Write};
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// Starts `sim terminal` at 80 x 24, with no environment but `variables`.
pub fn start(flags: &[&str], variables: &[(&str, &str)]) -> (Pty, Child) {
    let (screen, device) = pty_process::blocking::open().unwrap();
    screen.resize(Size::new(24, 80)).unwrap();
    let command = Command::new(env!("CARGO_BIN_EXE_sim")).arg("terminal").args(flags);
    (screen, command.env_clear().envs(variables.iter().copied()).spawn(device).unwrap())
}

/// Someone at a terminal, who has only its keys and its screen.
pub struct Person {
    pty: Arc<Pty>,
    child: Child,
    screen: Arc<Mutex<vt100::Parser>>,
}

impl Person {
    pub fn start(flags: &[&str], variables: &[(&str, &str)]) -> Self {
        let (pty, child) = start(flags, variables);
        let (pty, screen) = (Arc::new(pty), Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0))));
        let (reader, parser) = (Arc::clone(&pty), Arc::clone(&screen));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { pty, child, screen }
    }

    /// `<>^` are the left, right and up arrows, and `_` is the down arrow.
    pub fn press(&self, keys: &str) -> &Self {
        let arrows = [("^", "\x1b[A"), ("_", "\x1b[B"), (">", "\x1b[C"), ("<", "\x1b[D")];
        let keys =
            arrows.iter().fold(keys.to_owned(), |keys, (mark, code)| keys.replace(mark, code));
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn screen(&self) -> String {
        let parser = self.screen.lock().unwrap();
        parser.screen().rows(0, 80).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn until(&self, what: &str, is_so: impl Fn(&str) -> bool) -> &Self {
        let start = Instant::now();
        while !is_so(&self.screen()) {
            assert!(start.elapsed() < PATIENCE, "never saw {what}:\n{}", self.screen());
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        self.until(text, |screen| screen.contains(text))
    }

    #[track_caller]
    pub fn quits(mut self, keys: &str) {
        self.press(keys).until("the end", |screen| screen.trim().is_empty());
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Person {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
