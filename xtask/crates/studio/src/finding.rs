//! Puts diagnostics in the form that the page shows, and defines how an action fails.

use std::path::Path;

use gridsprite_compile::files::memory::normalize;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics, Level};
use gridsprite_model::source::path_name;
use serde::Serialize;

/// A diagnostic, for the page.
#[derive(Serialize)]
pub struct Finding {
    level: &'static str,
    code: &'static str,
    message: String,
    /// The notes, and then the helps.
    details: Vec<String>,
    /// The file to edit, or `None` if the finding is about a flag or a field.
    file: Option<String>,
    line: usize,
    column: usize,
    /// The whole diagnostic, as the command line prints it.
    text: String,
}

impl Finding {
    pub fn new(diagnostic: &Diagnostic) -> Self {
        let file = || path_name(&normalize(Path::new(diagnostic.file())));
        Self {
            level: match diagnostic.level() {
                Level::Error => "error",
                Level::Warning => "warning",
                Level::Note => "note",
            },
            code: diagnostic.code(),
            message: diagnostic.message().to_owned(),
            details: [diagnostic.notes(), diagnostic.helps()].concat(),
            file: (!diagnostic.span().is_argument()).then(file),
            line: diagnostic.line(),
            column: diagnostic.column(),
            text: diagnostic.to_string(),
        }
    }

    /// Lists the findings that the command line would print.
    pub fn all(diagnostics: &Diagnostics) -> Vec<Self> {
        diagnostics.abridged().iter().map(Self::new).collect()
    }
}

/// The diagnostics that say why an action could not be done.
pub struct Failure(Box<Diagnostics>);

impl Failure {
    pub fn findings(&self) -> Vec<Finding> {
        Finding::all(&self.0)
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self(Box::new(diagnostics))
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut diagnostics = Diagnostics::default();
        diagnostics.push(diagnostic);
        diagnostics.into()
    }
}

/// Runs a step of the pipeline. If that gives no result, its diagnostics become the failure.
pub fn attempt<T>(step: impl FnOnce(&mut Diagnostics) -> Option<T>) -> Result<T, Failure> {
    let mut diagnostics = Diagnostics::default();
    step(&mut diagnostics).ok_or_else(|| diagnostics.into())
}
