//! Follows each page of the reference, and checks that a page that is wrong does fail.

use std::fs;

use super::page::Page;
use super::reader::Reader;
use crate::project::repository;

/// The pages outside `docs/reference/` that are followed too.
const OTHER_PAGES: &[&str] = &["README.md"];

#[test]
fn every_page_does_what_it_shows() {
    let mut paths = Vec::new();
    for entry in fs::read_dir(repository().join("docs/reference")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") {
            paths.push(format!("docs/reference/{name}"));
        }
    }
    assert!(!paths.is_empty());
    paths.sort();
    paths.extend(OTHER_PAGES.iter().map(|&path| path.to_owned()));

    let faults = Vec::from_iter(
        paths.iter().filter_map(|path| Reader::new().follow(&Page::read(path)).err()),
    );
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn a_wrong_block_fails_with_its_page_and_line() {
    for (label, text, fault) in [
        ("sh", "gridsprite gen", "should exit with 0"),
        ("sh", "cargo xtask gen\ncargo build", "a test cannot run cargo build"),
        ("sh example", "gridsprite convert my.png \\\n  --shiny -o my.h", "'--shiny'"),
        ("sh example", "gridsprite convert my.png --bpp 3 -o my.h", "invalid value '3'"),
        ("sh later", "true", "the label is unknown"),
        ("console", "$ echo 3064 bytes\n1476 bytes", "but printed:\n3064 bytes"),
        ("console", "$ echo one; echo two\none", "but printed"),
        ("console", "$ echo one; echo two\n...\none", "but printed"),
        ("console", "$ true\n$ echo error\nerror", "should exit with 1"),
        ("diff file=a.txt", "-two\n+three", "lacks these lines:\ntwo"),
    ] {
        let text = format!("```text file=a.txt\none\n```\n\n```{label}\n{text}\n```\n");
        let message = Reader::new().follow(&Page { path: "a.md".to_owned(), text }).unwrap_err();
        assert!(message.starts_with("a.md:5: ") && message.contains(fault), "{message}");
    }
}
