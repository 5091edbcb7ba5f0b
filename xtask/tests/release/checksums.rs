//! The fixtures are as the release left them, in every package that has some.

use crate::folder::{self, repository};

const LIST: &str = "CHECKSUMS";

/// Each folder, with the CRC-32 of its list, so that the list cannot quietly follow an edit.
const FOLDERS: [(&str, u32); 3] = [
    ("xtask/tests/release/d9ebb7b", 0x9914_4A5A),
    ("sim/tests/release/d9ebb7b", 0xD8F8_B9B0),
    ("firmware/device/tests/release/d9ebb7b", 0x50E3_788B),
];

#[test]
fn no_fixture_is_edited_added_or_removed() {
    for (folder, list_checksum) in FOLDERS {
        let mut files = folder::files(&repository().join(folder));
        let list = String::from_utf8(files.remove(LIST).unwrap()).unwrap();
        assert_eq!(crc32fast::hash(list.as_bytes()), list_checksum, "{folder}/{LIST} was edited");
        files.remove("README.md");

        for line in list.lines() {
            let (checksum, name) = line.split_once(' ').unwrap();
            let bytes = files.remove(name).unwrap_or_else(|| panic!("{folder}/{name} was removed"));
            assert_eq!(
                format!("{:08x}", crc32fast::hash(&bytes)),
                checksum,
                "{folder}/{name} was edited"
            );
        }
        assert!(files.is_empty(), "{:?} were added to {folder}", files.keys());
    }
}
