//! The list, kept in each output folder, of the files there that gridsprite wrote.

use std::collections::BTreeSet;

use crate::emit::File;

pub(super) const FILE_NAME: &str = ".gridsprite-files";
const HEADER: &str =
    "# gridsprite wrote these files, and may replace or remove them. Commit this list.";

pub(super) enum Ledger {
    Absent,
    /// It is there, so gridsprite has written to this folder, but it no longer says what.
    Damaged,
    Listing(BTreeSet<String>),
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
        Self::Listing(lines.filter(|name| File::is_plain(name)).map(str::to_owned).collect())
    }

    pub fn names(&self) -> BTreeSet<&str> {
        match self {
            Self::Listing(names) => names.iter().map(String::as_str).collect(),
            Self::Absent | Self::Damaged => BTreeSet::new(),
        }
    }

    /// Whether a file that an output wants to write may be replaced.
    pub fn owns(&self, name: &str) -> bool {
        match self {
            Self::Absent => false,
            Self::Damaged => true,
            Self::Listing(names) => names.contains(name),
        }
    }

    pub fn lists_exactly(&self, names: &BTreeSet<&str>) -> bool {
        matches!(self, Self::Listing(_)) && self.names() == *names
    }
}

pub(super) fn text(names: &BTreeSet<&str>) -> String {
    std::iter::once(&HEADER).chain(names).flat_map(|line| [*line, "\n"]).collect()
}
