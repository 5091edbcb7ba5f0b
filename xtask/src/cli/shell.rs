//! Prints diagnostics, results and status lines, and finds out what the terminal can show.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use annotate_snippets::Renderer;
use annotate_snippets::renderer::{AnsiColor, Style};
use anstream::AutoStream;
use clap::ValueEnum;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics, Level, count};
use gridsprite_model::source::path_name;
use gridsprite_review::render::terminal::{Terminal, TerminalColors};
use serde_json::json;
use termprofile::{DetectorSettings, TermProfile};

use crate::write::folder::Written;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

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
    /// Goes to standard output first, and keeps its colours even in a pipe.
    picture: String,
    /// Goes to standard output after the diagnostics.
    output: String,
    /// Goes to standard error last, and only in the human format.
    status: String,
}

impl Shell {
    pub(super) fn new(format: MessageFormat) -> Self {
        Self { format, picture: String::new(), output: String::new(), status: String::new() }
    }

    /// Prints the result that the command was asked for.
    pub fn print(&mut self, text: &str) {
        self.output += text;
    }

    /// Prints a picture made of text. Its colours are its content, so they stay even in a pipe.
    pub fn draw(&mut self, picture: &str) {
        self.picture += picture;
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
        *self = Self::new(self.format);
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                let _ = writeln!(anstream::stderr(), "{BAD}error{BAD:#}: cannot print: {error}");
                false
            }
            _ => true,
        }
    }

    fn write(&self, diagnostics: &Diagnostics) -> io::Result<()> {
        // Unlike plain `stdout`, this first asks a Windows console to obey escape sequences.
        AutoStream::always(io::stdout().lock()).write_all(self.picture.as_bytes())?;
        let (mut stdout, mut stderr) = (anstream::stdout().lock(), anstream::stderr().lock());
        match self.format {
            MessageFormat::Human => diagnostics.abridged().iter().try_for_each(|finding| {
                writeln!(stderr, "{}\n", finding.render(&Renderer::styled()))
            })?,
            MessageFormat::Github => diagnostics
                .abridged()
                .iter()
                .try_for_each(|finding| writeln!(stdout, "{}", annotation(finding)))?,
            MessageFormat::Json => {
                diagnostics.iter().try_for_each(|finding| writeln!(stdout, "{}", json(finding)))?
            }
        }
        stdout.write_all(self.output.as_bytes())?;
        stdout.flush()?;
        if self.format == MessageFormat::Human {
            stderr.write_all(self.status.as_bytes())?;
            if diagnostics.errors() > 0 {
                writeln!(
                    stderr,
                    "{BAD}{:>8}{BAD:#} with {}",
                    "Failed",
                    count(diagnostics.errors(), "error")
                )?;
            }
        }
        Ok(())
    }
}

pub(super) fn terminal() -> Terminal {
    let columns = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    Terminal { columns, colors: terminal_colors() }
}

/// Finds out which colours a picture on standard output may use.
pub(super) fn terminal_colors() -> TerminalColors {
    if anstyle_query::no_color() {
        return TerminalColors::None;
    }
    // What goes into a pipe is shown somewhere else, so it does not depend on this terminal.
    if !io::stdout().is_terminal() || anstyle_query::truecolor() {
        return TerminalColors::Rgb;
    }
    match anstyle_query::windows::enable_ansi_colors() {
        Some(true) => return TerminalColors::Rgb,
        // `AutoStream` turns these colours into calls that an old console has.
        Some(false) if !anstyle_query::term_supports_ansi_color() => return TerminalColors::Ansi16,
        _ => {}
    }
    // Asking tmux would start a process.
    match TermProfile::detect(&io::stdout(), DetectorSettings::new().enable_tmux_info(false)) {
        TermProfile::TrueColor => TerminalColors::Rgb,
        TermProfile::Ansi256 => TerminalColors::Ansi256,
        TermProfile::Ansi16 => TerminalColors::Ansi16,
        TermProfile::NoColor | TermProfile::NoTty => TerminalColors::None,
    }
}

fn json(diagnostic: &Diagnostic) -> serde_json::Value {
    let level = match diagnostic.level() {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
    };
    let help = diagnostic.helps().join("\n");
    json!({
        "code": diagnostic.code(),
        "column": diagnostic.column(),
        "file": diagnostic.file(),
        "help": (!help.is_empty()).then_some(help),
        "level": level,
        "line": diagnostic.line(),
        "message": diagnostic.message(),
        "rendered": diagnostic.to_string(),
    })
}

/// Formats a diagnostic as a GitHub Actions workflow command.
fn annotation(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.level() {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "notice",
    };
    let file = from_workspace(diagnostic.file())
        .map_or(diagnostic.file().to_owned(), |path| path_name(&path));
    let file = escape(&file).replace(':', "%3A").replace(',', "%2C");
    let help: String = diagnostic.helps().iter().flat_map(|help| ["\nhelp: ", help]).collect();
    let (line, column, code) = (diagnostic.line(), diagnostic.column(), diagnostic.code());
    format!(
        "::{level} file={file},line={line},col={column},title={code}::{}",
        escape(&(diagnostic.message().to_owned() + &help))
    )
}

/// Makes a path relative to the top of the checkout, where GitHub looks wherever the step runs.
fn from_workspace(file: &str) -> Option<PathBuf> {
    let workspace = Path::new(&std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
    Some(Path::new(file).canonicalize().ok()?.strip_prefix(workspace).ok()?.to_owned())
}

/// Escapes line breaks, so that text cannot start a command of its own.
fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
