//! Standard output and standard error.

use std::io::{self, Write};

use annotate_snippets::Renderer;
use annotate_snippets::renderer::{AnsiColor, Style};
use clap::ValueEnum;
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Diagnostics, Level, count};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum MessageFormat {
    /// As rustc does, on standard error
    Human,
    /// One object a line, on standard output
    Json,
}

/// Holds what a command has to say until the end, so that its diagnostics come first.
pub(super) struct Shell {
    format: MessageFormat,
    output: String,
    status: String,
}

impl Shell {
    pub fn new(format: MessageFormat) -> Self {
        Self { format, output: String::new(), status: String::new() }
    }

    /// The thing that the command was asked for.
    pub fn print(&mut self, text: &str) {
        self.output += text;
    }

    /// Text for people, which would only be in the way of a program that reads diagnostics.
    pub fn summary(&mut self, text: &str) {
        if self.format == MessageFormat::Human {
            self.print(text);
        }
    }

    /// Says what was done, as cargo does.
    pub fn status(&mut self, verb: &str, object: &str) {
        self.status += &format!("{GOOD}{verb:>8}{GOOD:#} {object}\n");
    }

    /// Prints what has been said so far, before another program takes the terminal.
    #[cfg(feature = "xtask")]
    pub fn flush(&mut self) {
        self.finish(&Diagnostics::default());
        *self = Self::new(self.format);
    }

    /// Prints everything, and says whether that worked. A reader that has gone is no failure.
    pub fn finish(&self, diagnostics: &Diagnostics) -> bool {
        match self.write(diagnostics) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                let _ = writeln!(anstream::stderr(), "{BAD}error{BAD:#}: cannot print: {error}");
                false
            }
            _ => true,
        }
    }

    fn write(&self, diagnostics: &Diagnostics) -> io::Result<()> {
        let (mut stdout, mut stderr) = (anstream::stdout().lock(), anstream::stderr().lock());
        for diagnostic in diagnostics.iter() {
            match self.format {
                MessageFormat::Human => {
                    writeln!(stderr, "{}\n", diagnostic.render(&Renderer::styled()))?
                }
                MessageFormat::Json => writeln!(stdout, "{}", json(diagnostic)?)?,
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

fn json(diagnostic: &Diagnostic) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Line<'a> {
        level: &'a str,
        code: &'a str,
        message: &'a str,
        file: &'a str,
        line: usize,
        column: usize,
        help: Option<&'a str>,
        rendered: String,
    }
    serde_json::to_string(&Line {
        level: match diagnostic.level() {
            Level::Error => "error",
            Level::Warning => "warning",
            Level::Note => "note",
        },
        code: diagnostic.code(),
        message: diagnostic.message(),
        file: diagnostic.file(),
        line: diagnostic.line(),
        column: diagnostic.column(),
        help: diagnostic.help_text(),
        rendered: diagnostic.to_string(),
    })
}
