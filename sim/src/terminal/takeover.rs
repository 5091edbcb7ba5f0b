//! Putting the terminal into the game's modes, and back however the game ends.

use std::io;

use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

/// Restores the terminal before a signal takes its usual course. This needs a thread of its own,
/// since reading from a terminal that has hung up never returns.
#[cfg(unix)]
pub fn watch_for_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            // So that no other frame is drawn.
            let _held = io::stdout().lock();
            drop(Takeover);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// The terminal's special modes, until this is dropped or the program panics.
pub struct Takeover;

impl Takeover {
    pub fn begin() -> io::Result<Self> {
        // The message of a panic would be lost on the other screen.
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            drop(Self);
            usual(info);
        }));
        terminal::enable_raw_mode()?;
        let takeover = Self;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture).map(|()| takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        if terminal::is_raw_mode_enabled().unwrap_or(true) {
            // If the terminal has gone, there is nothing to restore.
            let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
            take_pastes_whole(false);
            let _ = terminal::disable_raw_mode();
        }
    }
}

/// Where text is typed, a paste's second line must not be taken for keys that resign. A terminal
/// that cannot do this is still fit to play in.
pub fn take_pastes_whole(is_on: bool) {
    let _ = match is_on {
        true => execute!(io::stdout(), EnableBracketedPaste),
        false => execute!(io::stdout(), DisableBracketedPaste),
    };
}
