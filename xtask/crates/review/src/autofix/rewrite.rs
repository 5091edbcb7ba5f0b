//! Sets a value in an overlay's copy of a TOML file, and leaves every other byte as it was.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use gridsprite_compile::files::Files;
use gridsprite_compile::files::overlay::Overlay;
use gridsprite_model::diagnostic::Diagnostic;
use gridsprite_model::source::{Source, Span};
use toml::de::{DeTable, DeValue};

use super::splice::splice;

/// Replaces each span with its text. The spans must refer to the files as the overlay has them now.
pub(super) fn replace(
    overlay: &mut Overlay,
    mut values: Vec<(&Span, String)>,
) -> Result<(), Diagnostic> {
    // Work from the last to the first, so that no change moves a span that is still to come.
    values.sort_by_key(|(span, _)| std::cmp::Reverse(span.range.start));
    values
        .into_iter()
        .try_for_each(|(span, new)| change(overlay, &span.source, span.range.clone(), &new))
}

/// Adds an `entry`, such as `3 = "#102030"`, to a table. It follows the table's style: inline, with
/// a header, or with dotted keys. A missing table is added at the end.
pub(super) fn add(
    overlay: &mut Overlay,
    source: &Arc<Source>,
    table: &str,
    entry: &str,
) -> Result<(), Diagnostic> {
    let text = &source.text;
    let (root, _) = DeTable::parse_recoverable(text);
    let Some((key, value)) = root.get_ref().get_key_value(table) else {
        return add_table(overlay, source, table, entry);
    };
    let entries = value.get_ref().as_table().into_iter().flat_map(DeTable::values);
    let has_header = |value: &toml::Spanned<DeValue<'_>>| {
        value.get_ref().is_table() && text[value.span()].starts_with('[')
    };
    let last = entries.filter(|value| !has_header(value)).map(|value| value.span().end).max();

    if text[value.span()].starts_with('{') {
        let (at, new) = match last {
            Some(end) => (end, format!(", {entry}")),
            None => (value.span().start + 1, format!(" {entry} ")),
        };
        change(overlay, source, at..at, &new)
    } else if has_header(value) {
        add_line(overlay, source, last.unwrap_or(value.span().end), entry)
    } else if text[..key.span().start].trim_end_matches([' ', '\t']).ends_with('[') {
        // Only its entries have headers, as in `[slots.3]`, and its own may come after theirs.
        add_table(overlay, source, table, entry)
    } else {
        add_line(overlay, source, last.unwrap_or(value.span().end), &format!("{table}.{entry}"))
    }
}

/// Adds an entry at the top of a manifest, after its `version`.
pub(crate) fn add_to_manifest(
    overlay: &mut Overlay,
    source: &Arc<Source>,
    entry: &str,
) -> Result<(), Diagnostic> {
    let (root, _) = DeTable::parse_recoverable(&source.text);
    let after = root.get_ref().get("version").map_or(0, |version| version.span().end);
    add_line(overlay, source, after, entry)
}

fn add_table(
    overlay: &mut Overlay,
    source: &Arc<Source>,
    table: &str,
    entry: &str,
) -> Result<(), Diagnostic> {
    add_line(overlay, source, source.text.len(), &format!("\n[{table}]\n{entry}"))
}

/// Inserts a line below the one that holds the offset `after`.
fn add_line(
    overlay: &mut Overlay,
    source: &Arc<Source>,
    after: usize,
    line: &str,
) -> Result<(), Diagnostic> {
    let end = source.span(after..after).lines().end;
    let new =
        if source.text[..end].ends_with('\n') { format!("{line}\n") } else { format!("\n{line}") };
    change(overlay, source, end..end, &new)
}

fn change(
    overlay: &mut Overlay,
    source: &Source,
    range: Range<usize>,
    new: &str,
) -> Result<(), Diagnostic> {
    let path = Path::new(&source.name);
    let bytes = splice(&overlay.read(path)?, &source.text, range, new);
    overlay.edits.insert(path, bytes);
    Ok(())
}
