//! Represents errors, warnings and notes as data. The caller decides where to print them.

mod render;

use std::collections::HashSet;
use std::path::Path;
use std::{fmt, io};

use crate::source::{Span, path_name};

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The run fails and nothing is written.
    Error,
    /// Probably a mistake, but the output is usable.
    Warning,
    /// Worth knowing.
    Note,
}

/// The kind of a finding. [`Diagnostic::code`] gives the name that users see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Io,
    Syntax,
    Value,
    Missing,
    UnknownName,
    Duplicate,
    Grid,
    FrameSize,
    Image,
    Map,
    Font,
    MissingGlyph,
    Shaping,
    Overflow,
    Placeholder,
    Untranslated,
    Alpha,
    Color,
    Limit,
    Budget,
    Contrast,
    Vision,
    Packing,
    /// Some tiles have more colours than their sub-palettes hold.
    Palettes,
    Collapse,
    Squares,
    Blank,
    TransparentByte,
    Stale,
    Overwrite,
    UnusedPalette,
    /// Another program is missing, or has failed.
    Tool,
}

/// One finding, with the place in the user's files that it is about.
///
/// `Display` gives the form that the command line prints, without colour.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Finding>);

#[derive(Clone, Debug)]
struct Finding {
    level: Level,
    code: Code,
    message: String,
    /// Places in users' files, each with a caption. The first is the place to edit.
    labels: Vec<(Span, String)>,
    /// Lines of ASCII that draw the art at fault. Most findings have none.
    picture: Vec<String>,
    /// The parts of a finding that has several, one to a line.
    notes: Vec<String>,
    helps: Vec<String>,
}

impl Diagnostic {
    /// How serious it is.
    pub fn level(&self) -> Level {
        self.0.level
    }

    /// The kind of finding, such as `contrast` or `stale`.
    pub fn code(&self) -> &'static str {
        match self.0.code {
            Code::Io => "io",
            Code::Syntax => "syntax",
            Code::Value => "value",
            Code::Missing => "missing",
            Code::UnknownName => "unknown-name",
            Code::Duplicate => "duplicate",
            Code::Grid => "grid",
            Code::FrameSize => "frame-size",
            Code::Image => "image",
            Code::Map => "map",
            Code::Font => "font",
            Code::MissingGlyph => "missing-glyph",
            Code::Shaping => "shaping",
            Code::Overflow => "overflow",
            Code::Placeholder => "placeholder",
            Code::Untranslated => "untranslated",
            Code::Alpha => "alpha",
            Code::Color => "color",
            Code::Limit => "limit",
            Code::Budget => "budget",
            Code::Contrast => "contrast",
            Code::Vision => "vision",
            Code::Packing => "packing",
            Code::Palettes => "palettes",
            Code::Squares => "squares",
            Code::Collapse => "collapse",
            Code::Blank => "blank",
            Code::TransparentByte => "transparent-byte",
            Code::Stale => "stale",
            Code::Overwrite => "overwrite",
            Code::UnusedPalette => "unused-palette",
            Code::Tool => "tool",
        }
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file to edit.
    pub fn file(&self) -> &str {
        &self.span().source.name
    }

    /// The line to edit, from 1. A finding about a whole file is at line 1.
    pub fn line(&self) -> usize {
        self.span().position().0
    }

    /// The column in that line, in characters from 1.
    pub fn column(&self) -> usize {
        self.span().position().1
    }

    pub fn error(code: Code, span: &Span, message: impl Into<String>) -> Self {
        Self(Box::new(Finding {
            level: Level::Error,
            code,
            message: message.into(),
            labels: vec![(span.clone(), String::new())],
            picture: Vec::new(),
            notes: Vec::new(),
            helps: Vec::new(),
        }))
    }

    pub fn warning(code: Code, span: &Span, message: impl Into<String>) -> Self {
        Self::error(code, span, message).at_level(Level::Warning)
    }

