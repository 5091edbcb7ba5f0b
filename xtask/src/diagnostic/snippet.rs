//! A diagnostic laid out as rustc would.

use annotate_snippets::{self as snippets, AnnotationKind, Group, Origin, Renderer, Snippet};

use super::{Diagnostic, Level};
use crate::source::Source;

impl Diagnostic {
    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let level = match self.level() {
            Level::Error => snippets::Level::ERROR,
            Level::Warning => snippets::Level::WARNING,
            Level::Note => snippets::Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(self.message()).id(self.code()));
        let mut shown: Vec<&str> = Vec::new();
        for (span, _) in &self.0.labels {
            let source: &Source = &span.source;
            if shown.contains(&source.name.as_str()) {
                continue;
            }
            shown.push(&source.name);
            if source.text.is_empty() {
                group = group.element(Origin::path(&source.name).line(1).char_column(1));
                continue;
            }
            let labels = self.0.labels.iter().enumerate();
            let annotations = labels.filter(|(_, (span, _))| span.source.name == source.name).map(
                |(index, (span, text))| {
                    let kind =
                        if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                    kind.span(span.range.clone()).label((!text.is_empty()).then_some(text.as_str()))
                },
            );
            let snippet = Snippet::source(&source.text).path(&source.name);
            group = group.element(snippet.annotations(annotations));
        }
        for help in self.helps() {
            // The renderer passes help through as it is, and it may quote users' names.
            let inert = help.replace(char::is_control, "\u{FFFD}");
            group = group.element(snippets::Level::HELP.message(inert));
        }
        renderer.render(&[group])
    }
}
