//! Makes the changes that CONTRIBUTING.md works through, in a copy of this repository.

use super::page::Page;
use super::reader::Reader;
use crate::project::repository;

#[test]
#[ignore = "builds gridsprite once for each example: `.ci/run templates`"]
fn the_examples_build_and_do_what_they_show() {
    let mut reader = Reader::new();
    reader.builds_cargo_xtask = true;
    let archive = format!("git -C '{}' archive HEAD", repository().display());
    // Fresh dates make cargo rebuild what an earlier run has changed.
    reader.run(&format!("{archive} | tar -x --touch")).unwrap();
    if let Err(fault) = reader.follow(&Page::read("CONTRIBUTING.md")) {
        panic!("{fault}");
    }
}
