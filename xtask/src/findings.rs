//! Defines the diagnostics that the library returns. They wrap the pipeline's own, so that a caller
//! can read a finding while the methods that build one stay out of the public API.

use std::fmt;

use gridsprite_model::diagnostic;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// The run fails and nothing is written.
    Error,
    /// Probably a mistake, but the output is usable.
    Warning,
    /// Worth knowing.
    Note,
}

/// One finding, with the place in the user's files that it is about.
///
/// `Display` gives the form that the command line prints, without colour.
#[derive(Clone, Debug)]
pub struct Diagnostic(diagnostic::Diagnostic);

impl Diagnostic {
    /// How serious it is.
    pub fn level(&self) -> Level {
        match self.0.level() {
            diagnostic::Level::Error => Level::Error,
            diagnostic::Level::Warning => Level::Warning,
            diagnostic::Level::Note => Level::Note,
        }
    }

    /// The kind of finding, such as `contrast` or `stale`.
    pub fn code(&self) -> &'static str {
        self.0.code()
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// The file to edit.
    pub fn file(&self) -> &str {
        self.0.file()
    }

    /// The line to edit, from 1. A finding about a whole file is at line 1.
    pub fn line(&self) -> usize {
        self.0.line()
    }

    /// The column in that line, in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Everything that one run found, in the order found.
///
/// `Display` and `Debug` both give the form that the command line prints, so that returning
/// this from `main` reads well.
#[derive(Clone, Default)]
pub struct Diagnostics {
    findings: Vec<Diagnostic>,
    /// The findings as printed, where long runs of one kind are cut short.
    report: String,
}

impl Diagnostics {
    pub(crate) fn new(found: diagnostic::Diagnostics) -> Self {
        Self {
            findings: found.iter().cloned().map(Diagnostic).collect(),
            report: found.to_string(),
        }
    }

    /// Iterates over the findings, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.findings.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
