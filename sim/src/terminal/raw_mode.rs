//! Switches the terminal into the game's modes, and restores it however the game ends.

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
            // Holding the lock stops any further frame from being drawn.
            let _held = io::stdout().lock();
            drop(RawModeGuard);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// Keeps the terminal in the game's modes until it is dropped or the program panics.
pub struct RawModeGuard;

impl RawModeGuard {
    pub fn begin() -> io::Result<Self> {
        // Restore the terminal first, or a panic's message would be lost on the alternate screen.
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            drop(Self);
            usual(info);
        }));
        terminal::enable_raw_mode()?;
        let raw_mode = Self;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture).map(|()| raw_mode)
    }
}

impl Drop for RawModeGuard {
    fn drop(&mut self) {
        if terminal::is_raw_mode_enabled().unwrap_or(true) {
            // If the terminal has gone, there is nothing to restore.
            let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
            set_bracketed_paste(false);
            let _ = terminal::disable_raw_mode();
        }
    }
}

/// Turns bracketed paste on or off. Where text is typed, a paste's second line must not be read as
/// keys that resign. Errors are ignored, since the game works without it.
pub fn set_bracketed_paste(is_on: bool) {
    let _ = match is_on {
        true => execute!(io::stdout(), EnableBracketedPaste),
        false => execute!(io::stdout(), DisableBracketedPaste),
    };
}
