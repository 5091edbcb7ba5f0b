//! Prepares diagnostics for a person to read: lays each out as rustc does, and shortens long lists.

use std::collections::HashMap;
use std::ops::Range;

use annotate_snippets::{self as snippets, AnnotationKind, Group, Origin, Renderer, Snippet};

use super::{Code, Diagnostic, Diagnostics, Level};

/// The most bytes of source to show in one snippet. The renderer's time and memory grow with the
/// text that it is given.
const LARGEST_WINDOW: usize = 64 << 10;
/// The most lines of notes to show, so that a finding fits on a terminal of 24 lines.
const MOST_NOTES: usize = 12;

impl Diagnostic {
    pub fn render(&self, renderer: &Renderer) -> String {
        let level = match self.level() {
            Level::Error => snippets::Level::ERROR,
            Level::Warning => snippets::Level::WARNING,
            Level::Note => snippets::Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(self.message()).id(self.code()));
        for (window, labels) in self.windows() {
            let (first, _) = &self.0.labels[labels[0]];
            let source = &first.source;
            // A flag without a value has no text to show, and the message names it.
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
        if !self.picture_lines().is_empty() {
            let picture = self.picture_lines().join("\n");
            group = group.element(snippets::Level::NOTE.no_name().message(picture));
        }
        let notes = self.abridged_notes().into_iter().map(|note| (snippets::Level::NOTE, note));
        let helps = self.helps().iter().map(|help| (snippets::Level::HELP, help.clone()));
        for (level, text) in notes.chain(helps) {
            // The text may quote users' names, and the renderer does not escape control characters
            // in it.
            group = group.element(level.message(text.replace(char::is_control, "\u{FFFD}")));
        }
        renderer.render(&[group])
    }

    /// Returns as many of the notes as fit on a screen. If some are left out, the last line says so.
    pub fn abridged_notes(&self) -> Vec<String> {
        let notes = self.notes();
        if notes.len() <= MOST_NOTES {
            return notes.to_vec();
        }
        let (shown, rest) = notes.split_at(MOST_NOTES - 1);
        let more = format!("and {} more; `--message-format json` lists all", rest.len());
        shown.iter().cloned().chain([more]).collect()
    }

    /// Groups the labels into snippets. Returns each snippet's range of whole lines, in bytes, and
    /// the indices of its labels. Labels that are close together in one file share a snippet.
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

/// A cause with up to this many findings has them all shown.
const FEW: usize = 20;
/// A cause with more than [`FEW`] findings has only this many shown.
const SAMPLES: usize = 5;

impl Diagnostics {
    /// Returns the findings to show to a person. Where many have the same cause, only the first few
    /// are kept, and the last of those says how many were left out.
    pub fn abridged(&self) -> Vec<Diagnostic> {
        let mut totals: HashMap<Cause<'_>, usize> = HashMap::new();
        for finding in self.iter() {
            *totals.entry(cause(finding)).or_default() += 1;
        }

        let mut seen: HashMap<Cause<'_>, usize> = HashMap::new();
        let mut shown = Vec::new();
        for finding in self.iter() {
            let cause = cause(finding);
            let total = totals[&cause];
            let count = seen.entry(cause).or_default();
            *count += 1;
            if total <= FEW || *count < SAMPLES {
                shown.push(finding.clone());
            } else if *count == SAMPLES {
                let more = total - SAMPLES;
                let help = format!(
                    "{more} more like this are not shown; `--message-format json` lists all"
                );
                shown.push(finding.clone().help(help));
            }
        }
        shown
    }
}

type Cause<'a> = (Code, Vec<&'a str>);

/// Returns a key that is equal for findings with the same cause: the code, and the lowercase words
/// of the message. That leaves out quoted names, numbers and colours.
fn cause(finding: &Diagnostic) -> Cause<'_> {
    let unquoted = finding.message().split('`').step_by(2).flat_map(str::split_whitespace);
    let words = unquoted.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()));
    (finding.0.code, words.collect())
}
