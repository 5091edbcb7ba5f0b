//! A line of progress, for a run that takes long enough to need one. Only a terminal gets it.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::progress::Progress;

const PATIENCE: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);
const ERASE: &str = "\r\x1B[K";

pub(super) struct Meter(Option<Arc<Mutex<Option<Line>>>>);

struct Line {
    started: Instant,
    stage: (&'static str, usize, usize),
    is_drawn: bool,
}

impl Meter {
    pub fn new() -> Self {
        if !io::stderr().is_terminal()
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
        {
            return Self(None);
        }
        let line: Arc<Mutex<Option<Line>>> = Arc::default();
        let shared = Arc::clone(&line);
        // A thread draws it, so that the seconds run on through one long step.
        let drawer = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(REDRAW);
                lock(&shared).iter_mut().for_each(Line::draw);
            }
        });
        Self(drawer.ok().map(|_| line))
    }

    /// Takes the line away, until the next run.
    pub fn hide(&self) {
        if self.0.as_ref().and_then(|line| lock(line).take()).is_some_and(|line| line.is_drawn) {
            let _ = io::stderr().write_all(ERASE.as_bytes());
        }
    }
}

impl Progress for Meter {
    fn at(&self, verb: &'static str, done: usize, total: usize) {
        if let Some(line) = &self.0 {
            let stage = (verb, done, total);
            lock(line)
                .get_or_insert_with(|| Line { started: Instant::now(), stage, is_drawn: false })
                .stage = stage;
        }
    }
}

impl Line {
    fn draw(&mut self) {
        let (elapsed, (verb, done, total)) = (self.started.elapsed(), self.stage);
        if elapsed >= PATIENCE {
            let counted = if total == 0 { String::new() } else { format!(" {done}/{total} files") };
            let text = format!("{ERASE}{verb:>8}{counted}, {:.1} s", elapsed.as_secs_f32());
            self.is_drawn |= io::stderr().write_all(text.as_bytes()).is_ok();
        }
    }
}

fn lock(line: &Mutex<Option<Line>>) -> MutexGuard<'_, Option<Line>> {
    line.lock().unwrap_or_else(PoisonError::into_inner)
}
