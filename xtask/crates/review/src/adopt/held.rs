//! Reads `--set ROLE=COLOR`, which holds a role to a colour.

use gridsprite_compile::resolve::color::ResolvedColor;
use gridsprite_compile::resolve::project::Project;
use gridsprite_model::color::Rgb;
use gridsprite_model::diagnostic::{Code, Diagnostic, Diagnostics};
use gridsprite_model::name::Name;
use gridsprite_model::source::{Span, composed};

/// A role, and the colour that it must have.
pub struct HeldRole {
    pub role: Name,
    pub color: Rgb,
    /// The whole of `ROLE=COLOR`.
    pub(super) span: Span,
}

impl HeldRole {
    /// Parses the text of every `--set`, and reports each that is malformed or repeats a role.
    pub fn parse_all(texts: &[String], diagnostics: &mut Diagnostics) -> Option<Vec<Self>> {
        let errors = diagnostics.errors();
        let all: Vec<Self> =
            texts.iter().filter_map(|text| diagnostics.ok(Self::parse(text))).collect();
        for (at, held) in all.iter().enumerate() {
            if let Some(first) = all[..at].iter().find(|first| first.role.is(&held.role)) {
                let message = format!("`{}` is set twice", held.role);
                let error = Diagnostic::error(Code::Duplicate, &held.span, message);
                diagnostics.push(error.help(format!("it is already set to {}", first.color)));
            }
        }
        (diagnostics.errors() == errors).then_some(all)
    }

    fn parse(text: &str) -> Result<Self, Diagnostic> {
        let span = Span::argument("--set", text);
        // A role's name may have an `=` in it, and a colour has none.
        let Some((role, color)) = text.rsplit_once('=') else {
            return Err(Diagnostic::error(Code::Value, &span, "`--set` takes ROLE=COLOR")
                .help("for example, `--set sky=#2CE8F4`"));
        };
        let Some(parsed) = Rgb::parse(color) else {
            let place = span.source.span(role.len() + 1..text.len());
            return Err(Diagnostic::error(
                Code::Color,
                &place,
                format!("`{color}` is not a colour"),
            )
            .help("write it in hex or as CSS does, such as `#2CE8F4` or `rgb(44 232 244)`"));
        };
        let name = span.source.span(0..role.len()).with(composed(role.trim().to_owned()));
        Ok(Self { role: name, color: parsed, span })
    }

    /// Returns the role's index among the project's roles.
    pub(super) fn find(&self, project: &Project) -> Result<usize, Diagnostic> {
        self.role.find("role", project.roles.iter().map(|role| &role.name))
    }

    /// Returns true if `resolved` is this role, or a role that takes its colour from it.
    pub(super) fn decides(&self, resolved: &ResolvedColor) -> bool {
        let last = resolved.last_step().role.as_deref();
        last.is_some_and(|role| self.role.is(role)) && resolved.typed() == self.color
    }
}
