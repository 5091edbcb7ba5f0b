//! Gets a header's data into a program once, however many files include the header.
//!
//! Usually the header defines the data, as symbols that a linker merges. Those symbols end in a
//! fingerprint of the header, so that the linker never merges the data of two different headers.
//! With `split`, the header only declares the data, and source files define it.
//!
//! A template opens with `{{ linkage }}`, writes its data with `{{ linkage.spell(data) }}`, and
//! ends with `#endif`. [`header_file`] then makes the file, and [`Linkage::source`] the others.

use std::fmt::Display;

use askama::Template;
use gridsprite_model::diagnostic::{Diagnostic, Diagnostics};
use heck::ToSnakeCase;

use super::data::{Data, Form, Statements};
use crate::config::output::is_on;
use crate::emit::context::OutputContext;
use crate::emit::identifier::identifiers;
use crate::emit::scope::Stem;
use crate::output_file::{OutputFile, seal};

/// Holds the place of a fingerprint's digits. Users' text never has a control character here.
const FINGERPRINT: &str = "\x01\x01\x01\x01\x01\x01\x01\x01";
/// A header's opening ends within this many bytes of its first line.
const OPENING_BYTES: usize = 8192;

/// Displays as the opening of a header: its include guard, and the macros that its data needs.
#[derive(Template)]
#[template(path = "c/opening.h.txt")]
pub struct Linkage {
    banner: String,
    guard: String,
    pub is_split: bool,
    pub is_progmem: bool,
}

#[derive(Template)]
#[template(path = "c/source.c.txt")]
struct Source<'a> {
    banner: &'a str,
    header: Option<&'a str>,
    placement: &'a str,
    definitions: &'a dyn Display,
}

impl Linkage {
    /// `kind` is a word in capitals that tells the header from the output's other ones.
    pub fn new(context: &OutputContext<'_>, kind: &str) -> Self {
        Self {
            banner: context.banner(),
            guard: format!("GRIDSPRITE_{kind}_{}_H", context.stem().upper()),
            is_split: is_on(&context.config().split),
            is_progmem: context.config().is_progmem(),
        }
    }

    /// Overrides the output's `progmem`.
    pub fn in_flash_if(self, is_progmem: bool) -> Self {
        Self { is_progmem, ..self }
    }

    /// Returns the attribute that follows the name of every array: ` PROGMEM`, or nothing.
    pub fn placement(&self) -> &'static str {
        if self.is_progmem { " PROGMEM" } else { "" }
    }

    /// Spells data for the header.
    pub fn spell<'a>(&self, data: &'a [Data<'a>]) -> Statements<'a> {
        Statements::new(data, self.form(self.placement()))
    }

    /// Chooses how the header spells data that has this placement.
    pub fn form<'a>(&self, placement: &'a str) -> Form<'a> {
        if self.is_split {
            Form::Declared { keyword: "GRIDSPRITE_EXTERN" }
        } else {
            Form::LinkedOnce { placement }
        }
    }

    /// Writes the source file for some of a header's data, if the output is split.
    pub fn source<'a>(
        &self,
        stem: &Stem<'_>,
        header: &str,
        data: impl IntoIterator<Item = &'a Data<'a>>,
    ) -> Option<Result<OutputFile, Diagnostic>> {
        let definitions = Statements::new(data, Form::Defined { placement: self.placement() });
        self.source_file(stem.lower(), Some(header), &definitions)
    }

    /// Writes a source file of definitions that are already spelled, if the output is split.
    pub fn source_of_text(
        &self,
        stem: &str,
        header: &str,
        definitions: &dyn Display,
    ) -> Option<Result<OutputFile, Diagnostic>> {
        self.source_file(stem, Some(header), definitions)
    }

    /// Writes a source file for an array of bytes, if the output is split. It does not include its
    /// header, which may need a library.
    pub fn lone_source(
        &self,
        stem: &Stem<'_>,
        bytes: &Data<'_>,
    ) -> Option<Result<OutputFile, Diagnostic>> {
        let definition = Statements::new([bytes], Form::Defined { placement: self.placement() });
        self.source_file(stem.lower(), None, &definition)
    }

    fn source_file(
        &self,
        stem: &str,
        header: Option<&str>,
        definitions: &dyn Display,
    ) -> Option<Result<OutputFile, Diagnostic>> {
        let source =
            Source { banner: &self.banner, header, placement: self.placement(), definitions };
        self.is_split.then(|| OutputFile::text(format!("{stem}.c"), &source))
    }
}

/// Renders a header, and fills in its fingerprint if it opens with a [`Linkage`].
pub fn header_file(name: String, text: &impl Display) -> Result<OutputFile, Diagnostic> {
    let mut file = OutputFile::text(name, text)?;
    // The first line names the command that wrote the file, which changes no data.
    let start = file.bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0);
    let digits = seal::digits_of_text(&file.bytes[start..]);
    for at in start..file.bytes.len().min(start + OPENING_BYTES) {
        if file.bytes[at..].starts_with(FINGERPRINT.as_bytes()) {
            file.bytes[at..at + digits.len()].copy_from_slice(digits.as_bytes());
        }
    }
    seal::fill(&mut file.bytes);
    Ok(file)
}

/// Reports two assets of a split output whose source files would have one name.
pub fn check_source_names(context: &OutputContext<'_>, diagnostics: &mut Diagnostics) {
    // Two assets of one kind have already been reported, for their identifiers.
    if is_on(&context.config().split) && diagnostics.errors() == 0 {
        let names = context.assets().map(|asset| asset.name());
        identifiers(names, str::to_snake_case, &[], diagnostics);
    }
}
