//! Works out which characters a font wants, and which of those it lacks.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use gridsprite_model::font::{Face, Shortfall};
use gridsprite_model::source::Spanned;

use super::scripts;
use crate::config::chars::Chars;
use crate::config::font::FontConfig;

const PRINTABLE_ASCII: RangeInclusive<char> = ' '..='~';

/// What a font's `chars_from` files ask for.
#[derive(Default)]
pub(crate) struct TextNeeds {
    pub characters: Vec<Spanned<char>>,
    /// LVGL's symbols, which are kept if the font has them.
    pub symbols: Vec<Spanned<RangeInclusive<char>>>,
}

/// The characters that a font is asked to hold: its subset.
pub(crate) struct Subset {
    /// Single characters, each of which must have a glyph.
    named: Vec<Spanned<char>>,
    /// Ranges of characters, which may have gaps.
    ranges: Vec<Spanned<RangeInclusive<char>>>,
    /// How many of the first ranges come from `chars`. Each of these must have at least one glyph.
    written_ranges: usize,
    /// True if every glyph of the font's own file is wanted as well.
    pub takes_all: bool,
}

impl Subset {
    pub fn new(config: &FontConfig, is_opentype: bool, needs: TextNeeds) -> Self {
        let mut subset =
            Self { named: Vec::new(), ranges: Vec::new(), written_ranges: 0, takes_all: false };
        match &config.chars {
            Some(items) => items.iter().for_each(|item| subset.add(item)),
            None if is_opentype => subset.ranges.push(config.file.span.with(PRINTABLE_ASCII)),
            None => subset.takes_all = true,
        }
        for character in needs.characters {
            // A control code is optional: some fonts draw an icon for it, and the rest need no
            // glyph.
            if character.is_control() {
                subset.ranges.push(character.map(|code| code..=code));
            } else {
                subset.named.push(character);
            }
        }
        subset.ranges.extend(needs.symbols);
        subset
    }

    fn add(&mut self, item: &Spanned<Chars>) {
        for range in &item.0 {
            if range.start() == range.end() {
                self.named.push(item.span.with(*range.start()));
            } else {
                self.ranges.push(item.span.with(range.clone()));
                self.written_ranges += 1;
            }
        }
    }

    /// Lists every wanted character, with the joined forms of any Arabic letters.
    pub fn characters(&self) -> BTreeSet<char> {
        let mut ranges: Vec<RangeInclusive<char>> =
            self.ranges.iter().map(|range| range.value.clone()).collect();
        ranges.sort_by_key(|range| *range.start());
        let mut characters: Vec<char> = Vec::new();
        for range in ranges {
            // Skip what earlier ranges covered, so that overlaps take no extra time or memory.
            let start = characters.last().copied().unwrap_or('\0').max(*range.start());
            characters.extend(start..=*range.end());
        }
        characters.extend(self.named.iter().map(|named| named.value));
        let mut characters: BTreeSet<char> =
            characters.into_iter().filter(|&character| can_be_drawn(character)).collect();
        characters.extend(scripts::joined_forms(&characters));
        characters
    }

    /// Lists the wanted characters that a face lacks, and the wanted scripts that need shaping.
    pub(super) fn shortfall(&self, face: &Face) -> Shortfall {
        let is_missing =
            |character: char| can_be_drawn(character) && !face.glyphs.contains_key(&character);
        let has_gaps = |range: &Spanned<RangeInclusive<char>>| {
            range.value.clone().any(|character| !character.is_control() && is_missing(character))
        };
        let mut shortfall = Shortfall {
            missing: self.named.iter().filter(|named| is_missing(named.value)).cloned().collect(),
            ..Shortfall::default()
        };
        for (index, range) in self.ranges.iter().enumerate().filter(|(_, it)| has_gaps(it)) {
            let is_absent = face.glyphs.range(range.value.clone()).next().is_none();
            if is_absent && index < self.written_ranges {
                shortfall.absent.push(range.clone());
            } else {
                shortfall.gappy.push(range.clone());
            }
        }
        let of_ranges = self.ranges.iter().flat_map(|range| {
            face.glyphs.range(range.value.clone()).map(|(&character, _)| (character, &range.span))
        });
        for (character, span) in
            self.named.iter().map(|named| (named.value, &named.span)).chain(of_ranges)
        {
            let Some(script) = scripts::needing_shaping(character) else { continue };
            if shortfall.unshaped.iter().all(|known| known.value != script) {
                shortfall.unshaped.push(span.with(script));
            }
        }
        shortfall
    }
}

/// Returns false for the characters that end a string or a line. No library asks for their glyphs.
pub(crate) fn can_be_drawn(character: char) -> bool {
    !matches!(character, '\0' | '\n' | '\r')
}
