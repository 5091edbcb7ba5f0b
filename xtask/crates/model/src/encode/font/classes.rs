//! Kerning pairs in, and a small table of them out.
//!
//! `A`, `À` and `Ä` kern alike, so they share a row, and as second characters a column.

use std::collections::{BTreeMap, HashMap};

use crate::font::KerningPair;

pub struct Classes {
    rows: HashMap<char, usize>,
    columns: HashMap<char, usize>,
    pub row_count: usize,
    pub column_count: usize,
    /// Row by row.
    pub amounts: Vec<i32>,
}

impl Classes {
    /// The pairs must be in order.
    pub fn new(pairs: &[KerningPair]) -> Self {
        let (rows, row_count) =
            number(pairs.iter().map(|pair| (pair.first, pair.second, pair.amount)));
        let (columns, column_count) =
            number(pairs.iter().map(|pair| (pair.second, pair.first, pair.amount)));
        let mut amounts: Vec<i32> = vec![0; row_count * column_count];
        for pair in pairs {
            amounts[(rows[&pair.first] - 1) * column_count + columns[&pair.second] - 1] =
                pair.amount;
        }
        Self { rows, columns, row_count, column_count, amounts }
    }

    /// From 1, or 0 for a character that starts no pair.
    pub fn row(&self, character: char) -> usize {
        self.rows.get(&character).copied().unwrap_or(0)
    }

    /// Likewise for one that ends none.
    pub fn column(&self, character: char) -> usize {
        self.columns.get(&character).copied().unwrap_or(0)
    }
}

/// Takes each character with a partner and their amount. Those that have the same get one number.
fn number(pairs: impl Iterator<Item = (char, char, i32)>) -> (HashMap<char, usize>, usize) {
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
