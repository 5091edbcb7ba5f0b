//! A diagnostic laid out as rustc would.

use std::ops::Range;

use annotate_snippets::{self as snippets, AnnotationKind, Group, Origin, Renderer, Snippet};

use super::{Diagnostic, Level};

/// The renderer's time and memory grow with the text that it is given, so it gets no more than this.
const LARGEST_WINDOW: usize = 64 << 10;

impl Diagnostic {
    pub fn render(&self, renderer: &Renderer) -> String {
        let level = match self.level() {
            Level::Error => snippets::Level::ERROR,
            Level::Warning => snippets::Level::WARNING,
            Level::Note => snippets::Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(self.message()).id(self.code()));
        for (window, labels) in self.windows() {
            let (first, source) = (&self.0.labels[labels[0]].0, &self.0.labels[labels[0]].0.source);
            // A switch has no text to show, and the message names it.
            if first.is_argument() && source.text.is_empty() {
                continue;
            }
            if source.text.is_empty() || window.len() > LARGEST_WINDOW {
                let (line, column) = first.position();
                group = group.element(Origin::path(&source.name).line(line).char_column(column));
                continue;
            }
            let annotations = labels.iter().map(|&index| {
                let (span, text) = &self.0.labels[index];
                let kind =
                    if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                let range = span.range.start - window.start..span.range.end - window.start;
                kind.span(range).label((!text.is_empty()).then_some(text.as_str()))
            });
            let snippet = Snippet::source(&source.text[window.clone()]).path(&source.name);
            let line = source.span(window.clone()).position().0;
            group = group.element(snippet.line_start(line).annotations(annotations));
        }
        for help in self.helps() {
            // The renderer passes help through as it is, and it may quote users' names.
            let inert = help.replace(char::is_control, "\u{FFFD}");
            group = group.element(snippets::Level::HELP.message(inert));
        }
        renderer.render(&[group])
    }

    /// Stretches of whole lines, each with the labels that it shows. Labels close together share one.
    fn windows(&self) -> Vec<(Range<usize>, Vec<usize>)> {
        let mut windows: Vec<(Range<usize>, Vec<usize>)> = Vec::new();
        for (index, (span, _)) in self.0.labels.iter().enumerate() {
            let lines = span.lines();
            let joined =
                |window: &Range<usize>| window.start.min(lines.start)..window.end.max(lines.end);
            let shared = windows.iter_mut().find(|(window, labels)| {
                self.0.labels[labels[0]].0.source.name == span.source.name
                    && joined(window).len() <= LARGEST_WINDOW
            });
            match shared {
                Some((window, labels)) => {
                    *window = joined(window);
                    labels.push(index);
                }
                None => windows.push((lines, vec![index])),
            }
        }
        windows
    }
}
