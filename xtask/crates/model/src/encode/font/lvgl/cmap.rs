//! Builds the character maps by which LVGL finds a character's glyph.

use std::ops::RangeInclusive;

/// The size of `lv_font_fmt_txt_cmap_t` on a 32-bit target.
const CMAP_BYTES: usize = 20;
/// The shortest range that is worth a map of its own. A list takes two bytes a character, so this
/// length pays for the range's map and for the new list that must follow it.
const LONG_RUN: usize = CMAP_BYTES;
/// LVGL stores the number of maps in 9 bits.
const MOST_CMAPS: usize = 511;

/// Maps characters from `start` to `start + length` to consecutive glyphs. Glyphs count from 1.
pub struct Cmap {
    pub start: u32,
    pub length: u32,
    pub first_glyph: usize,
    /// How far each of its characters is after `start`. If this is empty, the map is a run: it has
    /// every character of its range.
    pub list: Vec<u16>,
}

/// How LVGL tests whether a character is in a map's range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RangeCheck {
    Exact,
    /// Up to 8.4.0, LVGL also accepts the character after the range. In a run it then takes the
    /// next glyph, which is another character's or lies past the table.
    MayOverrun,
}

impl Cmap {
    pub fn bytes(&self) -> usize {
        CMAP_BYTES + 2 * self.list.len()
    }
}

pub(super) fn cmaps(ranges: &[RangeInclusive<char>], check: RangeCheck) -> Vec<Cmap> {
    let with_runs = split(ranges, LONG_RUN, check);
    if with_runs.len() <= MOST_CMAPS { with_runs } else { split(ranges, usize::MAX, check) }
}

/// Makes a run of each range of at least `long_run` characters, and lists the other characters.
fn split(ranges: &[RangeInclusive<char>], long_run: usize, check: RangeCheck) -> Vec<Cmap> {
    let mut cmaps: Vec<Cmap> = Vec::new();
    let mut first_glyph = 1;
    for range in ranges {
        let codes: Vec<u32> = range.clone().map(u32::from).collect();
        let run_length = match check {
            _ if codes.len() < long_run => 0,
            RangeCheck::Exact => codes.len(),
            // Leave the last character to a list, so that an overrun finds the right glyph too.
            RangeCheck::MayOverrun => codes.len() - 1,
        };
        if run_length > 0 {
            let length = run_length as u32;
            cmaps.push(Cmap { start: codes[0], length, first_glyph, list: Vec::new() });
        }
        add_to_list(&mut cmaps, &codes[run_length..], first_glyph + run_length);
        first_glyph += codes.len();
    }
    if check == RangeCheck::Exact {
        // Turn each list that has no gap into a run, which is smaller.
        for cmap in cmaps.iter_mut().filter(|cmap| cmap.list.len() == cmap.length as usize) {
            cmap.list.clear();
        }
    }
    cmaps
}

/// Adds consecutive characters to the last map if that is a list which can reach them, and
/// otherwise to a new list.
fn add_to_list(cmaps: &mut Vec<Cmap>, codes: &[u32], first_glyph: usize) {
    let (Some(&first), Some(&last)) = (codes.first(), codes.last()) else { return };
    let can_reach = |cmap: &mut Cmap| !cmap.list.is_empty() && last - cmap.start < u16::MAX.into();
    let new = Cmap { start: first, length: 0, first_glyph, list: Vec::new() };
    let mut cmap = cmaps.pop_if(can_reach).unwrap_or(new);
    cmap.list.extend(codes.iter().map(|code| (code - cmap.start) as u16));
    cmap.length = last - cmap.start + 1;
    cmaps.push(cmap);
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Looks a character up as LVGL does, if it accepts `overrun` characters past each range.
    fn find(cmaps: &[Cmap], character: char, overrun: u32) -> Option<usize> {
        let distance = |cmap: &Cmap| u32::from(character).wrapping_sub(cmap.start);
        let cmap = cmaps.iter().find(|cmap| distance(cmap) < cmap.length + overrun)?;
        if cmap.list.is_empty() {
            return Some(cmap.first_glyph + distance(cmap) as usize);
        }
        Some(cmap.first_glyph + cmap.list.binary_search(&(distance(cmap) as u16)).ok()?)
    }

    fn random_ranges(rng: &mut Rng, count: usize) -> Vec<RangeInclusive<char>> {
        let mut unused = ' '..=char::MAX;
        let mut ranges = Vec::new();
        for _ in 0..count {
            let gap = if rng.u8(..100) == 0 { 65_000 } else { rng.usize(1..4) };
            let first = unused.nth(gap).unwrap();
            ranges.push(first..=unused.by_ref().take(rng.usize(..50)).last().unwrap_or(first));
        }
        ranges
    }

    #[test]
    fn each_character_finds_its_own_glyph_and_the_one_after_a_range_finds_none() {
        let mut rng = Rng::with_seed(1);
        for count in [1, 1, 1, 2, 5, 40, 600] {
            let ranges = random_ranges(&mut rng, count);
            for (check, overrun) in
                [(RangeCheck::Exact, 0), (RangeCheck::MayOverrun, 0), (RangeCheck::MayOverrun, 1)]
            {
                let cmaps = cmaps(&ranges, check);
                assert!(cmaps.len() <= MOST_CMAPS);
                for (character, glyph) in ranges.iter().cloned().flatten().zip(1..) {
                    assert_eq!(find(&cmaps, character, overrun), Some(glyph));
                }
                for range in &ranges {
                    let after = (*range.end()..).nth(1).unwrap();
                    assert_eq!(find(&cmaps, after, overrun), None);
                }
            }
        }
    }
}
