//! The list, kept in each output folder, of the files there that gridsprite wrote.
//!
//! Anyone can edit the list, and git can leave a conflict in it. So a name on it is only a lead:
//! the file must still prove to be gridsprite's, by its first line or by its checksum.

use std::collections::BTreeSet;
use std::path::Path;

use super::compare;
use crate::output_file::OutputFile;

pub(super) const FILE_NAME: &str = ".gridsprite-files";
const HEADER: &str =
    "# gridsprite wrote these files, and may replace or remove them. Commit this list.";
const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub name: String,
    /// For a file that cannot say that it is generated.
    checksum: Option<u32>,
}

/// A name has several while a run is replacing its file, or after a merge.
pub(super) type Entries = BTreeSet<Entry>;

pub(super) struct Ledger {
    pub entries: Entries,
    text: String,
}

impl Entry {
    pub fn of(file: &OutputFile) -> Self {
        let checksum =
            (!compare::starts_with_mark(&file.bytes)).then(|| crc32fast::hash(&file.bytes));
        Self { name: file.name.clone(), checksum }
    }

    fn parse(line: &str) -> Option<Self> {
        if line == HEADER || CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker)) {
            return None;
        }
        let (name, checksum) = line.split_once('\t').unwrap_or((line, ""));
        let checksum = u32::from_str_radix(checksum, 16).ok();
        // An entry must not be able to reach outside its folder.
        OutputFile::is_plain(name).then(|| Self { name: name.to_owned(), checksum })
    }
}

impl Ledger {
    pub fn parse(bytes: &[u8]) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        Self { entries: text.lines().filter_map(Entry::parse).collect(), text: text.into_owned() }
    }

    /// Whether the file is gridsprite's work, and not something that a person has since saved under
    /// its name. Where names ignore case, it may be listed in another.
    pub fn proves(&self, path: &Path, name: &str) -> bool {
        if compare::is_marked(path) {
            return true;
        }
        let is_listed = |is_text: bool| {
            let Ok(checksum) = compare::checksum(path, is_text) else { return false };
            let mut alike = self.entries.iter().filter(|entry| entry.checksum == Some(checksum));
            alike.any(|entry| entry.name.to_lowercase() == name.to_lowercase())
        };
        is_listed(false) || is_listed(true)
    }

    pub fn lists_exactly(&self, entries: &Entries) -> bool {
        self.text.lines().eq(text(entries).lines())
    }
}

pub(super) fn text(entries: &Entries) -> String {
    let mut text = format!("{HEADER}\n");
    for Entry { name, checksum } in entries {
        text += &match checksum {
            Some(checksum) => format!("{name}\t{checksum:08x}\n"),
            None => format!("{name}\n"),
        };
    }
    text
}
