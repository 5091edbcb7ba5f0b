//! Changes an overlay's copy of a text file, usually one value in TOML, and leaves every other byte as it was.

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
pub fn replace(overlay: &mut Overlay, mut values: Vec<(&Span, String)>) -> Result<(), Diagnostic> {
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

/// Adds an item to the list under a top-level key. The key may be missing, or have one item that
/// stands alone.
pub fn add_to_list(
    overlay: &mut Overlay,
    source: &Arc<Source>,
    key: &str,
    item: &str,
) -> Result<(), Diagnostic> {
    let (root, _) = DeTable::parse_recoverable(&source.text);
    let Some(value) = root.get_ref().get(key) else {
        let entry = format!("{key} = [{item}]");
        let is_above_tables = |value: &&toml::Spanned<DeValue<'_>>| {
            let is_plain = |value: &DeValue<'_>| !value.is_table();
            let items = value.get_ref().as_array().into_iter().flat_map(|items| items.iter());
            is_plain(value.get_ref()) && items.map(toml::Spanned::get_ref).all(is_plain)
        };
        let values = root.get_ref().values().filter(is_above_tables);
        return match values.map(|value| value.span().end).max() {
            Some(after) => add_line(overlay, source, after, &entry),
            None => change(overlay, source, 0..0, &format!("{entry}\n")),
        };
    };
    let span = value.span();
    let (range, new) = match value.get_ref().as_array().map(|items| items.last()) {
        Some(Some(last)) => (last.span().end..last.span().end, format!(", {item}")),
        Some(None) => (span.start + 1..span.start + 1, item.to_owned()),
        None => (span.clone(), format!("[{}, {item}]", &source.text[span])),
    };
    change(overlay, source, range, &new)
}

/// Removes the item at `span` from the list under a top-level key. The key goes with its last item,
/// and leaves its comments behind.
pub fn remove_from_list(overlay: &mut Overlay, key: &str, span: &Span) -> Result<(), Diagnostic> {
    let (source, item) = (&span.source, span.range.clone());
    let (root, _) = DeTable::parse_recoverable(&source.text);
    let Some((key, value)) = root.get_ref().get_key_value(key) else { return Ok(()) };
    let text = &source.text;
    let items = value.get_ref().as_array().map_or(&[][..], |items| items);
    if items.len() <= 1 {
        let lines = source.span(key.span().start..value.span().end).lines();
        let around = [&text[lines.start..item.start], &text[item.end..lines.end]].concat();
        let comments = around.split_inclusive('\n').filter_map(|it| Some(&it[it.find('#')?..]));
        return change(overlay, source, lines, &String::from_iter(comments));
    }
    let before = text[..item.start].trim_end_matches([' ', '\t']);
    let after = text[item.end..].trim_start_matches([' ', '\t']);
    let range = match (before.strip_suffix(','), after.strip_prefix(',')) {
        (_, Some(rest)) => item.start..text.len() - rest.trim_start_matches(' ').len(),
        (Some(rest), None) => rest.len()..item.end,
        (None, None) => item,
    };
    change(overlay, source, range, "")
}

/// Gives a file a new text. Only the lines from the first difference to the last are written again.
pub fn set_text(overlay: &mut Overlay, source: &Source, new: &str) -> Result<(), Diagnostic> {
    fn shared<'a>(
        one: impl Iterator<Item = &'a str>,
        other: impl Iterator<Item = &'a str>,
    ) -> usize {
        let equal = one.zip(other).take_while(|(one, other)| one == other);
        equal.map(|(line, _)| line.len()).sum()
    }
    let start = shared(source.text.split_inclusive('\n'), new.split_inclusive('\n'));
    let (old, new) = (&source.text[start..], &new[start..]);
    let end = shared(old.split_inclusive('\n').rev(), new.split_inclusive('\n').rev());
    change(overlay, source, start..source.text.len() - end, &new[..new.len() - end])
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
