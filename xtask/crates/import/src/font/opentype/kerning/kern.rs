//! Reads the `kern` table, which fonts had before `GPOS`. The values of its subtables are summed.

use std::collections::BTreeMap;

use gridsprite_model::limits;
use skrifa::GlyphId;
use skrifa::raw::tables::kern::{Kern, Subtable, SubtableKind};

use super::pairs::{KerningError, PairCollector};

/// Flags a subtable that holds limits for justifying text, and no kerning.
const MINIMUM: u16 = 1 << 1;
/// Flags a subtable whose values replace the sums so far.
const OVERRIDE: u16 = 1 << 3;

type CharactersByGlyph = BTreeMap<GlyphId, Vec<char>>;
/// The kerning of each pair of glyphs, in font units.
type UnitsByPair = BTreeMap<(GlyphId, GlyphId), i32>;

pub(super) fn add(
    table: &Kern<'_>,
    glyphs: &[(char, GlyphId)],
    pairs: &mut PairCollector,
) -> Result<(), KerningError> {
    let mut characters = CharactersByGlyph::new();
    for &(character, id) in glyphs {
        characters.entry(id).or_default().push(character);
    }
    let mut sums = UnitsByPair::new();
    for subtable in table.subtables() {
        let subtable = subtable?;
        let flags = match &subtable {
            Subtable::Ot(subtable) => subtable.coverage(),
            Subtable::Aat(_) => 0,
        };
        let is_along_line = subtable.is_horizontal() && !subtable.is_cross_stream();
        if !is_along_line || subtable.is_variable() || flags & MINIMUM != 0 {
            continue;
        }
        for (pair, units) in read(subtable.kind()?, &characters, pairs)? {
            let sum = sums.entry(pair).or_default();
            *sum = if flags & OVERRIDE != 0 { units } else { sum.saturating_add(units) };
        }
    }
    for ((left, right), units) in sums {
        for &first in &characters[&left] {
            pairs.count_queries(characters[&right].len())?;
            for &second in &characters[&right] {
                pairs.add(first, second, units as f32 * pairs.scale)?;
            }
        }
    }
    Ok(())
}

/// Reads one subtable's kerning between the wanted glyphs.
fn read(
    kind: SubtableKind<'_>,
    wanted: &CharactersByGlyph,
    pairs: &mut PairCollector,
) -> Result<UnitsByPair, KerningError> {
    match kind {
        SubtableKind::Format0(list) => {
            let all = list.pairs().iter();
            let all = all.map(|it| ((it.left().into(), it.right().into()), it.value().into()));
            let is_wanted = |id: &GlyphId| wanted.contains_key(id);
            Ok(all.filter(|((left, right), _)| is_wanted(left) && is_wanted(right)).collect())
        }
        SubtableKind::Format1(_) => Err(KerningError::Unsupported("a state machine in `kern`")),
        SubtableKind::Format2(classes) => {
            look_up_all_pairs(wanted, pairs, |a, b| classes.kerning(a, b))
        }
        SubtableKind::Format3(classes) => {
            look_up_all_pairs(wanted, pairs, |a, b| classes.kerning(a, b))
        }
    }
}

/// Looks up every pair of wanted glyphs in a class-based subtable.
fn look_up_all_pairs(
    wanted: &CharactersByGlyph,
    pairs: &mut PairCollector,
    kerning: impl Fn(GlyphId, GlyphId) -> Option<i32>,
) -> Result<UnitsByPair, KerningError> {
    pairs.count_queries(wanted.len().saturating_mul(wanted.len()))?;
    let mut found = UnitsByPair::new();
    for &left in wanted.keys() {
        let row = wanted.keys().filter_map(|&right| Some(((left, right), kerning(left, right)?)));
        found.extend(row.filter(|(_, units)| *units != 0));
        if found.len() > limits::KERNING_PAIRS {
            return Err(KerningError::TooMuch);
        }
    }
    Ok(found)
}
