//! Joins the sections of a console's output into its header, and lists all its files.

use askama::Template;
use gridsprite_model::console::Console;
use gridsprite_model::diagnostic::Diagnostics;

use super::objects;
use super::section::{Section, console_of, converted_stem};
use crate::emit::c::data::{Form, Statements};
use crate::emit::c::linkage::{Linkage, check_source_names, header_file};
use crate::emit::context::OutputContext;
use crate::output_file::OutputFile;

/// What a console's compilers and libraries need of a header.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The attribute that follows the name of every array, with a space before it.
    pub placement: &'static str,
    /// A library's own type for an object: a macro that its compiler defines, the header that has
    /// the type, and its name.
    pub library_type: Option<(&'static str, &'static str, &'static str)>,
}

#[derive(Template)]
#[template(path = "console/assets.h.txt")]
pub(super) struct Header<'a> {
    context: &'a OutputContext<'a>,
    console: &'static Console,
    linkage: Linkage,
    style: Style,
    has_objects: bool,
    sections: Vec<Section>,
}

impl<'a> Header<'a> {
    pub fn new(
        context: &'a OutputContext<'a>,
        mut sections: Vec<Section>,
        has_objects: bool,
        style: Style,
    ) -> Self {
        let linkage = Linkage::new(context, &context.output.format.name.to_uppercase());
        sections.retain(|section| !section.constants.is_empty());
        Self { context, console: console_of(context), linkage, style, has_objects, sections }
    }

    /// Returns the header, which defines these identifiers, then any source files, then the data.
    pub fn files(
        self,
        identifiers: Vec<String>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<OutputFile>> {
        let context = self.context;
        check_source_names(context, diagnostics);
        let name = format!("{}.h", converted_stem(context).unwrap_or(context.stem().lower()));
        let header = diagnostics.ok(header_file(name.clone(), &self))?;
        let mut files = vec![OutputFile { identifiers, ..header }];
        for section in self.sections.iter().filter(|section| !section.data.is_empty()) {
            let definitions =
                Statements::new(&section.data, Form::Defined { placement: self.style.placement });
            files.extend(diagnostics.all(self.linkage.source_of_text(
                &section.stem,
                &name,
                &definitions,
            ))?);
        }
        files.extend(self.sections.into_iter().flat_map(|section| section.files));
        Some(files)
    }

    fn spell<'s>(&'s self, section: &'s Section) -> Statements<'s> {
        Statements::new(&section.data, self.linkage.form(self.style.placement))
    }

    fn object_type(&self) -> String {
        objects::type_name(self.context)
    }

    fn end_of_objects(&self) -> String {
        objects::end_name(self.context)
    }

    /// Declares the members of an object.
    fn object_members(&self) -> String {
        let objects = &self.console.objects;
        let each =
            objects.members.iter().map(|(name, bytes)| format!(" uint{}_t {name};", 8 * bytes));
        format!("int{}_t dy, dx;{}", 8 * objects.offset_bytes, String::from_iter(each))
    }
}
