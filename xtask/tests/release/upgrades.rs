//! The changelog's upgrade steps. Each brings a released result back where a default has changed.

use std::fs;
use std::path::Path;

/// What a user changes, so that a command line gives what it gave.
enum Step {
    AddFlags(&'static str),
    /// Gives an input file this text.
    Rewrite(&'static str, &'static str),
}

/// Each step, after the table of command lines and the case that need it.
const STEPS: &[(&str, &str, Step)] = &[
    // A picture keeps its soft alpha.
    ("d9ebb7b/convert", "soft-picture", Step::AddFlags("--alpha cut")),
    // Pixels are baked for any display but RGB565.
    ("d9ebb7b/convert", "c-grey", Step::AddFlags("--no-bake")),
    // Transparency never shifts a palette's slots, so slot 0 is left unused for it.
    ("d9ebb7b/convert", "palette-slot-0", Step::Rewrite("day.toml", DAY_FROM_SLOT_1)),
    // On e-paper a dark colour is never bare paper, so the sheet's dark green is painted white.
    ("4dcc567/convert", "planes", Step::AddFlags("--key #30A048 --matte #FFFFFF")),
];

const DAY_FROM_SLOT_1: &str = "
[slots]
0 = '#FF00FF'
1 = '#202060'
2 = '#FFFFFF'
3 = '#78B4F0'
4 = '#D02820'
5 = '#209040'
6 = '#F8D038'
7 = '#909090'
8 = '#704018'
";

/// Takes a case's steps in `folder`, and gives the flags to add to its command line.
pub fn apply(table: &str, case: &str, folder: &Path) -> Vec<&'static str> {
    let mut added = Vec::new();
    for (_, _, step) in STEPS.iter().filter(|step| (step.0, step.1) == (table, case)) {
        match step {
            Step::AddFlags(flags) => added.extend(flags.split(' ')),
            Step::Rewrite(name, text) => fs::write(folder.join(name), text).unwrap(),
        }
    }
    added
}
