//! Prints diagnostics, results and status lines.

mod graphics;
mod machine;
#[cfg(unix)]
mod probe;
mod terminal;
mod text;

use std::io::{self, IsTerminal, Write};

use annotate_snippets::renderer::{AnsiColor, Style};
use anstream::AutoStream;
use clap::ValueEnum;
use embedded_graphics::prelude::Size;
use gridsprite_model::diagnostic::{Diagnostics, count};
use gridsprite_model::source::path_name;

use self::machine::{annotation, json};
pub(super) use self::terminal::{terminal, terminal_colors, window};
use crate::write::folder::Written;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const CLEAR_SCREEN: &str = "\x1B[H\x1B[2J";
/// The rows that a watch needs below all else: one to say that it is watching, and the cursor's.
const WATCH_ROWS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum MessageFormat {
    /// As rustc does, on standard error
    Human,
    /// One object a line, on standard output
    Json,
    /// GitHub Actions annotations, on standard output
    Github,
}

/// Holds what a command has to say until the end, so that its diagnostics come first.
pub(crate) struct Shell {
    format: MessageFormat,
    /// Whether the screen is cleared first. The picture then goes at its top.
    clears_screen: bool,
    /// Goes to standard output after the diagnostics, so that they cannot scroll it away.
    picture: String,
    /// Goes to standard output after the picture.
    output: String,
    /// Goes to standard error last, and only in the human format.
    status: String,
    /// The columns and rows below a picture that must stay in view.
    room: Option<Size>,
}

impl Shell {
    pub(super) fn new(format: MessageFormat) -> Self {
        Self {
            format,
            clears_screen: false,
            picture: String::new(),
            output: String::new(),
            status: String::new(),
            room: None,
        }
    }

    /// Prints the result that the command was asked for.
    pub fn print(&mut self, text: &str) {
        self.output += text;
    }

    /// Prints a picture made of text. Its colours are its content, so they stay even in a pipe.
    pub fn draw(&mut self, picture: &str) {
        self.picture += picture;
    }

    /// Clears the screen before anything else is printed.
    pub fn clear_screen(&mut self) {
        self.clears_screen = true;
        self.room = None;
    }

    /// Shortens the messages to these columns and rows, until the screen is next cleared.
    pub fn keep_within(&mut self, room: Size) {
        self.room = io::stderr().is_terminal().then_some(room);
    }

    /// Returns true if the whole screen is laid out, so that a new window size calls for a new run.
    pub fn fills_screen(&self) -> bool {
        self.room.is_some()
    }

    /// Draws a picture for people only, as [`Self::summary`] prints text.
    pub fn illustrate(&mut self, picture: &str) {
        if self.format == MessageFormat::Human {
            self.draw(picture);
        }
    }

    /// Prints text in the human format only. It would be in the way of a program that reads
    /// diagnostics.
    pub fn summary(&mut self, text: &str) {
        if self.format == MessageFormat::Human {
            self.print(text);
        }
    }

    /// Says what was done, as cargo does.
    pub fn status(&mut self, verb: &str, object: &str) {
        self.status += &format!("{GOOD}{verb:>8}{GOOD:#} {object}\n");
    }

    pub fn written(&mut self, file: &Written) {
        match file {
            Written::Wrote(path) => self.status("Wrote", &path_name(path)),
            Written::Kept(path) => {
                self.status(
                    "Kept",
                    &format!("{}, which is no longer what gridsprite wrote", path_name(path)),
                );
            }
            Written::Removed(path) => self.status("Removed", &path_name(path)),
        }
    }

    /// Prints the diagnostics and everything that has been held back. Returns false if printing
    /// failed. A closed pipe does not count as a failure.
    pub fn flush(&mut self, diagnostics: &Diagnostics) -> bool {
        let printed = self.write(diagnostics);
        *self = Self { room: self.room, ..Self::new(self.format) };
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                let _ = writeln!(anstream::stderr(), "{BAD}error{BAD:#}: cannot print: {error}");
                false
            }
            _ => true,
        }
    }

    fn write(&self, diagnostics: &Diagnostics) -> io::Result<()> {
        if self.clears_screen {
            print_as_it_is(&format!("{CLEAR_SCREEN}{}", self.picture))?;
        }
        let (mut stdout, mut stderr) = (anstream::stdout().lock(), anstream::stderr().lock());
        let closing = self.closing_lines(diagnostics);
        match self.format {
            MessageFormat::Human => {
                let taken = Size::new(0, closing.lines().count() as u32 + WATCH_ROWS);
                let room = self.room.map(|room| room.saturating_sub(taken));
                stderr.write_all(text::findings(diagnostics, room).as_bytes())?;
            }
            MessageFormat::Github => diagnostics
                .abridged()
                .iter()
                .try_for_each(|finding| writeln!(stdout, "{}", annotation(finding)))?,
            MessageFormat::Json => {
                diagnostics.iter().try_for_each(|finding| writeln!(stdout, "{}", json(finding)))?
            }
        }
        if !self.clears_screen {
            print_as_it_is(&self.picture)?;
        }
        stdout.write_all(self.output.as_bytes())?;
        stdout.flush()?;
        if self.format == MessageFormat::Human {
            stderr.write_all(closing.as_bytes())?;
        }
        Ok(())
    }

    /// Returns the status lines, and one more if there were errors.
    fn closing_lines(&self, diagnostics: &Diagnostics) -> String {
        let mut lines = self.status.clone();
        if diagnostics.errors() > 0 {
            let errors = count(diagnostics.errors(), "error");
            lines += &format!("{BAD}{:>8}{BAD:#} with {errors}\n", "Failed");
        }
        match self.room {
            Some(room) => lines.lines().map(|line| text::cut(line, room.width) + "\n").collect(),
            None => lines,
        }
    }
}

/// Prints to standard output, and keeps escape sequences even in a pipe.
fn print_as_it_is(text: &str) -> io::Result<()> {
    // Unlike plain `stdout`, this first asks a Windows console to obey escape sequences.
    let mut stdout = AutoStream::always(io::stdout().lock());
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
