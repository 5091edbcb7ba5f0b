//! Shrinks a list of kerning pairs into a table of kerning classes.
//!
//! Characters that kern alike, such as `A`, `À` and `Ä`, form a class. The table has a row for each
//! class of first characters, and a column for each class of second characters.

use std::collections::{BTreeMap, HashMap};

use crate::font::KerningPair;

pub struct KerningClasses {
    rows: HashMap<char, usize>,
    columns: HashMap<char, usize>,
    pub row_count: usize,
    pub column_count: usize,
    /// The table of kerning amounts, row by row.
    pub amounts: Vec<i32>,
}

impl KerningClasses {
    /// Builds the classes. The pairs must be sorted.
    pub fn new(pairs: &[KerningPair]) -> Self {
        let (rows, row_count) =
            assign_classes(pairs.iter().map(|pair| (pair.first, pair.second, pair.amount)));
        let (columns, column_count) =
            assign_classes(pairs.iter().map(|pair| (pair.second, pair.first, pair.amount)));
        let mut amounts: Vec<i32> = vec![0; row_count * column_count];
        for pair in pairs {
            amounts[(rows[&pair.first] - 1) * column_count + columns[&pair.second] - 1] =
                pair.amount;
        }
        Self { rows, columns, row_count, column_count, amounts }
    }

    /// Returns a character's row, from 1, or 0 if it is never the first of a pair.
    pub fn row(&self, character: char) -> usize {
        self.rows.get(&character).copied().unwrap_or(0)
    }

    /// Returns a character's column, from 1, or 0 if it is never the second of a pair.
    pub fn column(&self, character: char) -> usize {
        self.columns.get(&character).copied().unwrap_or(0)
    }
}

/// Groups the characters that have the same partners and amounts, given each `(character, partner,
/// amount)`. Returns each character's class, from 1, and the number of classes.
fn assign_classes(pairs: impl Iterator<Item = (char, char, i32)>) -> (HashMap<char, usize>, usize) {
    let mut partners: BTreeMap<char, Vec<(char, i32)>> = BTreeMap::new();
    for (character, partner, amount) in pairs {
        partners.entry(character).or_default().push((partner, amount));
    }
    let mut classes: HashMap<Vec<(char, i32)>, usize> = HashMap::new();
    let mut numbers: HashMap<char, usize> = HashMap::new();
    for (character, partners) in partners {
        let next = classes.len() + 1;
        numbers.insert(character, *classes.entry(partners).or_insert(next));
    }
    (numbers, classes.len())
}
