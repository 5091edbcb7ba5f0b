//! The list, kept in each output folder, of the files there that gridsprite wrote.

use std::collections::BTreeSet;

use crate::output_file::{MARK, OutputFile};

pub(super) const FILE_NAME: &str = ".gridsprite-files";
const HEADER: &str =
    "# gridsprite wrote these files, and may replace or remove them. Commit this list.";

/// A file's name and, if the file cannot say that it is generated, a tab and its checksum.
pub(super) type Entries = BTreeSet<String>;

pub(super) enum Ledger {
    Absent,
    /// It is there, so gridsprite has written to this folder, but it no longer says what.
    Damaged,
    Listing(Entries),
}

impl Ledger {
    pub fn parse(bytes: Option<Vec<u8>>) -> Self {
        let Some(bytes) = bytes else { return Self::Absent };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut lines = text.lines();
        if lines.next() != Some(HEADER) {
            return Self::Damaged;
        }
        // Anyone can edit the list, so an entry must not be able to reach outside its folder.
        Self::Listing(
            lines.filter(|entry| OutputFile::is_plain(name(entry))).map(str::to_owned).collect(),
        )
    }

    pub fn entries(&self) -> &Entries {
        static NONE: Entries = Entries::new();
        match self {
            Self::Listing(entries) => entries,
            Self::Absent | Self::Damaged => &NONE,
        }
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.entries().iter().map(|entry| name(entry)).collect()
    }

    /// Whether a file that an output wants to write may be replaced.
    pub fn owns(&self, wanted: &str) -> bool {
        // A tab sorts before any character of a name, so a name's own entries come first.
        let next = self.entries().range(wanted.to_owned()..).next();
        matches!(self, Self::Damaged) || next.is_some_and(|entry| name(entry) == wanted)
    }

    /// Whether a listed file is still gridsprite's work, and not something that a person has since
    /// saved under its name.
    pub fn wrote(&self, name: &str, bytes: &[u8]) -> bool {
        is_marked(bytes) || self.entries().contains(&entry(name, bytes))
    }

    pub fn lists_exactly(&self, entries: &Entries) -> bool {
        matches!(self, Self::Listing(listed) if listed == entries)
    }
}

pub(super) fn entry(name: &str, bytes: &[u8]) -> String {
    if is_marked(bytes) {
        name.to_owned()
    } else {
        format!("{name}\t{:08x}", crc32fast::hash(bytes))
    }
}

fn name(entry: &str) -> &str {
    entry.split_once('\t').map_or(entry, |(name, _)| name)
}

fn is_marked(bytes: &[u8]) -> bool {
    bytes.windows(MARK.len()).take(32).any(|window| window == MARK.as_bytes())
}

pub(super) fn text(entries: &Entries) -> String {
    std::iter::once(HEADER)
        .chain(entries.iter().map(String::as_str))
        .flat_map(|line| [line, "\n"])
        .collect()
}
