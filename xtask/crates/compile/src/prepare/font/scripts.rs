//! Recognises scripts that need text shaping, and so cannot be drawn one character at a time from
//! left to right.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

/// The Unicode blocks of widely used scripts whose letters join, swap places, stack or run from
/// right to left.
const BLOCKS: [(&str, RangeInclusive<char>); 23] = [
    ("Hebrew", '\u{590}'..='\u{5FF}'),
    ("Arabic", '\u{600}'..='\u{6FF}'),
    ("Syriac", '\u{700}'..='\u{74F}'),
    ("Arabic", '\u{750}'..='\u{77F}'),
    ("Thaana", '\u{780}'..='\u{7BF}'),
    ("N'Ko", '\u{7C0}'..='\u{7FF}'),
    ("Devanagari", '\u{900}'..='\u{97F}'),
    ("Bengali", '\u{980}'..='\u{9FF}'),
    ("Gurmukhi", '\u{A00}'..='\u{A7F}'),
    ("Gujarati", '\u{A80}'..='\u{AFF}'),
    ("Odia", '\u{B00}'..='\u{B7F}'),
    ("Tamil", '\u{B80}'..='\u{BFF}'),
    ("Telugu", '\u{C00}'..='\u{C7F}'),
    ("Kannada", '\u{C80}'..='\u{CFF}'),
    ("Malayalam", '\u{D00}'..='\u{D7F}'),
    ("Sinhala", '\u{D80}'..='\u{DFF}'),
    ("Thai", '\u{E00}'..='\u{E3E}'),
    // Skip U+0E3F, the baht sign, which appears in prices in any script.
    ("Thai", '\u{E40}'..='\u{E7F}'),
    ("Lao", '\u{E80}'..='\u{EFF}'),
    ("Tibetan", '\u{F00}'..='\u{FFF}'),
    ("Myanmar", '\u{1000}'..='\u{109F}'),
    ("Khmer", '\u{1780}'..='\u{17FF}'),
    ("Mongolian", '\u{1800}'..='\u{18AF}'),
];

/// The presentation forms of Arabic: each letter as it starts, continues and ends a word or stands
/// alone, and the ligatures of lam with alef.
const ARABIC_FORMS: [RangeInclusive<char>; 2] = ['\u{FB50}'..='\u{FBFF}', '\u{FE80}'..='\u{FEFC}'];

/// Lists the forms of the Arabic letters among some characters. LVGL, and any tool that shapes text
/// beforehand, draws these in place of the letters that were written.
pub(super) fn joined_forms(characters: &BTreeSet<char>) -> Vec<char> {
    let is_needed = |&form: &char| form.nfkc().all(|letter| characters.contains(&letter));
    ARABIC_FORMS.into_iter().flatten().filter(is_needed).collect()
}

/// Returns the name of a character's script, if that script needs shaping.
pub(super) fn needing_shaping(character: char) -> Option<&'static str> {
    BLOCKS.iter().find(|(_, block)| block.contains(&character)).map(|(name, _)| *name)
}