    /// Reports a failure to `verb` the file at `path`, as in "cannot read `a.png`".
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        let message = format!("cannot {verb} `{}`: {error}", path_name(path));
        Self::error(Code::Io, &Span::file(path), message)
    }

    pub fn at_level(mut self, level: Level) -> Self {
        self.0.level = level;
        self
    }

    /// Replaces the place to edit, for example with the line that names a missing file.
    pub fn at(mut self, span: &Span) -> Self {
        self.0.labels[0].0 = span.clone();
        self
    }

    /// Sets the caption under the place to edit.
    pub fn label(mut self, text: impl Into<String>) -> Self {
        self.0.labels[0].1 = text.into();
        self
    }

    /// Adds a related place, with a caption.
    pub fn also(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.0.labels.push((span.clone(), text.into()));
        self
    }

    /// Adds a drawing of the art at fault, as lines of ASCII.
    pub fn picture(mut self, lines: Vec<String>) -> Self {
        self.0.picture = lines;
        self
    }

    pub fn picture_lines(&self) -> &[String] {
        &self.0.picture
    }

    /// Adds a line of detail, such as one of the several pairs that a colour breaks.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.0.notes.push(text.into());
        self
    }

    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.0.helps.push(text.into());
        self
    }

    pub fn helps(&self) -> &[String] {
        &self.0.helps
    }

    /// Returns true if any of the finding's places is in this file.
    pub fn involves(&self, file: &str) -> bool {
        self.0.labels.iter().any(|(span, _)| span.source.name == file)
    }

    /// Returns the place to edit.
    pub fn span(&self) -> &Span {
        &self.0.labels[0].0
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&annotate_snippets::Renderer::plain()))
    }
}

/// Everything that one run found, in the order found.
///
/// `Display` and `Debug` both give the form that the command line prints, so that returning
/// this from `main` reads well.
#[derive(Clone, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    /// The place and message of each finding, for dropping repeats. Themes share palettes and
    /// roles, so the same fault is met many times.
    seen: HashSet<(Span, String)>,
    errors: usize,
    /// How many of the errors affect only some palettes or themes.
    theme_errors: usize,
}

impl Diagnostics {
    /// Iterates over the findings, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.list.iter()
    }

    /// Adds a finding, unless one with the same place and message is already there.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.seen.insert((diagnostic.span().clone(), diagnostic.0.message.clone())) {
            if diagnostic.level() == Level::Error {
                self.errors += 1;
            }
            self.list.push(diagnostic);
        }
    }

    pub fn extend(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }

    /// Works like [`Result::ok`], but records the error, so that work can go on without the value.
    pub fn ok<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    /// Records every error, not just the first. Returns the values only if there was no error.
    pub fn all<T>(
        &mut self,
        results: impl IntoIterator<Item = Result<T, Diagnostic>>,
    ) -> Option<Vec<T>> {
        collect_all(results.into_iter().map(|result| self.ok(result)))
    }

    /// Runs `step`, and counts its errors as affecting only some themes. The other themes can still
    /// be previewed.
    pub fn with_theme_errors<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let (errors, theme_errors) = (self.errors, self.theme_errors);
        let value = step(self);
        self.theme_errors = theme_errors + (self.errors - errors);
        value
    }

    /// Returns true if any error was reported outside [`Self::with_theme_errors`].
    pub fn has_non_theme_errors(&self) -> bool {
        self.errors > self.theme_errors
    }

    /// Copies the findings, changing those at the level `from` to the level `to`.
    pub fn with_level_changed(&self, from: Level, to: Level) -> Self {
        let mut changed = Self::default();
        for finding in self.iter().cloned() {
            changed.push(if finding.level() == from { finding.at_level(to) } else { finding });
        }
        changed
    }

    pub fn errors(&self) -> usize {
        self.errors
    }
}

/// Collects into an `Option<Vec>`, but does not stop at the first `None`, so that every item gets
/// to report its errors.
pub fn collect_all<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    let items = items.into_iter();
    let mut values: Vec<T> = Vec::with_capacity(items.size_hint().0);
    let mut is_complete = true;
    for item in items {
        match item {
            Some(value) => values.push(value),
            None => is_complete = false,
        }
    }
    is_complete.then_some(values)
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.abridged().iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}\n"))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}

/// Formats a number with a regular noun: "1 frame", "2 frames".
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}
