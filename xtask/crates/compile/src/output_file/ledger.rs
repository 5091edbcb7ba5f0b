//! Parses and spells the ledger, which lists the files that gridsprite wrote in an output folder.
//!
//! Anyone can edit the list, and git can leave a conflict in it. So a name on it is not enough:
//! the file must still prove to be gridsprite's, by its seal or by its checksum.

use std::collections::BTreeSet;
use std::io::{self, Read};

use super::seal::{self, Seal};
use super::{MARK, OutputFile};

pub const FILE_NAME: &str = ".gridsprite-files";
const HEADER: &str =
    "# gridsprite wrote these files, and may replace or remove them. Commit this list.";
const SEALED: &str = "sealed";
const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub name: String,
    proof: Proof,
}

/// How a listed file shows that it is gridsprite's. On the list, it follows the name and a tab.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    /// The file starts with an `@generated` line. Stored lists have a bare name for source code
    /// that has no seal.
    Mark,
    /// The file has an intact seal.
    Seal,
    /// The file has this CRC-32.
    Checksum(u32),
}

/// One name can have several entries: while a run is replacing its file, or after a merge.
pub type Entries = BTreeSet<Entry>;

pub struct Ledger {
    pub entries: Entries,
    text: String,
}

impl Entry {
    pub fn of(file: &OutputFile) -> Self {
        let proof = if file.is_text && seal::find(&file.bytes).is_some() {
            Proof::Seal
        } else {
            Proof::Checksum(crc32fast::hash(&file.bytes))
        };
        Self { name: file.name.clone(), proof }
    }

    fn parse(line: &str) -> Option<Self> {
        if line == HEADER || CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker)) {
            return None;
        }
        let (name, proof) = match line.split_once('\t') {
            None => (line, Proof::Mark),
            Some((name, word)) => {
                (name, u32::from_str_radix(word, 16).map_or(Proof::Seal, Proof::Checksum))
            }
        };
        // An entry must not be able to reach outside its folder.
        OutputFile::is_plain(name).then(|| Self { name: name.to_owned(), proof })
    }
}

impl Ledger {
    /// Parses a list. A damaged line is not an error, since it only fails to prove its file.
    pub fn parse(bytes: &[u8]) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        Self { entries: text.lines().filter_map(Entry::parse).collect(), text: text.into_owned() }
    }

    pub fn lists(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.name == name)
    }

    /// Returns true if gridsprite wrote the file, and nobody has edited or replaced it since. The
    /// name's letter case is ignored, as some file systems ignore it. `open` may be called
    /// several times, and a file that cannot be read proves nothing.
    pub fn proves<R: Read>(&self, name: &str, open: impl Fn() -> io::Result<R>) -> bool {
        let is_listed_with = |proof: Proof| {
            let mut alike = self.entries.iter().filter(|entry| entry.proof == proof);
            alike.any(|entry| entry.name.to_lowercase() == name.to_lowercase())
        };
        match open().and_then(seal::inspect).unwrap_or(Seal::Missing) {
            Seal::Intact => true,
            Seal::Missing if open().is_ok_and(is_marked) && is_listed_with(Proof::Mark) => true,
            Seal::Missing | Seal::Broken => {
                seal::has_checksum(open, |checksum| is_listed_with(Proof::Checksum(checksum)))
            }
        }
    }

    /// Returns true if the file that was parsed really is a ledger.
    pub fn has_header(&self) -> bool {
        self.text.contains(HEADER)
    }

    pub fn lists_exactly(&self, entries: &Entries) -> bool {
        self.text.lines().eq(text(entries).lines())
    }
}

pub fn text(entries: &Entries) -> String {
    let mut text = format!("{HEADER}\n");
    for Entry { name, proof } in entries {
        text += &match proof {
            Proof::Mark => format!("{name}\n"),
            Proof::Seal => format!("{name}\t{SEALED}\n"),
            Proof::Checksum(checksum) => format!("{name}\t{checksum:08x}\n"),
        };
    }
    text
}

/// Returns true if the file starts by saying that it is generated.
fn is_marked(file: impl Read) -> bool {
    /// Only a comment sign or a JSON key comes before the mark.
    const HEAD_BYTES: u64 = 48;
    let (mut head, opening) = (Vec::new(), MARK[0].as_bytes());
    let read = file.take(HEAD_BYTES).read_to_end(&mut head);
    read.is_ok() && head.windows(opening.len()).any(|window| window == opening)
}
